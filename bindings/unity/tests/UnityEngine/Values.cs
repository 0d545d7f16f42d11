// Test-only declarations of the parts of Unity's API that the package uses. What is public has Unity's signature;
// what is internal is for the tests to set a scene with, and the package cannot see it.
using System;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Checks")]
[assembly: InternalsVisibleTo("UnityEngine.TestRunner")]

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public float magnitude => MathF.Sqrt((x * x) + (y * y) + (z * z));

        public float this[int index]
        {
            get => index == 0 ? x : index == 1 ? y : z;
            set => (x, y, z) = (index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z);
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);

        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);

        public override string ToString() => $"({x:F2}, {y:F2}, {z:F2})";

        internal bool Is(Vector3 other) => x == other.x && y == other.y && z == other.z;
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);

        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
        public Vector3 min => center - (size * 0.5f);
        public Vector3 max => center + (size * 0.5f);
    }

    public struct Matrix4x4 : IEquatable<Matrix4x4>
    {
        internal Vector3 Position, Degrees, Scale;

        public bool Equals(Matrix4x4 other) => Position.Is(other.Position) && Degrees.Is(other.Degrees) && Scale.Is(other.Scale);
    }

    public struct Vector2Int
    {
        public Vector2Int(int x, int y) => (this.x, this.y) = (x, y);

        public int x { get; set; }
        public int y { get; set; }
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
    }

    public struct BoundsInt
    {
        public BoundsInt(int xMin, int yMin, int zMin, int sizeX, int sizeY, int sizeZ) =>
            (this.xMin, this.yMin, this.zMin, xMax, yMax, zMax) = (xMin, yMin, zMin, xMin + sizeX, yMin + sizeY, zMin + sizeZ);

        public int xMin { get; set; }
        public int yMin { get; set; }
        public int zMin { get; set; }
        public int xMax { get; set; }
        public int yMax { get; set; }
        public int zMax { get; set; }
    }

    public struct Quaternion
    {
        internal Vector3 degrees;

        public static Quaternion identity => default;

        public static Quaternion Euler(float x, float y, float z) => new Quaternion { degrees = new Vector3(x, y, z) };

        public static Vector3 operator *(Quaternion rotation, Vector3 point) => rotation.Turn(point);

        /// <summary>Turns about z, then x, then y.</summary>
        internal Vector3 Turn(Vector3 v)
        {
            (v.x, v.y) = Turn(v.x, v.y, degrees.z);
            (v.y, v.z) = Turn(v.y, v.z, degrees.x);
            (v.z, v.x) = Turn(v.z, v.x, degrees.y);
            return v;
        }

        private static (float, float) Turn(float a, float b, float degrees)
        {
            (double sin, double cos) = (Math.Sin(degrees * Math.PI / 180), Math.Cos(degrees * Math.PI / 180));
            return ((float)((a * cos) - (b * sin)), (float)((a * sin) + (b * cos)));
        }
    }

    public struct LayerMask
    {
        private int bits;

        public static implicit operator int(LayerMask mask) => mask.bits;
        public static implicit operator LayerMask(int intVal) => new LayerMask { bits = intVal };
    }

    public struct Color
    {
        internal string Name;

        public static Color red => new Color { Name = "red" };
        public static Color green => new Color { Name = "green" };
        public static Color blue => new Color { Name = "blue" };
        public static Color cyan => new Color { Name = "cyan" };
        public static Color yellow => new Color { Name = "yellow" };
        public static Color magenta => new Color { Name = "magenta" };
        public static Color grey => new Color { Name = "grey" };
        public static Color white => new Color { Name = "white" };
    }

    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class HeaderAttribute : Attribute
    {
        public HeaderAttribute(string header) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponent : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }
}

namespace UnityEngine.Serialization
{
    [AttributeUsage(AttributeTargets.Field)]
    public class FormerlySerializedAsAttribute : Attribute
    {
        public FormerlySerializedAsAttribute(string oldName) => this.oldName = oldName;

        public string oldName { get; }
    }
}
