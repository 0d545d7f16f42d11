//! The faces of a convex solid, of which the engine keeps only the corners.

use glam::DVec3;
use std::collections::BTreeSet;

/// A point is on a face if it is nearer than this share of the solid's size. Corners have been rounded to 32 bits.
const FLATNESS: f64 = 1e-6;

/// The triangles of the convex hull of some points. Points in one plane give triangles that cover their polygon.
pub fn hull_faces(points: &[DVec3]) -> Vec<[DVec3; 3]> {
    let Some(&first) = points.first() else { return Vec::new() };
    let furthest = |distance: &dyn Fn(DVec3) -> f64| {
        let further =
            |a: &usize, b: &usize| distance(points[*a] - first).total_cmp(&distance(points[*b] - first));
        (0..points.len()).max_by(further).unwrap_or(0)
    };
    let b = furthest(&|out| out.length());
    let c = furthest(&|out| out.cross(points[b] - first).length());
    let normal =
        |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]).normalize_or_zero();
    let (across, slack) = (normal([0, b, c]), points[b].distance(first) * FLATNESS);
    let d = furthest(&|out| out.dot(across).abs());
    let rise = (points[d] - first).dot(across);
    if rise.abs() <= slack {
        let fan = |(index, &b): (usize, &DVec3)| points[..index].iter().skip(1).map(move |&c| [first, b, c]);
        return points.iter().enumerate().flat_map(fan).collect();
    }

    let (b, c) = if rise > 0.0 { (c, b) } else { (b, c) };
    let mut faces = Vec::from([[0, b, c], [b, 0, d], [c, b, d], [0, c, d]].map(|face| (face, normal(face))));
    for (index, &point) in points.iter().enumerate() {
        let seen = faces.extract_if(.., |(face, normal)| (point - points[face[0]]).dot(*normal) > slack);
        let edges: BTreeSet<_> = seen.flat_map(|([a, b, c], _)| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a)));
        faces.extend(horizon.map(|&(a, b)| ([a, b, index], normal([a, b, index]))));
    }
    faces.into_iter().map(|(face, _)| face.map(|corner| points[corner])).collect()
}
