//! The outlines of objects and collision shapes, in the pixels where Tiled draws them.

use super::grid::{Grid, Orientation};
use super::object::{Figure, Object};
use super::tileset::TileUse;
use std::f32::consts::FRAC_PI_2;
use tiny_skia::Transform;
use wayfield::{Cell, Point};

/// The lines that stand for a quarter of an ellipse.
const ARC_STEPS: u8 = 16;

pub struct Outline {
    pub points: Vec<Point>,
    /// A polygon, and not a line or a point.
    pub closed: bool,
}

impl Outline {
    /// A point has one side, of no length.
    pub fn sides(&self) -> Vec<(Point, Point)> {
        let points = &self.points;
        let mut sides: Vec<_> = points.windows(2).map(|pair| (pair[0], pair[1])).collect();
        if self.closed || points.len() == 1 {
            sides.extend(points.last().copied().zip(points.first().copied()));
        }
        sides
    }
}

fn apply(transform: Transform, point: Point) -> Point {
    let Transform { sx, kx, ky, sy, tx, ty } = transform;
    Point::new(sx * point.x + kx * point.y + tx, ky * point.x + sy * point.y + ty)
}

/// Isometric objects are measured along the diamonds' sides, each of which counts as the tile's height.
fn isometric(tile_size: Point, origin_x: f32) -> Transform {
    let across = tile_size.x / tile_size.y / 2.0;
    Transform::from_row(across, 0.5, -across, 0.5, origin_x, 0.0)
}

/// A rectangle from the origin, whose corners are quarters of an ellipse.
fn rounded(size: Point, radii: Point) -> Vec<Point> {
    let far = Point::new(size.x - radii.x, size.y - radii.y);
    let centres = [far, Point::new(radii.x, far.y), radii, Point::new(far.x, radii.y)];
    let arc = |(centre, quarter): (Point, u8)| {
        (0..=ARC_STEPS).map(move |step| {
            let angle = (f32::from(step) / f32::from(ARC_STEPS) + f32::from(quarter)) * FRAC_PI_2;
            // Whole 256ths of a pixel hide the last bits, in which the platforms' sines differ.
            let snap = |value: f32| (value * 256.0).round() / 256.0;
            Point::new(snap(centre.x + radii.x * angle.cos()), snap(centre.y + radii.y * angle.sin()))
        })
    };
    centres.into_iter().zip(0..).flat_map(arc).collect()
}

fn rectangle(size: Point) -> Vec<Point> {
    vec![Point::default(), Point::new(size.x, 0.0), size, Point::new(0.0, size.y)]
}

/// Any object but a tile. It is projected, turned about its position, and then moved by `after`.
fn of_shape(object: &Object, projection: Transform, after: Transform) -> Option<Outline> {
    let size = object.size;
    let (points, closed) = match &object.figure {
        Figure::Text | Figure::Tile(_) => return None,
        Figure::Point => (vec![Point::default()], false),
        Figure::Polygon(points) => (points.clone(), true),
        Figure::Polyline(points) => (points.clone(), false),
        _ if size.x == 0.0 || size.y == 0.0 => (vec![Point::default(), size], false),
        Figure::Rectangle => (rectangle(size), true),
        Figure::Ellipse => (rounded(size, Point::new(size.x / 2.0, size.y / 2.0)), true),
        Figure::Capsule => {
            let radius = size.x.min(size.y) / 2.0;
            (rounded(size, Point::new(radius, radius)), true)
        }
    };
    let pivot = apply(projection, object.position);
    let transform = Transform { tx: 0.0, ty: 0.0, ..projection }
        .post_rotate(object.rotation)
        .post_translate(pivot.x, pivot.y)
        .post_concat(after);
    Some(Outline { points: points.into_iter().map(|point| apply(transform, point)).collect(), closed })
}

/// From a tile's image to a box of `size` whose bottom left corner is the origin.
fn image_transform(grid: &Grid, tile: &TileUse, size: Point) -> Transform {
    let (image, offset) = (tile.size(), tile.tileset.offset);
    let stretch = |wanted: f32, own: f32| if own > 0.0 { wanted / own } else { 1.0 };
    let mut scale = Point::new(stretch(size.x, image.x), stretch(size.y, image.y));
    if tile.tileset.keeps_aspect {
        scale = Point::new(scale.x.min(scale.y), scale.x.min(scale.y));
    }
    let [horizontal, vertical, diagonal, third_turn] = tile.flips();
    let sign = |flipped| if flipped { -1.0 } else { 1.0 };
    let (mut transform, mut size) =
        (Transform::from_translate(-image.x / 2.0, -image.y / 2.0).post_scale(scale.x, scale.y), size);
    let is_hex = matches!(grid.orientation, Orientation::Hexagonal(_));
    if diagonal && !is_hex {
        transform = transform.post_concat(Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0));
        size = Point::new(size.y, size.x);
    }
    transform = transform.post_scale(sign(horizontal), sign(vertical));
    if is_hex {
        transform = transform.post_rotate(60.0 * f32::from(diagonal) + 120.0 * f32::from(third_turn));
    }
    transform.post_translate(size.x / 2.0 + offset.x * scale.x, offset.y * scale.y - size.y / 2.0)
}

fn collision_shapes(tile: &TileUse, image: Transform) -> Vec<Outline> {
    let projection = match tile.tileset.isometric_grid {
        Some(size) => isometric(size, (size.x / 2.0).trunc()).post_translate(0.0, tile.size().y - size.y),
        None => Transform::identity(),
    };
    tile.shapes().iter().filter_map(|shape| of_shape(shape, projection, image)).collect()
}

/// The collision shapes of a tile at a place in a layer with an `offset`.
pub fn of_tile(grid: &Grid, tile: &TileUse, place: Cell, offset: Point) -> Vec<Outline> {
    let (centre, cell) = (grid.centre(place), grid.tile_size);
    let image = image_transform(grid, tile, if tile.tileset.fits_grid { cell } else { tile.size() });
    let corner = Point::new(centre.x - cell.x / 2.0 + offset.x, centre.y + cell.y / 2.0 + offset.y);
    collision_shapes(tile, image.post_translate(corner.x, corner.y))
}

/// The ground that an object takes in a layer with an `offset`.
pub fn of_object(grid: &Grid, object: &Object, offset: Point) -> Vec<Outline> {
    let (projection, default_alignment) = match grid.orientation {
        Orientation::Isometric => (isometric(grid.tile_size, grid.layout(1).origin.x), Point::new(0.5, 1.0)),
        _ => (Transform::identity(), Point::new(0.0, 1.0)),
    };
    let Some(tile) = object.tile() else {
        return Vec::from_iter(of_shape(object, projection, Transform::from_translate(offset.x, offset.y)));
    };
    let size = if object.size.x > 0.0 && object.size.y > 0.0 { object.size } else { tile.size() };
    let (pivot, alignment) =
        (apply(projection, object.position), tile.tileset.alignment.unwrap_or(default_alignment));
    let placed = Transform::from_translate(-alignment.x * size.x, (1.0 - alignment.y) * size.y)
        .post_rotate(object.rotation)
        .post_translate(pivot.x + offset.x, pivot.y + offset.y);
    let image = image_transform(grid, tile, size).post_concat(placed);
    if !tile.shapes().is_empty() {
        return collision_shapes(tile, image);
    }
    // Seen from the side, most of an image is height, and only its foot is on the ground.
    vec![if grid.layout(1).isometric {
        let foot = Point::new(size.x / 2.0, tile.tileset.offset.y - grid.tile_size.y.min(size.y) / 2.0);
        Outline { points: vec![apply(placed, foot)], closed: false }
    } else {
        Outline {
            points: rectangle(tile.size()).into_iter().map(|it| apply(image, it)).collect(),
            closed: true,
        }
    }]
}
