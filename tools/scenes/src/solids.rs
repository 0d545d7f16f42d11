//! Checks lines against the triangles of a scene with y up, knowing nothing of how they were baked.

use wayfield::Point3;

type Vector = [f64; 3];

fn vector(point: Point3) -> Vector {
    [point.x, point.y, point.z].map(f64::from)
}

fn minus(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// Six times the volume of the tetrahedron that they span.
fn volume(a: Vector, b: Vector, c: Vector) -> f64 {
    a[0] * (b[1] * c[2] - b[2] * c[1])
        + a[1] * (b[2] * c[0] - b[0] * c[2])
        + a[2] * (b[0] * c[1] - b[1] * c[0])
}

fn pierces(from: Vector, to: Vector, corners: [Point3; 3]) -> bool {
    let ([a, b, c], line) = (corners.map(|corner| minus(vector(corner), from)), minus(to, from));
    let sides = [volume(line, a, b), volume(line, b, c), volume(line, c, a)];
    let (whole, height) = (sides.iter().sum::<f64>(), volume(a, b, c));
    whole != 0.0 && sides.iter().all(|side| side / whole >= -1e-9) && (0.0..=1.0).contains(&(height / whole))
}

/// The first fault of a line that should lie on the ground: a triangle in the way of an agent of this height that climbs
/// `step`, or a place that has no triangle within a step of it. `reach` is how far aside that triangle may be.
pub fn fault_of_line(
    triangles: &[[Point3; 3]],
    line: &[Point3],
    step: f32,
    height: f32,
    reach: f32,
) -> Option<String> {
    for ends in line.windows(2) {
        let ([from, to], margin) = ([ends[0], ends[1]].map(vector), f64::from(height + reach));
        let is_near = |corners: &&[Point3; 3]| {
            (0..3).all(|axis| {
                let along = corners.map(|corner| vector(corner)[axis]);
                along.iter().any(|&at| at >= from[axis].min(to[axis]) - margin)
                    && along.iter().any(|&at| at <= from[axis].max(to[axis]) + margin)
            })
        };
        let near: Vec<_> = triangles.iter().filter(is_near).collect();
        let moved = |[x, y, z]: Vector, by: [f32; 3]| {
            [x + f64::from(by[0]), y + f64::from(by[1]), z + f64::from(by[2])]
        };
        let is_hit = |from, to| near.iter().any(|&&corners| pierces(from, to, corners));
        // On a step the line is between the two treads, so an ankle is two steps over it.
        for lift in [1.6 * step, height / 2.0 + step, height - step] {
            if is_hit(moved(from, [0.0, lift, 0.0]), moved(to, [0.0, lift, 0.0])) {
                return Some(format!(
                    "the line from {} to {} passes through a triangle, {lift} up",
                    ends[0], ends[1]
                ));
            }
        }
        let count = (minus(to, from).iter().map(|part| part * part).sum::<f64>().sqrt() / 0.2) as u32 + 1;
        for share in (0..=count).map(|sample| f64::from(sample) / f64::from(count)) {
            let at: Vector = std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share);
            let stands = |[x, z]: [f32; 2]| is_hit(moved(at, [x, step, z]), moved(at, [x, -step, z]));
            if ![[0.0, 0.0], [reach, 0.0], [-reach, 0.0], [0.0, reach], [0.0, -reach]].into_iter().any(stands)
            {
                return Some(format!("the line from {} to {} leaves the ground at {at:?}", ends[0], ends[1]));
            }
        }
    }
    None
}

#[test]
fn a_wall_and_a_pit_are_found() {
    let mut scene = crate::Scenery::default();
    scene.ground([0.0, 0.0], [9.0, 9.0], 0.0);
    scene.fence([4.0, 0.0], [4.0, 4.0], [0.0, 1.0]);
    let triangles: Vec<_> = scene.triangles().collect();
    let fault = |to_x, z| {
        fault_of_line(&triangles, &[Point3::new(1.0, 0.0, z), Point3::new(to_x, 0.0, z)], 0.4, 1.8, 0.0)
    };
    assert_eq!(fault(8.0, 5.0), None);
    assert!(fault(8.0, 3.0).unwrap().contains("through a triangle"));
    assert!(fault(9.5, 5.0).unwrap().contains("leaves the ground"));
}
