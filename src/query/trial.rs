//! Trial walls: a private version of the map on which they are real, so that every rule applies to them.

use crate::core::{Rect, Result};
use crate::grid::plane_in_use;
use crate::hierarchy::Index;
use crate::map::{Indexes, View};
use crate::memory::try_filled;
use crate::runtime::Meter;
use std::sync::Arc;

/// The view with each rectangle blocked. The map shares what it held, so only what the walls touch is copied.
pub(super) async fn with_walls(
    view: &View<Indexes>,
    profile: u32,
    walls: &[Rect],
    meter: &Meter,
) -> Result<View<Indexes>> {
    let index = Indexes { regions: view.index.regions.clone(), ..Indexes::default() };
    let mut view = View { content: view.content.clone(), surface: view.surface.clone(), index };
    let content = Arc::make_mut(&mut view.content);
    let all = content.frame.all();
    let blocked = try_filled(all.width() as usize, 1)?;
    for &wall in walls {
        let area = content.frame.area(wall)?;
        let row = &blocked[..area.width() as usize];
        content.change(area, |content| plane_in_use(&mut content.blockers, all)?.write(area, |_| row))?;
        meter.spend(8 + area.len() as u64 / 64).await;
    }
    let surface = Arc::make_mut(&mut view.surface);
    surface.catch_up(content, profile, meter).await?;
    if let Some(regions) = &mut view.index.regions {
        Arc::make_mut(regions).catch_up(surface, meter).await?;
    }
    Ok(view)
}
