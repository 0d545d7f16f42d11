#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>Triangles in their own space, which any number of parts may share.</summary>
    internal sealed class Solid
    {
        public Solid(Vector3[] vertices, int[] indexes) =>
            (Vertices, Indexes, Hash) = (vertices, indexes, ContentHash.Of(ContentHash.Of(0, vertices.AsSpan()), indexes.AsSpan()));

        /// <summary>The cube of side 1 about the origin.</summary>
        public static Solid Cube { get; } = new Solid(
            Array.ConvertAll(new[] { 0, 1, 2, 3, 4, 5, 6, 7 }, bits => new Vector3((bits & 1) - 0.5f, ((bits >> 1) & 1) - 0.5f, (bits >> 2) - 0.5f)),
            new[] { 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5 });

        public Vector3[] Vertices { get; }

        public int[] Indexes { get; }

        public ulong Hash { get; }

        /// <summary>A capsule of radius 1 along y, whose caps are centred <paramref name="reach"/> from the origin.</summary>
        public static Solid Capsule(float reach, int sides)
        {
            var vertices = new List<Vector3>();
            for (int cap = 0; cap < 2; cap++)
            {
                for (int ring = 0; ring <= sides / 4; ring++)
                {
                    float latitude = 2 * MathF.PI * (ring + ((cap - 1) * sides / 4)) / sides;
                    (float radius, float height) = (MathF.Cos(latitude), MathF.Sin(latitude) + (cap == 0 ? -reach : reach));
                    for (int side = 0; side < sides; side++)
                    {
                        float angle = 2 * MathF.PI * side / sides;
                        vertices.Add(new Vector3(radius * MathF.Cos(angle), height, radius * MathF.Sin(angle)));
                    }
                }
            }
            var indexes = new List<int>();
            for (int corner = 0; corner < vertices.Count - sides; corner++)
            {
                int next = corner - (corner % sides) + ((corner + 1) % sides);
                indexes.AddRange(new[] { corner, next, next + sides, corner, next + sides, corner + sides });
            }
            return new Solid(vertices.ToArray(), indexes.ToArray());
        }

        /// <summary>The faces of a mesh, which must be readable.</summary>
        public static Solid Of(Mesh mesh)
        {
            var indexes = new List<int>();
            for (int submesh = 0; submesh < mesh.subMeshCount; submesh++)
            {
                if (mesh.GetTopology(submesh) is MeshTopology.Triangles or MeshTopology.Quads)
                {
                    indexes.AddRange(mesh.GetTriangles(submesh));
                }
            }
            return new Solid(mesh.vertices, indexes.ToArray());
        }
    }

    /// <summary>A hash with bits enough to stand for what it is of.</summary>
    internal static class ContentHash
    {
        /// <summary>Adds items that are made of 32-bit numbers.</summary>
        public static ulong Of<T>(ulong hash, Span<T> items)
            where T : struct
        {
            foreach (uint word in MemoryMarshal.Cast<T, uint>(items))
            {
                hash = Of(hash, word);
            }
            return Of(hash, (uint)items.Length);
        }

        public static ulong Of(ulong hash, uint word)
        {
            hash = unchecked((hash + word + 1) * 0x9E3779B97F4A7C15);
            return hash ^ (hash >> 29);
        }
    }
}
