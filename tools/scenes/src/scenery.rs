//! Generated 3D scenes, in metres with y up, to bake levels from.

use fastrand::Rng;
use wayfield::{BakeSettings, Faces, Geometry, Map, Part, Point3, UpAxis};

/// A mesh of a [`Scenery`].
#[derive(Clone, Debug)]
pub struct Prop {
    /// Three for each triangle, which faces the way that the right-hand rule says.
    pub corners: Vec<Point3>,
    /// Of all of it.
    pub terrain: u8,
    /// Whether it is one convex solid.
    pub is_convex: bool,
}

impl Prop {
    /// As the library takes it.
    pub fn part(&self) -> Part<'_> {
        let faces = Faces::Triangles { vertices: &self.corners, indexes: &[] };
        Part { terrains: std::slice::from_ref(&self.terrain), is_convex: self.is_convex, ..Part::new(faces) }
    }
}

/// A scene. Each prop's place in the list is its id in the geometry.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    /// What it is made of.
    pub props: Vec<Prop>,
}

/// The height from one storey of a building to the next.
pub const STOREY: f32 = 3.0;
/// The side of the plot that each building of a [`Scenery::town`] stands on.
pub const PLOT: f32 = 30.0;

impl Scenery {
    /// Adds a single face through four corners, in order round it.
    pub fn quad(&mut self, corners: [[f32; 3]; 4]) -> &mut Prop {
        self.add(&[corners], false)
    }

    /// Adds a level face that looks up.
    pub fn ground(&mut self, [x0, z0]: [f32; 2], [x1, z1]: [f32; 2], y: f32) -> &mut Prop {
        self.quad([[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]])
    }

    /// Adds an upright face of no thickness.
    pub fn fence(&mut self, [x0, z0]: [f32; 2], [x1, z1]: [f32; 2], [bottom, top]: [f32; 2]) -> &mut Prop {
        self.quad([[x0, bottom, z0], [x0, top, z0], [x1, top, z1], [x1, bottom, z1]])
    }

    /// Adds a solid box.
    pub fn block(&mut self, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]) -> &mut Prop {
        self.slab([[x0, y1, z0], [x0, y1, z1], [x1, y1, z1], [x1, y1, z0]], y1 - y0)
    }

    /// Adds a solid ramp or bridge, the middle of whose top runs from one point to another.
    pub fn ramp(&mut self, from: [f32; 3], to: [f32; 3], width: f32) -> &mut Prop {
        let (dx, dz) = (to[0] - from[0], to[2] - from[2]);
        let scale = width / 2.0 / (dx * dx + dz * dz).sqrt();
        let beside = |[x, y, z]: [f32; 3], sign: f32| [x - dz * scale * sign, y, z + dx * scale * sign];
        self.slab([beside(from, -1.0), beside(from, 1.0), beside(to, 1.0), beside(to, -1.0)], 0.2)
    }

    fn slab(&mut self, top: [[f32; 3]; 4], depth: f32) -> &mut Prop {
        let under = top.map(|[x, y, z]| [x, y - depth, z]);
        let sides = (0..4).map(|side| [top[(side + 1) % 4], top[side], under[side], under[(side + 1) % 4]]);
        self.add(&sides.chain([top, [under[3], under[2], under[1], under[0]]]).collect::<Vec<_>>(), true)
    }

    fn add(&mut self, quads: &[[[f32; 3]; 4]], is_convex: bool) -> &mut Prop {
        let corners = quads.iter().flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad[corner]));
        self.props.push(Prop {
            corners: corners.map(|[x, y, z]| Point3::new(x, y, z)).collect(),
            terrain: 1,
            is_convex,
        });
        self.props.last_mut().expect("it was just added")
    }

    /// A field of 40 by 40 with a bridge 4 wide along z = 20. Its deck is 3 high from x = 14 to 26, and its ramps reach
    /// the ground at x = 6 and 34.
    pub fn bridge() -> Self {
        let mut scene = Self::default();
        scene.ground([0.0, 0.0], [40.0, 40.0], 0.0);
        let line = [[6.0, 0.0, 20.0], [14.0, 3.0, 20.0], [26.0, 3.0, 20.0], [34.0, 0.0, 20.0]];
        line.windows(2).for_each(|ends| _ = scene.ramp(ends[0], ends[1], 4.0));
        scene
    }

    /// A field of 30 by 30 with a ramp 3 wide that winds round its middle at a radius of 7, and gains a storey each turn.
    pub fn spiral(turns: u32) -> Self {
        let mut scene = Self::default();
        scene.ground([0.0, 0.0], [30.0, 30.0], 0.0);
        let at = |step: u32, radius: f32| {
            let (sine, cosine) = (step as f32 * std::f32::consts::TAU / 24.0).sin_cos();
            [15.0 + radius * cosine, step as f32 * STOREY / 24.0, 15.0 + radius * sine]
        };
        (0..24 * turns).for_each(|step| {
            _ = scene.quad([at(step, 8.5), at(step, 5.5), at(step + 1, 5.5), at(step + 1, 8.5)])
        });
        scene
    }

    /// Adds a building of 18 by 18 from a corner, with a flat roof over its storeys. Each has four rooms, doors 2 wide, some
    /// crates, and stairs to the next. For an agent up to 1.2 wide, all of them and the roof can be reached from outside.
    pub fn building(&mut self, [x, z]: [f32; 2], storeys: u32, rng: &mut Rng) {
        for storey in 0..storeys {
            let (y, top) = (storey as f32 * STOREY, (storey + 1) as f32 * STOREY);
            // Each wall runs 9 along x or z, and may have a door.
            for (line, half, along_x) in (0..12).map(|wall| (wall % 3, wall / 3 % 2, wall < 6)) {
                let (across, first) = (9.0 * line as f32, 9.0 * half as f32);
                let door = first + if line == 1 { 3.0 + rng.f32() } else { 3.5 };
                let has_door = line == 1 || storey == 0 && half == 1;
                let pieces = [
                    (first, door, y),
                    (door, door + 2.0, if has_door { y + 2.3 } else { y }),
                    (door + 2.0, first + 9.0, y),
                ];
                for (from, to, bottom) in pieces {
                    let place = |along: f32, y, across: f32| {
                        if along_x { [x + along, y, z + across] } else { [x + across, y, z + along] }
                    };
                    self.block(place(from, bottom, across - 0.1), place(to, top - 0.2, across + 0.1));
                }
            }
            // The stairs are beside one outer wall or the other, by turns, and come up through a well in the floor above.
            let (near, far) = if storey % 2 == 0 { (0.1, 2.1) } else { (15.9, 17.9) };
            for step in 0..15 {
                let (start, height) = (x + 2.2 + 0.3 * step as f32, y + 0.2 * (step + 1) as f32);
                self.block([start, height - 0.2, z + near], [start + 0.3, height, z + far]);
            }
            let slabs = [
                [-0.1, -0.1, 2.2, 18.1],
                [6.7, -0.1, 18.1, 18.1],
                [2.2, -0.1, 6.7, near],
                [2.2, far, 6.7, 18.1],
            ];
            for [x0, z0, x1, z1] in slabs {
                self.block([x + x0, top - 0.2, z + z0], [x + x1, top, z + z1]);
            }
            for room in [0.0, 9.0] {
                let (at, side) =
                    ([x + 12.0 + 2.0 * rng.f32(), z + room + 3.0 + 2.0 * rng.f32()], 0.5 + rng.f32());
                self.block([at[0], y, at[1]], [at[0] + side, y + 0.6 + rng.f32(), at[1] + side]);
            }
        }
    }

    /// So many plots each way. Each has a building of one to three storeys from (6, 6) of the plot, and trees round it.
    /// Neighbours of the same height may have a bridge between their roofs.
    pub fn town(plots: u32, seed: u64) -> Self {
        let (mut scene, rng) = (Self::default(), &mut Rng::with_seed(seed));
        scene.ground([0.0, 0.0], [PLOT * plots as f32; 2], 0.0);
        let mut before = 0;
        for (column, row) in (0..plots * plots).map(|plot| (plot % plots, plot / plots)) {
            let ([x, z], storeys) = ([column, row].map(|plot| plot as f32 * PLOT + 6.0), rng.u32(1..=3));
            scene.building([x, z], storeys, rng);
            if std::mem::replace(&mut before, storeys) == storeys && column > 0 {
                let y = storeys as f32 * STOREY;
                scene.ramp(
                    [x - 12.5, y, z + 6.0 + 6.0 * rng.f32()],
                    [x + 0.5, y, z + 6.0 + 6.0 * rng.f32()],
                    2.5,
                );
            }
            for tree in 0..4 {
                let (along, aside) = (20.0 * rng.f32(), -3.5 - rng.f32());
                let [x, z] = if tree % 2 == 0 { [x + along, z + aside] } else { [x + aside, z + along] };
                scene.block([x, 0.0, z], [x + 0.4, 2.5, z + 0.4]).terrain = 0;
            }
        }
        scene
    }

    /// Every triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [Point3; 3]> {
        self.props.iter().flat_map(|prop| prop.corners.as_chunks().0).copied()
    }

    /// As the library takes it.
    pub fn geometry(&self) -> Geometry {
        let mut geometry = Geometry::new(UpAxis::Y);
        (0..)
            .zip(&self.props)
            .for_each(|(id, prop)| _ = geometry.set(id, &prop.part()).expect("a sound prop"));
        geometry
    }

    /// The level of all of it.
    pub fn baked(&self, settings: &BakeSettings) -> Map {
        let geometry = self.geometry();
        let map = Map::new_level(settings, &geometry, None).expect("sound settings");
        map.bake(&geometry, None).expect("a scene within the limits");
        map
    }
}
