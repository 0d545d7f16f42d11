//! The colours of pictures.

pub type Colour = [u8; 3];

const fn hex(value: u32) -> Colour {
    let [_, red, green, blue] = value.to_be_bytes();
    [red, green, blue]
}

pub const PAGE: Colour = hex(0x12161f);
pub const TEXT: Colour = hex(0xdde3ee);
pub const WHITE: Colour = hex(0xffffff);
pub const WALL: Colour = hex(0x262d3d);
pub const OPEN: Colour = hex(0xf1ede2);
/// Open ground that plays no part.
pub const IDLE: Colour = hex(0x6b7383);
pub const PATH: Colour = hex(0xe8336d);
pub const RAW_PATH: Colour = hex(0x33415e);
pub const START: Colour = hex(0x16b67a);
pub const GOAL: Colour = hex(0xf0452d);
pub const LINK: Colour = hex(0xa163f0);
pub const SEAM: Colour = hex(0xff7a1a);
pub const SECTOR: Colour = hex(0x4d8fe0);

pub const COST: &[Colour] = &[OPEN, hex(0xd9c48f), hex(0xa9834f)];
pub const VISITED: &[Colour] = &[hex(0x4f9be8), hex(0x7fcbe8), hex(0xb5eedb)];
pub const HEAT: &[Colour] =
    &[hex(0xfff3b8), hex(0xb5e48c), hex(0x5cc8a0), hex(0x2ba0b0), hex(0x2f72b4), hex(0x4a4a9e)];
pub const ROOM: &[Colour] = &[hex(0xe5484d), hex(0xf5a742), hex(0xa8d98a), hex(0xe6f2e0)];
const ISLANDS: &[Colour] =
    &[hex(0xf5a742), hex(0x5ab0f0), hex(0xf078a8), hex(0x6fd08c), hex(0xb48cf2), hex(0xe8d44d)];

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|at| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8)
}

pub fn ramp(stops: &[Colour], share: f32) -> Colour {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let first = (place as usize).min(stops.len() - 2);
    mix(stops[first], stops[first + 1], place - first as f32)
}

fn lightness([red, green, blue]: Colour) -> f32 {
    (0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)) / 255.0
}

/// A colour that lets costly ground show through as shade.
pub fn over(colour: Colour, ground: Colour) -> Colour {
    mix(colour, PAGE, (lightness(OPEN) - lightness(ground)).max(0.0) * 0.7)
}

/// For fine lines on a colour.
pub fn ink_on(colour: Colour) -> Colour {
    if lightness(colour) > 0.55 { mix(colour, PAGE, 0.65) } else { mix(colour, WHITE, 0.65) }
}

/// By a region's place in order of size.
pub fn region(rank: usize) -> Colour {
    if rank == 0 { OPEN } else { ISLANDS[(rank - 1) % ISLANDS.len()] }
}
