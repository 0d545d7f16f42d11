// Shorthands for what lies on a map. Values.g.cs has the members that mirror C's.
#nullable enable
using System;

namespace Wayfield
{
    public partial struct LegendEntry
    {
        /// <summary>Gives a letter its terrain.</summary>
        public LegendEntry(int letter, byte terrain) : this() =>
            (Letter, Terrain) = (letter, terrain);
    }

    public partial struct CellEdge
    {
        /// <summary>The side between two neighbours.</summary>
        public CellEdge(Cell from, Cell to, EdgeKind kind = EdgeKind.Wall) : this() =>
            (From, To, Kind) = (from, to, kind);
    }

    public partial struct Link
    {
        /// <summary>A one-way link.</summary>
        public Link(Cell from, Cell to, double cost = 1) : this() =>
            (From, To, Cost) = (from, to, cost);
    }

    public partial struct ShapePose
    {
        /// <summary>A pose at a world position.</summary>
        public ShapePose(WorldPoint position, WorldPoint direction = default, int floor = 0) : this() =>
            (Position, Direction, Floor) = (position, direction, floor);
    }

    public partial struct Shape
    {
        /// <summary>A rectangle with its low corner at a world position.</summary>
        public static Shape Rectangle(WorldPoint corner, WorldPoint size) =>
            new Shape { Kind = ShapeKind.Rectangle, Pose = new ShapePose(corner), Size = size };

        /// <summary>A rectangle round a centre, with its width along a direction; by default +x.</summary>
        public static Shape Box(WorldPoint centre, WorldPoint size, WorldPoint direction = default) =>
            new Shape { Kind = ShapeKind.Box, Pose = new ShapePose(centre, direction), Size = size };

        /// <summary>A disc.</summary>
        public static Shape Circle(WorldPoint centre, float radius) =>
            new Shape { Kind = ShapeKind.Circle, Pose = new ShapePose(centre), Radius = radius };

        /// <summary>A line with round ends.</summary>
        public static Shape Segment(WorldPoint from, WorldPoint to, float thickness = 0) =>
            new Shape { Kind = ShapeKind.Segment, From = from, To = to, Thickness = thickness };

        /// <summary>A polygon of 3 to 4096 points, which may be concave but may not cross or touch itself.</summary>
        public static Shape Polygon(ReadOnlyMemory<WorldPoint> points, ShapePose pose = default) =>
            new Shape { Kind = ShapeKind.Polygon, Pose = pose, Points = points };
    }

    public partial struct Footprint
    {
        /// <summary>A footprint of so many tiles.</summary>
        public Footprint(int width, int height) : this() =>
            (Width, Height) = (width, height);
    }

    public partial struct InfluenceSource
    {
        /// <summary>A source on a cell.</summary>
        public InfluenceSource(Cell cell, float strength, float radius) : this() =>
            (Cell, Strength, Radius) = (cell, strength, radius);
    }
}
