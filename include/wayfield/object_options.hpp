// Shapes, and what a map says of its obstacles and task grids. structs.hpp has their options.

#pragma once

#include "structs.hpp"

namespace wayfield {

/// A part of the world, in world units. Make one by its kind's function, then adjust it.
struct Shape {
    ShapeKind kind = ShapeKind::rectangle;
    Pose pose{};
    Point size{};
    float radius = 0;
    /// A segment's ends and a polygon's corners are measured from the pose's position.
    Point from{};
    Point to{};
    float thickness = 0;
    Span<const Point> points{};
    /// Widens any shape by this much all round.
    float inflation = 0;
    /// It covers only cells that it fills by more than this share.
    float coverage = 0;
    /// On a level, its heights in the world. Unless both are zero, it covers ground of any floor.
    float bottom = 0;
    float top = 0;

    static Shape rectangle(Point low_corner, Point extent) {
        return {ShapeKind::rectangle, {low_corner}, extent};
    }
    static Shape box(Point centre, Point extent, Point direction = {1, 0}) {
        return {ShapeKind::box, {centre, direction}, extent};
    }
    static Shape circle(Point centre, float reach) { return {ShapeKind::circle, {centre}, {}, reach}; }
    static Shape segment(Point first, Point last, float breadth = 0) {
        return {ShapeKind::segment, {}, {}, 0, first, last, breadth};
    }
    static Shape polygon(Span<const Point> corners) {
        return {ShapeKind::polygon, {}, {}, 0, {}, {}, 0, corners};
    }

    /// The same shape, for a level.
    [[nodiscard]] Shape between_heights(float low, float high) const {
        Shape made = *this;
        made.bottom = low;
        made.top = high;
        return made;
    }

    /// It has no `points`: Map::obstacle_points lists them.
    static Shape from_raw(const wf_shape& c) {
        const Pose placed{c.pose.position, c.pose.direction, c.pose.floor};
        return {static_cast<ShapeKind>(c.kind),
                placed,
                c.size,
                c.radius,
                c.from,
                c.to,
                c.thickness,
                {},
                c.inflation,
                c.coverage,
                c.bottom,
                c.top};
    }
    wf_shape raw() const {
        auto c = detail::blank<wf_shape>();
        c.kind = detail::lower(kind);
        c.pose = {pose.position, pose.direction, pose.floor};
        c.size = size;
        c.radius = radius;
        c.from = from;
        c.to = to;
        c.thickness = thickness;
        c.inflation = inflation;
        c.coverage = coverage;
        c.points = points.data();
        c.point_count = points.size();
        c.bottom = bottom;
        c.top = top;
        return c;
    }
};

struct ObstacleInfo {
    Shape shape{};
    ObstacleOptions options{};
};

using TaskGridInfo = wf_task_grid_info;

}  // namespace wayfield
