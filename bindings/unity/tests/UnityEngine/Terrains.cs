namespace UnityEngine
{
    public sealed class TreePrototype
    {
        public GameObject prefab { get; set; }
    }

    /// <summary>Its position is in fractions of the terrain's size, and its rotation in radians.</summary>
    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }

    /// <summary>Arrays are indexed [y, x]. Heights are fractions of the size, and a hole is false.</summary>
    public sealed class TerrainData : Object
    {
        private float[,] heights;
        private bool[,] surface;

        public TerrainData() => heightmapResolution = 33;

        public Vector3 size { get; set; }
        public TreePrototype[] treePrototypes { get; set; } = new TreePrototype[0];
        public TreeInstance[] treeInstances { get; set; } = new TreeInstance[0];

        public int heightmapResolution
        {
            get => heights.GetLength(0);
            set
            {
                (heights, surface) = (new float[value, value], new bool[value - 1, value - 1]);
                for (int index = 0; index < surface.Length; index++)
                {
                    surface[index / (value - 1), index % (value - 1)] = true;
                }
            }
        }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Copy(heights, new float[height, width], xBase, yBase, true);
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Copy(surface, new bool[height, width], xBase, yBase, true);
        public void SetHeights(int xBase, int yBase, float[,] heights) => Copy(this.heights, heights, xBase, yBase, false);
        public void SetHoles(int xBase, int yBase, bool[,] holes) => Copy(surface, holes, xBase, yBase, false);

        private static T[,] Copy<T>(T[,] whole, T[,] part, int xBase, int yBase, bool reads)
        {
            for (int index = 0; index < part.Length; index++)
            {
                (int y, int x) = (index / part.GetLength(1), index % part.GetLength(1));
                part[y, x] = whole[yBase + y, xBase + x] = reads ? whole[yBase + y, xBase + x] : part[y, x];
            }
            return part;
        }
    }

    public sealed class Terrain : Behaviour
    {
        public TerrainData terrainData { get; set; }

        public static GameObject CreateTerrainGameObject(TerrainData assignTerrain)
        {
            var made = new GameObject("Terrain");
            made.AddComponent<Terrain>().terrainData = made.AddComponent<TerrainCollider>().terrainData = assignTerrain;
            return made;
        }
    }

    /// <summary>Bodies pass through it.</summary>
    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }

        internal override Vector3 Size => default;
    }
}
