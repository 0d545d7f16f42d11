#nullable enable
using System;

namespace Wayfield.Unity.Editor
{
    /// <summary>Turns parts of a map into lines on the ground plane. It knows nothing of the engine.</summary>
    internal sealed class Sketch
    {
        // Marks are smaller than their cells, so that neighbours stay apart.
        private const float MarkSize = 0.9f;

        private static readonly (float, float)[] Square = { (-1, -1), (1, -1), (1, 1), (-1, 1) };
        private static readonly (float, float)[] Diamond = { (0, -1), (1, 0), (0, 1), (-1, 0) };
        private static readonly (float, float)[] Pointy =
            { (0, -1), (1, -0.5f), (1, 0.5f), (0, 1), (-1, 0.5f), (-1, -0.5f) };
        private static readonly (float, float)[] Flat =
            { (-1, 0), (-0.5f, -1), (0.5f, -1), (1, 0), (0.5f, 1), (-0.5f, 1) };

        private readonly Action<WorldPoint, WorldPoint> line;
        private readonly Map map;
        private readonly MapOptions layout;
        private readonly CellRect window;

        /// <summary>It draws the cells within <paramref name="reach"/> of the nearest to a focus, on one floor of a level.</summary>
        public Sketch(Simulation simulation, WorldPoint focus, int reach, int floor, Action<WorldPoint, WorldPoint> line)
        {
            (map, layout, this.line) = (simulation.Map, simulation.Geometry.Options, line);
            (Cell middle, CellRect all) = (map.WorldToCell(focus), simulation.Level?.Info.Columns ?? map.Bounds);
            int x = Math.Clamp(middle.X, all.X, all.X + all.Width - 1);
            int y = Math.Clamp(middle.Y, all.Y, all.Y + all.Height - 1);
            window = TerrainPatch.Overlap(all, new CellRect(x - reach, y - reach, (2 * reach) + 1, (2 * reach) + 1));
            window.Y += floor * (simulation.Level?.Info.FloorStride ?? 0);
        }

        public CellRect Window => window;

        public static void Outline(in Shape shape, Action<WorldPoint, WorldPoint> line)
        {
            bool isBox = shape.Kind == ShapeKind.Box;
            int corners = isBox ? Square.Length : 24;
            (WorldPoint centre, WorldPoint size, float radius) = (shape.Pose.Position, shape.Size, shape.Radius);
            (float sin, float cos) = SinCos(MathF.Atan2(shape.Pose.Direction.Y, shape.Pose.Direction.X));
            WorldPoint Corner(int index)
            {
                (float x, float y) = isBox ? Square[index % corners] : SinCos(2 * MathF.PI * index / corners);
                (x, y) = isBox ? (x * size.X / 2, y * size.Y / 2) : (x * radius, y * radius);
                return new WorldPoint(centre.X + (x * cos) - (y * sin), centre.Y + (x * sin) + (y * cos));
            }
            for (int index = 0; index < corners; index++)
            {
                line(Corner(index), Corner(index + 1));
            }
        }

        public static void Arrow(WorldPoint tail, WorldPoint vector, Action<WorldPoint, WorldPoint> line)
        {
            var tip = new WorldPoint(tail.X + vector.X, tail.Y + vector.Y);
            line(tail, tip);
            line(tip, new WorldPoint(tip.X - ((vector.X + vector.Y) / 3), tip.Y - ((vector.Y - vector.X) / 3)));
        }

        /// <summary>Marks the cells where profile 0 cannot stand, obstacles included.</summary>
        public void BlockedCells()
        {
            int[] regions = new int[window.Area];
            map.GetRegions(window, regions);
            Mark(index => regions[index] == 0);
        }

        /// <summary>Marks the cells whose terrain is above 1.</summary>
        public void CostlyCells()
        {
            byte[] terrain = new byte[window.Area];
            map.GetTerrain(window, terrain);
            Mark(index => terrain[index] > 1);
        }

        /// <summary>Outlines the sectors, and marks where profile 0's paths cross between them.</summary>
        public void Sectors()
        {
            CellRect[]? sectors = null;
            foreach (CellRect sector in map.GetSectors(window, ref sectors))
            {
                CellRect rect = TerrainPatch.Overlap(sector, map.Bounds);
                (int right, int top) = (rect.X + rect.Width - 1, rect.Y + rect.Height - 1);
                WorldPoint first = At(rect.X, rect.Y);
                Path(new[] { first, At(right, rect.Y), At(right, top), At(rect.X, top), first });
            }
            Cell[]? portals = null;
            foreach (Cell portal in map.GetPortals(window, ref portals))
            {
                Mark(portal, MarkSize / 3);
            }
        }

        /// <summary>Draws each baked thin wall across the line between its two cells.</summary>
        public void ThinWalls(BakedTerrain baked)
        {
            foreach ((Cell from, Cell to) in baked.ThinWalls)
            {
                if (window.Contains(from))
                {
                    (WorldPoint start, WorldPoint end) = (map.CellToWorld(from), map.CellToWorld(to));
                    var middle = new WorldPoint((start.X + end.X) / 2, (start.Y + end.Y) / 2);
                    // The right angle is taken with the cells' stretch removed.
                    float aspect = layout.CellWidth / layout.CellHeight;
                    float reach = layout.Tiling is Tiling.HexOddRows or Tiling.HexOddColumns ? 0.3f : 0.5f;
                    (float x, float y) = ((start.Y - end.Y) * aspect * reach, (end.X - start.X) / aspect * reach);
                    line(new WorldPoint(middle.X - x, middle.Y - y), new WorldPoint(middle.X + x, middle.Y + y));
                }
            }
        }

        /// <summary>Draws an arrow on each cell from which the field leads somewhere.</summary>
        public void Field(FlowField field)
        {
            CellRect rect = TerrainPatch.Overlap(window, field.Info.Bounds);
            if (rect.Area == 0)
            {
                return;
            }
            var directions = new WorldPoint[rect.Area];
            field.GetDirections(directions, rect);
            float length = 0.4f * Math.Min(layout.CellWidth, layout.CellHeight);
            for (int index = 0; index < directions.Length; index++)
            {
                if (directions[index] != default)
                {
                    WorldPoint tail = At(rect.X + (index % rect.Width), rect.Y + (index / rect.Width));
                    (float x, float y) = (directions[index].X * length, directions[index].Y * length);
                    Arrow(tail, new WorldPoint(x, y), line);
                }
            }
        }

        private static (float, float) SinCos(float angle) => (MathF.Sin(angle), MathF.Cos(angle));

        private void Path(WorldPoint[] corners)
        {
            for (int index = 1; index < corners.Length; index++)
            {
                line(corners[index - 1], corners[index]);
            }
        }

        private WorldPoint At(int x, int y) => map.CellToWorld(new Cell(x, y));

        private void Mark(Func<int, bool> isMarked)
        {
            for (int index = 0; index < window.Area; index++)
            {
                if (isMarked(index))
                {
                    Mark(new Cell(window.X + (index % window.Width), window.Y + (index / window.Width)), MarkSize);
                }
            }
        }

        private void Mark(Cell cell, float size)
        {
            (float X, float Y)[] corners = layout.Tiling switch
            {
                Tiling.HexOddRows => Pointy,
                Tiling.HexOddColumns => Flat,
                _ => layout.Isometric ? Diamond : Square,
            };
            WorldPoint centre = map.CellToWorld(cell);
            WorldPoint Corner(int index) => new WorldPoint(
                centre.X + (corners[index].X * size * layout.CellWidth / 2),
                centre.Y + (corners[index].Y * size * layout.CellHeight / 2));
            for (int index = 0; index < corners.Length; index++)
            {
                line(Corner(index), Corner((index + 1) % corners.Length));
            }
        }
    }
}
