//! The figures of the README and the first tables of docs/performance.md.

use std::time::Duration;
use wayfield::{Field, Map, MapDesc, Mode};
use wayfield_bench::{
    MapFolder, Options, Race, Result, Scene, Table, Trial, Wayfield, Yardstick, edit_times, ensure,
    format_ratio, format_time, geometric_mean, median, ratio, timed,
};
use wayfield_scenes::{Family, same_cost};

/// The Moving AI maps that the published figures are means over.
const REFERENCE_MAPS: [&str; 8] = [
    "brc202d",
    "orz900d",
    EXAMPLE,
    "Aftershock",
    "Berlin_0_1024",
    "16room_000",
    "maze512-8-0",
    "random512-25-0",
];
/// The 1024² game map whose times the README quotes.
const EXAMPLE: &str = "TheFrozenSea";
const EDITS: usize = 101;
const FIELDS: usize = 5;

const METHOD: &str = "\
Queries are spread evenly through each map's scenario file, or else are random. Every cell of a path is copied out,
and the best of up to three rounds counts. A field is made and its costs are copied out; the median of 5 goals is
given. Speed-ups are over a plain A* or Dijkstra's search with a binary heap, and their means are geometric. Excess
is the mean cost over the optimum, and Worst is the greatest. An edit walls up 4x4 cells and includes all repair; the
median of 101 is given. With costs, trails of cost 1 wind through ground of 3, 5 and 9. Every answer is checked.";

/// What was measured on one map.
struct Figures {
    a_star: Duration,
    fast: Race,
    optimal: Race,
    field: Duration,
    field_speed_up: f64,
    build: Duration,
    edit: Duration,
    bytes_a_cell: f64,
}

pub fn run(options: &Options) -> Result<()> {
    println!("# Headline figures\n\n{METHOD}\n");
    let scenes = scenes(options)?;
    let example = scenes.iter().position(|scene| scene.name == EXAMPLE).unwrap_or(0);
    let mut summary = Table::new(&[""], &["Speed-up", &format!("On {}", scenes[example].name)]);
    for (costs, suffix) in [(false, ""), (true, ", with costs")] {
        let measure = |scene: &Scene| match costs {
            true => measure(&scene.with_costs(options.seed), options),
            false => measure(scene, options),
        };
        let all = scenes.iter().map(measure).collect::<Result<Vec<_>>>()?;
        let mean = |race: fn(&Figures) -> &Race| Race::mean(&Vec::from_iter(all.iter().map(race).cloned()));
        let (fast, optimal, shown) = (mean(|it| &it.fast), mean(|it| &it.optimal), &all[example]);
        let field = geometric_mean(&Vec::from_iter(all.iter().map(|it| it.field_speed_up)));
        for (name, speed_up, time) in [
            (
                &*format!("Fast mode, {:.2}% over the optimum", fast.mean_excess),
                Some(fast.speed_up),
                shown.fast.time,
            ),
            ("Optimal mode", Some(optimal.speed_up), shown.optimal.time),
            ("A whole flow field", Some(field), shown.field),
            ("A 4x4 edit and its repair", None, shown.edit),
        ] {
            summary.row([
                format!("{name}{suffix}"),
                speed_up.map(format_ratio).unwrap_or_default(),
                format_time(time),
            ]);
        }
        print_maps(&scenes, &all, suffix);
    }
    print!("## Means over {} maps\n\n{summary}", scenes.len());
    Ok(())
}

/// The reference maps that the folder has. If it has none, they are all of its maps, or generated ones.
fn scenes(options: &Options) -> Result<Vec<Scene>> {
    let (mut scenes, mut missing) = (Vec::new(), Vec::new());
    let folder = options.maps.as_deref().map(MapFolder::list).transpose()?;
    for name in REFERENCE_MAPS {
        let mut copies = Vec::new();
        if let Some(folder) = &folder {
            let files = folder.maps.iter().filter(|file| file.file_stem().is_some_and(|stem| stem == name));
            copies = files.map(|file| folder.scene(file)).collect::<Result<_>>()?;
        }
        let is_absent = copies.is_empty();
        let scene = copies.into_iter().find(|scene| !scene.listed.is_empty());
        ensure!(
            is_absent || scene.is_some(),
            "{name}.map needs its {name}.map.scen, from its set's other archive"
        );
        missing.extend(is_absent.then_some(name));
        scenes.extend(scene);
    }
    if !missing.is_empty() {
        println!("These means are not the published ones, which need --maps with {}.\n", missing.join(", "));
    }
    if scenes.is_empty() {
        let large = [Family::Caves, Family::Country, Family::Streets];
        return options.scenes_of_two_sizes(&large, &[Family::Rooms, Family::Maze, Family::Noise]);
    }
    Ok(scenes)
}

fn measure(scene: &Scene, options: &Options) -> Result<Figures> {
    eprintln!("Measuring {}", scene.name);
    let finder = |mode| Wayfield::new(scene.terrain.map(&MapDesc::default())?, mode);
    let (fast_finder, build) = timed(|| finder(Mode::Fast));
    let fast_finder = &mut fast_finder?;
    let bytes = fast_finder.map().memory_info()?.total;
    let mut yardstick = Yardstick::new(fast_finder.map(), 0)?;
    let trials = scene.trials(&mut yardstick, options)?;
    let (field, field_speed_up) = fields(fast_finder.map(), &mut yardstick, &trials)?;
    let race = |finder: &mut Wayfield| {
        let race = Race::run(finder, &trials, &yardstick)?;
        race.require_right(&scene.name).map(|()| race)
    };
    let (fast, optimal) = (race(fast_finder)?, race(&mut finder(Mode::Optimal)?)?);
    let starts = trials.iter().cycle().take(EDITS).map(|trial| trial.start);
    let edit = median(edit_times(fast_finder, &scene.terrain, starts)?);
    // Right answers after the edits show that the repairs were made.
    race(fast_finder)?;
    let a_star = trials.iter().map(|trial| trial.time).sum::<Duration>() / trials.len() as u32;
    let bytes_a_cell = bytes as f64 / scene.terrain.cells.len() as f64;
    Ok(Figures { a_star, fast, optimal, field, field_speed_up, build, edit, bytes_a_cell })
}

/// The median time of a whole field, and its speed-up over Dijkstra's search.
fn fields(map: &Map, yardstick: &mut Yardstick, trials: &[Trial]) -> Result<(Duration, f64)> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let mut costs = vec![-1.0; map.bounds().cells().count()];
    for &Trial { goal, .. } in trials.iter().cycle().take(FIELDS) {
        let (field, time) = timed(|| {
            let mut field = Field::to(map, goal)?;
            field.costs(map.bounds(), &mut costs).map(|()| field)
        });
        ours.push(field.map(|_| time)?);
        let (expected, time) = yardstick.costs_to(goal);
        theirs.push(time);
        for ((cell, &cost), expected) in map.bounds().cells().zip(&costs).zip(expected) {
            ensure!(same_cost(cost.into(), expected), "{cell} to {goal} costs {cost}, not {expected}");
        }
    }
    let ours = median(ours);
    Ok((ours, ratio(median(theirs), ours)))
}

fn print_maps(scenes: &[Scene], all: &[Figures], suffix: &str) {
    let headings = [&["Plain A*"], &Race::HEADINGS[..], &["Build", "Edit", "Bytes a cell"]].concat();
    let mut fast = Table::new(&["Map", "Size"], &headings);
    let mut exact = Table::new(&["Map"], &["Optimal", "Speed-up", "Field", "Speed-up"]);
    for (Scene { name, terrain, .. }, it) in scenes.iter().zip(all) {
        let size = format!("{}x{}", terrain.bounds.width, terrain.bounds.height);
        let upkeep = [format_time(it.build), format_time(it.edit), format!("{:.1}", it.bytes_a_cell)];
        fast.row(
            [name.clone(), size, format_time(it.a_star)].into_iter().chain(it.fast.figures()).chain(upkeep),
        );
        let [time, speed_up, ..] = it.optimal.figures();
        exact.row([name.clone(), time, speed_up, format_time(it.field), format_ratio(it.field_speed_up)]);
    }
    println!("## Fast mode{suffix}\n\n{fast}\n## Optimal mode and flow fields{suffix}\n\n{exact}");
}
