using System;
using System.Linq;

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0, Quads = 2, Lines = 3 }

    /// <summary>As in Unity, its arrays are copies. Where Unity logs an error and gives nothing, this throws.</summary>
    public sealed class Mesh : Object
    {
        internal static readonly Mesh Cube = new Mesh
        {
            vertices = (from x in new[] { -0.5f, 0.5f } from y in new[] { -0.5f, 0.5f } from z in new[] { -0.5f, 0.5f } select new Vector3(x, y, z)).ToArray(),
            triangles = new[] { 1, 3, 2, 1, 2, 0, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 3, 7, 6, 3, 6, 2, 2, 6, 4, 2, 4, 0, 1, 5, 7, 1, 7, 3 },
        };

        private Vector3[] points = new Vector3[0];
        private int[] corners = new int[0];
        private MeshTopology topology;

        public bool isReadable { get; private set; } = true;
        public int subMeshCount => 1;
        public Vector3[] vertices { get => Read(points); set => points = value.ToArray(); }
        public int[] triangles { get => GetTriangles(0); set => SetIndices(value, MeshTopology.Triangles, 0); }

        public Bounds bounds
        {
            get
            {
                Vector3 Each(Func<Func<Vector3, float>, float> pick) => new Vector3(pick(point => point.x), pick(point => point.y), pick(point => point.z));
                (Vector3 min, Vector3 max) = points.Length == 0 ? default : (Each(points.Min), Each(points.Max));
                return new Bounds((min + max) * 0.5f, max - min);
            }
        }

        public MeshTopology GetTopology(int submesh) => topology;
        public int[] GetTriangles(int submesh) => topology == MeshTopology.Triangles ? Read(corners) : throw new InvalidOperationException("It has no triangles.");
        public void SetIndices(int[] indices, MeshTopology topology, int submesh) => (corners, this.topology) = (indices.ToArray(), topology);
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;

        private T[] Read<T>(T[] items) => isReadable ? items.ToArray() : throw new InvalidOperationException("Not allowed to access the mesh.");
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public bool isPartOfStaticBatch { get; internal set; }

        /// <summary>It does not turn with its transform.</summary>
        public Bounds bounds
        {
            get
            {
                Bounds own = GetComponent<MeshFilter>()?.sharedMesh?.bounds ?? default;
                return new Bounds(transform.position + Vector3.Scale(own.center, transform.localScale), Vector3.Scale(own.size, transform.localScale));
            }
        }
    }

    public class MeshRenderer : Renderer { }

    public struct LOD
    {
        public float screenRelativeTransitionHeight;
        public Renderer[] renderers;

        public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) =>
            (this.screenRelativeTransitionHeight, this.renderers) = (screenRelativeTransitionHeight, renderers);
    }

    public class LODGroup : Component
    {
        private LOD[] levels = new LOD[0];

        public LOD[] GetLODs() => levels.ToArray();
        public void SetLODs(LOD[] lods) => levels = lods.ToArray();
    }
}
