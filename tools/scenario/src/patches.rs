//! GPPC's `.patch` files: a count, and then numbered rectangles that are each a Moving AI map.

use super::{files, lines};
use anyhow::Result;
use std::path::Path;
use wayfield::{Map, MapDesc};

/// A rectangle of terrain.
pub struct Patch {
    /// Its width and height.
    pub size: [i32; 2],
    /// Its cells, row by row.
    pub terrain: Vec<u8>,
}

pub fn read(file: &Path) -> Result<Vec<Patch>> {
    let bytes = files::read(file)?;
    let text = files::text(&bytes);
    let (rows, lines): (Vec<_>, _) = (text.lines().collect(), lines(file, &text));
    let starts: Vec<_> = lines.iter().filter(|line| line.is("patch")).collect();
    let mut patches = Vec::new();
    for (number, start) in starts.iter().enumerate() {
        if start.number::<usize>(1, "a patch's number")? != number {
            return Err(start.fault(format_args!("expected patch {number}")));
        }
        let end = starts.get(number + 1).map_or(rows.len(), |next| next.number - 1);
        let map = Map::from_moving_ai(rows[start.number..end].join("\n"), &[], &MapDesc::default())
            .map_err(|error| files::locate(file, start.number, error))?;
        let mut terrain = vec![0; map.bounds().cells().count()];
        map.terrain(map.bounds(), &mut terrain)?;
        patches.push(Patch { size: [map.bounds().width, map.bounds().height], terrain });
    }
    let stated = lines.iter().find(|line| line.is("patches"));
    let stated = stated.ok_or_else(|| files::fault(file, 1, "no line says `patches N`"))?;
    let count: usize = stated.number(1, "a count")?;
    if count != patches.len() {
        return Err(
            stated.fault(format_args!("this promises {count} patches, but the file has {}", patches.len()))
        );
    }
    Ok(patches)
}
