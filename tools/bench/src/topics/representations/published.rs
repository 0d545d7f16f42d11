//! Checks the mesh against every published any-angle length in a folder of maps.

use std::path::Path;
use wayfield::{MeshRequest, Query};
use wayfield_bench::{Result, Table, ensure};
use wayfield_scenes::any_angle::published;
use wayfield_scenes::{files_below, read_map};

const TOLERANCE: f64 = 1e-4;

pub fn check(folder: &Path) -> Result<()> {
    let (mut table, mut checked) = (Table::new(&["Map"], &["Lengths", "Greatest difference"]), 0);
    let mut query = Query::new();
    for file in files_below(folder, "map")? {
        let map = read_map(&file)?;
        let Some(rows) = published(&file, &map)? else { continue };
        let (name, mut greatest) = (file.file_stem().unwrap_or_default().display().to_string(), 0f64);
        for row in &rows {
            let cost = query.find_mesh_path(&map, &MeshRequest::new(row.start, row.goal))?.cost;
            ensure!((cost - row.length).abs() <= TOLERANCE, "on {name} the mesh gives {cost} for {row:?}");
            greatest = greatest.max((cost - row.length).abs());
        }
        table.row([name, rows.len().to_string(), format!("{greatest:.1e}")]);
        checked += rows.len();
    }
    if checked > 0 {
        print!("\n## The mesh against published lengths\n\n{table}");
    }
    Ok(())
}
