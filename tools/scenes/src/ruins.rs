//! Scenes that are as untidy as real ones: generated ruins, and public levels.

use crate::{Prop, Scenery, public_data};
use anyhow::{Context, Result};
use fastrand::Rng;
use std::f32::consts::TAU;
use wayfield::Point3;

/// The side of the square that each ruin stands on.
const SITE: f32 = 24.0;

impl Scenery {
    /// So many sites each way on bumpy ground. Each has a railed deck on posts at some angle, with open stairs and a ramp
    /// of planks up to it, and rubble all round.
    pub fn ruins(sites: u32, seed: u64) -> Self {
        let (mut scene, rng) = (Self::default(), &mut Rng::with_seed(seed));
        let side = (sites as f32 * SITE / 1.5) as usize;
        let bumps: Vec<_> = (0..(side + 1).pow(2)).map(|_| 0.25 * rng.f32()).collect();
        for (x, z) in (0..side * side).map(|square| (square % side, square / side)) {
            let corner = |(x, z): (usize, usize)| [1.5 * x as f32, bumps[z * (side + 1) + x], 1.5 * z as f32];
            scene.quad([(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(corner));
        }
        for site in 0..sites * sites {
            let [x, z] = [site % sites, site / sites].map(|place| (place as f32 + 0.5) * SITE);
            scene.place(Self::deck(), [0.0, TAU * rng.f32()], [x, 0.0, z]);
            for _ in 0..40 {
                let (mut stone, half) = (Self::default(), [(); 3].map(|()| 0.05 + 0.6 * rng.f32().powi(3)));
                stone.block(half.map(|half| -half), half);
                let [x, z] = [x, z].map(|middle| middle + SITE * (rng.f32() - 0.5));
                scene.place(stone, [TAU * rng.f32(), TAU * rng.f32()], [x, 0.1, z]);
            }
        }
        scene
    }

    fn deck() -> Self {
        let mut deck = Self::default();
        deck.block([-3.0, 2.8, -3.0], [3.0, 3.0, 3.0]);
        for step in (0..15).map(|step| step as f32) {
            deck.block(
                [3.0 + 0.3 * step, 2.75 - 0.2 * step, -1.5],
                [3.33 + 0.3 * step, 2.8 - 0.2 * step, 1.5],
            );
            let (x, y) = (-3.0 - 0.5 * step, 3.0 - 0.2 * step);
            deck.ramp([x, y, 0.0], [x - 0.45, y - 0.18, 0.0], 3.0);
        }
        for z in [-2.95, 2.95] {
            deck.block([-3.0, 4.0, z - 0.03], [3.0, 4.05, z + 0.03]);
            for x in [-2.95, 0.0, 2.95] {
                deck.block([x - 0.04, 0.0, z - 0.04], [x + 0.04, 4.0, z + 0.04]);
            }
        }
        deck
    }

    /// Adds another scene, tipped about x, turned about y, and moved.
    pub fn place(&mut self, mut other: Self, [tip, turn]: [f32; 2], [dx, dy, dz]: [f32; 3]) {
        let turned = |a: f32, b: f32, angle: f32| {
            (a * angle.cos() - b * angle.sin(), a * angle.sin() + b * angle.cos())
        };
        for corner in other.props.iter_mut().flat_map(|prop| &mut prop.corners) {
            let (y, z) = turned(corner.y, corner.z, tip);
            let (x, z) = turned(corner.x, z, turn);
            *corner = Point3::new(x + dx, y + dy, z + dz);
        }
        self.props.append(&mut other.props);
    }

    /// One of the optional data's levels. They are plain OBJ files with convex faces.
    pub fn public(name: &str) -> Result<Self> {
        let text = std::fs::read_to_string(public_data(&format!("levels/{name}.obj"))?)?;
        let (mut vertices, mut corners) = (Vec::new(), Vec::new());
        for line in text.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["v", x, y, z] => vertices.push(Point3::new(x.parse()?, y.parse()?, z.parse()?)),
                ["f", ref face @ ..] => {
                    for word in (2..face.len()).flat_map(|last| [face[0], face[last - 1], face[last]]) {
                        let number: usize = word.split('/').next().unwrap_or(word).parse()?;
                        corners.push(*vertices.get(number - 1).context("a face names no vertex")?);
                    }
                }
                _ => {}
            }
        }
        Ok(Self { props: vec![Prop { corners, terrain: 1, is_convex: false }] })
    }
}
