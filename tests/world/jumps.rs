//! Jump point search, whose sweeps have a form for each kernel.

use wayfield::{Diagonals, MapDesc, Mode, PathRequest, Profile, Query};
use wayfield_scenes::paths::{Judge, answer};
use wayfield_scenes::{Rng, World, with_each_kernel};

#[test]
fn every_kernel_jumps_along_the_same_cells() {
    let (rng, query, mut expanded) = (&mut Rng::with_seed(1), &mut Query::new(), 0);
    for diagonals in [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never] {
        // The long maps have scans that are cut short, on open ground.
        for (width, height, walls) in [(100, 110, 40), (700, 21, 8), (19, 700, 8)] {
            let profile = Profile { diagonals, ..Profile::default() };
            let mut world = World::new(&MapDesc { width, height, profile, ..MapDesc::default() });
            (0..walls).for_each(|_| world.fill(world.random_rect(rng, 14), 0));
            let judge = Judge::new(&world, 0);
            for _ in 0..12 {
                let [start, goal] = [(); 2].map(|()| world.random_open_cell(rng, 0).unwrap());
                let request = PathRequest { mode: Mode::Optimal, ..PathRequest::new(start, goal) };
                judge.check(query, &request, "jumps");
                let expected = answer(query, &world, &request);
                with_each_kernel(|kernel| {
                    assert_eq!(answer(query, &world, &request), expected, "{kernel:?}, {diagonals:?}");
                });
                expanded += query.find_path(&world.map, &request).unwrap().expanded;
            }
        }
    }
    assert!(expanded > 300, "{expanded}");
}
