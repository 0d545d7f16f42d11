//! Panels framed with their titles and keys, and the pens that draw them.

use super::colours::{self, Colour};
use super::panel::Panel;
use crate::formats::image;
use anyhow::{Context, Result};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, StrokeDash,
    Transform,
};
use wayfield::Point;

const MARGIN: u32 = 16;
const LINE: u32 = 24;
const FONT: RasterHeight = RasterHeight::Size16;
const LETTER: u32 = get_raster_width(FontWeight::Regular, FONT) as u32;
/// A panel of a narrow map is widened to this for its key.
const NARROWEST: u32 = 360;

/// A sample in a key.
#[derive(Clone, Copy)]
pub enum Mark {
    Square(Colour),
    Dot(Colour),
    Ring(Colour),
    Line(Colour),
    Ramp(&'static [Colour]),
}

impl Mark {
    fn width(self) -> u32 {
        match self {
            Self::Ramp(_) => 64,
            Self::Line(_) => 22,
            _ => 14,
        }
    }

    fn draw(self, page: &mut Pixmap, x: u32, y: u32) {
        let at = |across: u32| Point::new((x + across) as f32, (y + 8) as f32);
        match self {
            Self::Dot(colour) => disc(page, at(7), 6.0, colour, None),
            Self::Ring(colour) => disc(page, at(7), 6.0, colour, Some(2.0)),
            Self::Line(colour) => {
                line(page, &[at(3), at(19)], colours::WHITE, 6.0, false);
                line(page, &[at(3), at(19)], colour, 4.0, false);
            }
            Self::Square(colour) => swatch(page, [x, y], self.width(), &[colour; 2]),
            Self::Ramp(stops) => swatch(page, [x, y], self.width(), stops),
        }
    }
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

pub fn line(pixmap: &mut Pixmap, points: &[Point], colour: Colour, width: f32, dashed: bool) {
    let mut path = PathBuilder::new();
    points.iter().take(1).for_each(|point| path.move_to(point.x, point.y));
    points.iter().skip(1).for_each(|point| path.line_to(point.x, point.y));
    let dash = StrokeDash::new(vec![width * 1.5, width * 2.5], 0.0).filter(|_| dashed);
    let stroke =
        Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, dash, ..Stroke::default() };
    if let Some(path) = path.finish() {
        pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
    }
}

/// Filled, or with only a `rim` of that width.
pub fn disc(pixmap: &mut Pixmap, centre: Point, radius: f32, colour: Colour, rim: Option<f32>) {
    let Some(path) = PathBuilder::from_circle(centre.x, centre.y, radius) else { return };
    let (paint, none) = (paint(colour), Transform::identity());
    match rim {
        Some(width) => pixmap.stroke_path(&path, &paint, &Stroke { width, ..Stroke::default() }, none, None),
        None => pixmap.fill_path(&path, &paint, FillRule::Winding, none, None),
    }
}

fn put(page: &mut Pixmap, x: u32, y: u32, colour: Colour) {
    let at = 4 * (y as usize * page.width() as usize + x as usize);
    page.data_mut()[at..at + 3].copy_from_slice(&colour);
}

fn swatch(page: &mut Pixmap, [x, y]: [u32; 2], width: u32, stops: &[Colour]) {
    for (across, down) in (0..width).flat_map(|across| (1..15).map(move |down| (across, down))) {
        let is_border = across == 0 || across == width - 1 || down == 1 || down == 14;
        let colour =
            if is_border { colours::IDLE } else { colours::ramp(stops, across as f32 / width as f32) };
        put(page, x + across, y + down, colour);
    }
}

fn write(page: &mut Pixmap, [x, y]: [u32; 2], text: &str, weight: FontWeight) {
    let glyphs =
        text.chars().zip(0..).filter_map(|(letter, at)| Some((get_raster(letter, weight, FONT)?, at)));
    for (glyph, at) in glyphs {
        for (row, down) in glyph.rows().zip(0..) {
            for (&ink, across) in row.iter().zip(0..).filter(|(ink, _)| **ink > 0) {
                let colour = colours::mix(colours::PAGE, colours::TEXT, (f32::from(ink) / 255.0).sqrt());
                put(page, x + at * LETTER + across, y + down, colour);
            }
        }
    }
}

fn key_width((mark, label): &(Mark, String)) -> u32 {
    mark.width() + (label.len() as u32 + 1) * LETTER
}

/// Where each entry of a key starts, in lines no wider than `width`.
fn flow(keys: &[(Mark, String)], width: u32) -> Vec<[u32; 2]> {
    let [mut x, mut y] = [0, 0];
    let place = |key| {
        if x > 0 && x + key_width(key) > width {
            [x, y] = [0, y + LINE];
        }
        let start = [x, y];
        x += key_width(key) + 3 * LETTER;
        start
    };
    keys.iter().map(place).collect()
}

/// The panels, two to a row. They must be of one paper.
pub fn to_png(panels: &[Panel]) -> Result<Vec<u8>> {
    let texts =
        panels.iter().flat_map(|it| it.keys.iter().map(key_width).chain([it.title.len() as u32 * LETTER]));
    let (map_width, map_height) = (panels[0].pixmap.width(), panels[0].pixmap.height());
    let width = texts.fold(map_width.max(NARROWEST), u32::max);
    let key_height =
        panels.iter().flat_map(|panel| flow(&panel.keys, width)).map(|[_, y]| y).max().unwrap_or(0) + LINE;
    let pitch = [width + MARGIN, LINE + map_height + MARGIN / 2 + key_height + MARGIN / 2];
    let (columns, rows) = (panels.len().min(2) as u32, panels.len().div_ceil(2) as u32);
    let size = [MARGIN + columns * pitch[0], MARGIN / 2 + rows * pitch[1]];
    let mut page = Pixmap::new(size[0], size[1]).context("the picture is too large")?;
    page.fill(Color::from_rgba8(colours::PAGE[0], colours::PAGE[1], colours::PAGE[2], 255));
    for (panel, at) in panels.iter().zip(0..) {
        let (x, y) = (MARGIN + at % 2 * pitch[0], MARGIN * 3 / 4 + at / 2 * pitch[1]);
        write(&mut page, [x, y], &panel.title, FontWeight::Bold);
        let (pixmap, none) = (panel.pixmap.as_ref(), Transform::identity());
        page.draw_pixmap(x as i32, (y + LINE) as i32, pixmap, &PixmapPaint::default(), none, None);
        for ((mark, label), [across, down]) in panel.keys.iter().zip(flow(&panel.keys, width)) {
            let (x, y) = (x + across, y + LINE + map_height + MARGIN / 2 + down);
            mark.draw(&mut page, x, y);
            write(&mut page, [x + mark.width() + LETTER, y], label, FontWeight::Regular);
        }
    }
    let samples: Vec<u8> = page.data().chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    image::encode(size, png::ColorType::Rgb, &samples)
}
