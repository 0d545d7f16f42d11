using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public sealed class Grid : GridLayout { }

    public class GridLayout : Behaviour
    {
        internal Vector2 CellSize = new Vector2(1, 1);

        /// <summary>The YXZ swizzle, which makes hexes flat-topped.</summary>
        internal bool SwapsAxes;

        public enum CellLayout { Rectangle, Hexagon, Isometric, IsometricZAsY }

        public CellLayout cellLayout { get; internal set; }

        public Vector3 GetLayoutCellCenter() =>
            cellLayout == CellLayout.Hexagon ? default : new Vector3(0.5f, 0.5f, 0.5f);

        public Vector3 LocalToWorld(Vector3 localPosition) => transform.TransformPoint(localPosition);

        public Vector3 CellToLocalInterpolated(Vector3 cellPosition)
        {
            (float x, float y) = (cellPosition.x, cellPosition.y);
            (float u, float v) = cellLayout switch
            {
                CellLayout.Rectangle => (x, y),
                CellLayout.Hexagon => (x + (y % 2 == 0 ? 0 : 0.5f), 0.75f * y),
                CellLayout.Isometric => ((x - y) / 2, (x + y) / 2),
                _ => ((x - y) / 2, (x + y + cellPosition.z) / 2),
            };
            (u, v) = (u * CellSize.x, v * CellSize.y);
            return SwapsAxes ? new Vector3(v, u, 0) : new Vector3(u, v, 0);
        }

        internal Vector3 CentreOf(int x, int y)
        {
            float half = cellLayout == CellLayout.Hexagon ? 0 : 0.5f;
            return LocalToWorld(CellToLocalInterpolated(new Vector3(x + half, y + half, 0)));
        }
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    public class Tile : TileBase
    {
        public enum ColliderType { None, Sprite, Grid }

        public ColliderType colliderType { get; set; } = ColliderType.Sprite;
    }

    /// <summary>As in Unity, it shows new tiles only at the end of the frame, unless it is told to sooner.</summary>
    public sealed class TilemapCollider2D : Collider2D
    {
        private Bounds[] processed = { };
        private int edits;

        public bool hasTilemapChanges => edits != GetComponent<Tilemap>().Edits;

        internal override Bounds[] Boxes => processed;

        public void ProcessTilemapChanges() => (processed, edits) = (GetComponent<Tilemap>().Boxes, GetComponent<Tilemap>().Edits);
    }

    public sealed class Tilemap : GridLayout
    {
        private readonly Dictionary<(int X, int Y, int Z), TileBase> tiles = new Dictionary<(int, int, int), TileBase>();

        /// <summary>They hold every tile that there has been since they were last compressed.</summary>
        public BoundsInt cellBounds => tiles.Count == 0 ? default : new BoundsInt
        {
            xMin = tiles.Keys.Min(key => key.X),
            yMin = tiles.Keys.Min(key => key.Y),
            zMin = tiles.Keys.Min(key => key.Z),
            xMax = tiles.Keys.Max(key => key.X) + 1,
            yMax = tiles.Keys.Max(key => key.Y) + 1,
            zMax = tiles.Keys.Max(key => key.Z) + 1,
        };

        internal int Edits { get; private set; }

        /// <summary>A box for each tile that collides, which is right for rectangles alone.</summary>
        internal Bounds[] Boxes => tiles.Where(pair => pair.Value is Tile { colliderType: not Tile.ColliderType.None })
            .Select(pair => new Bounds(CentreOf(pair.Key.X, pair.Key.Y), new Vector3(CellSize.x, CellSize.y, 0))).ToArray();

        public void SetTile(Vector3Int position, TileBase tile) => (tiles[(position.x, position.y, position.z)], Edits) = (tile, Edits + 1);

        public void CompressBounds() => tiles.Where(pair => pair.Value == null).ToList().ForEach(pair => tiles.Remove(pair.Key));

        public TileBase[] GetTilesBlock(BoundsInt bounds) => (
            from z in Enumerable.Range(bounds.zMin, bounds.zMax - bounds.zMin)
            from y in Enumerable.Range(bounds.yMin, bounds.yMax - bounds.yMin)
            from x in Enumerable.Range(bounds.xMin, bounds.xMax - bounds.xMin)
            select tiles.GetValueOrDefault((x, y, z))).ToArray();
    }
}
