//! Influence layers against plain computations and the model's Dijkstra.

mod costs;
mod layers;
mod smoothing;

use wayfield::{Cell, Influence, Tiling};
use wayfield_scenes::{Features, Rng, World};

/// A random world, and a layer over it of sixteenths from 0 to 4.
fn scene(seed: u64) -> (Rng, Features, World, Influence) {
    let mut rng = Rng::with_seed(seed);
    let features = Features::any(&mut rng);
    let world = World::random(&mut rng, 36, features);
    let layer = random_layer(&world, &mut rng);
    (rng, features, world, layer)
}

fn random_layer(world: &World, rng: &mut Rng) -> Influence {
    let values: Vec<_> = world.bounds.cells().map(|_| f32::from(rng.u8(..=64)) / 16.0).collect();
    let mut layer = Influence::new(&world.map).unwrap();
    layer.set(world.bounds, &values).unwrap();
    layer
}

/// The straight distance between centres, where neighbours are 1 apart.
fn distance(world: &World, a: Cell, b: Cell) -> f64 {
    let (dx, dy) = (f64::from(a.x - b.x), f64::from(a.y - b.y));
    let odd = |a: i32, b: i32| f64::from(a.rem_euclid(2) - b.rem_euclid(2)) / 2.0;
    let (along, lines) = match world.tiling {
        Tiling::HexOddRows => (dx + odd(a.y, b.y), dy),
        Tiling::HexEvenRows => (dx - odd(a.y, b.y), dy),
        Tiling::HexOddColumns => (dy + odd(a.x, b.x), dx),
        Tiling::HexEvenColumns => (dy - odd(a.x, b.x), dx),
        _ => return (dx * dx + dy * dy).sqrt(),
    };
    (along * along + 0.75 * lines * lines).sqrt()
}
