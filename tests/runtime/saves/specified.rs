//! A reader, and a writer of containers, that follow docs/saving.md and share no code with the library.

use super::holdings::{AROUND, Holdings};
use std::collections::HashMap;
use wayfield::{
    Cell, DiagonalCost, Diagonals, Form, Layout, Link, Obstacle, Point, Pose, Profile, Rect, Shape, Tiling,
};

const MAGIC: [u8; 8] = [0x89, 0x57, 0x46, 0x4d, 0x41, 0x50, 0x0d, 0x0a];

pub type Section = ([u8; 4], Vec<u8>);

fn crc(bytes: &[u8]) -> [u8; 4] {
    let shift = |crc: u32, _| if crc & 1 == 1 { crc >> 1 ^ 0xedb8_8320 } else { crc >> 1 };
    (!bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))).to_le_bytes()
}

pub fn uint(value: u64) -> Vec<u8> {
    if value < 128 { vec![value as u8] } else { [vec![value as u8 | 128], uint(value / 128)].concat() }
}

pub fn file_of(version: u32, sections: &[Section]) -> Vec<u8> {
    let framed = |(tag, data): &Section| [&tag[..], &uint(data.len() as u64), data].concat();
    let body: Vec<u8> = sections.iter().flat_map(framed).collect();
    let header = [&MAGIC[..], &version.to_le_bytes(), &(body.len() as u64 + 28).to_le_bytes()].concat();
    [&header[..], &crc(&header), &body, &crc(&body)].concat()
}

pub fn sections_of(file: &[u8]) -> Vec<Section> {
    let (mut body, mut sections) = (Input(&file[24..file.len() - 4]), Vec::new());
    while !body.0.is_empty() {
        let (tag, length) = (body.take(4).try_into().unwrap(), body.uint());
        sections.push((tag, body.take(length as usize).to_vec()));
    }
    assert_eq!(file_of(1, &sections), file, "the header or a checksum is not as specified");
    sections
}

struct Input<'a>(&'a [u8]);

fn signed(code: u64) -> i64 {
    if code.is_multiple_of(2) { code as i64 / 2 } else { -(code as i64 + 1) / 2 }
}

impl Input<'_> {
    fn take(&mut self, count: usize) -> &[u8] {
        self.0.split_off(..count).unwrap()
    }

    fn uint(&mut self) -> u64 {
        let byte = u64::from(self.take(1)[0]);
        if byte < 128 { byte } else { byte - 128 + 128 * self.uint() }
    }

    fn int(&mut self) -> i32 {
        signed(self.uint()) as i32
    }

    fn f32(&mut self) -> f32 {
        f32::from_le_bytes(self.take(4).try_into().unwrap())
    }

    fn point(&mut self) -> Point {
        Point::new(self.f32(), self.f32())
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.uint()).map(|_| item(self)).collect()
    }

    fn spans(&mut self, old: &[u64]) -> Vec<u64> {
        let mut new = Vec::new();
        while new.len() < old.len() {
            let head = self.uint() as usize;
            let length = head / 3 + 1;
            match head % 3 {
                0 => new.extend_from_slice(&old[new.len()..][..length]),
                1 => new.extend(vec![self.uint(); length]),
                _ => new.extend((0..length).map(|_| self.uint())),
            }
        }
        new
    }

    fn plane(&mut self, width: i32, height: i32, blank: u64) -> Vec<u64> {
        let (mut row, mut values) = (vec![blank; width as usize], Vec::new());
        while values.len() < (width * height) as usize {
            let repeats = self.uint() as usize;
            if repeats == 0 {
                row = self.spans(&row);
            }
            values.extend(row.repeat(repeats.max(1)));
        }
        values
    }

    fn floor(&mut self) -> (Rect, Layout) {
        let rect = Rect::new(self.int(), self.int(), self.int(), self.int());
        (
            rect,
            Layout {
                origin: self.point(),
                cell_width: self.f32(),
                cell_height: self.f32(),
                isometric: self.uint() == 1,
            },
        )
    }

    fn profile(&mut self, diagonal_cost: u64) -> Profile {
        let (limit, cost) =
            (|step| (step != 65535).then_some(step as u16), |sixteenths| sixteenths as f32 / 16.0);
        let rules = [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never];
        Profile {
            diagonals: rules[self.uint() as usize],
            diagonal_cost: [DiagonalCost::RootTwo, DiagonalCost::One, DiagonalCost::OneAndAHalf]
                [diagonal_cost as usize],
            body_size: self.uint() as u32,
            max_step_up: limit(self.uint()),
            max_step_down: limit(self.uint()),
            ascent_cost: cost(self.uint()),
            descent_cost: cost(self.uint()),
            costs: <[u64; 256]>::try_from(self.spans(&Vec::from_iter((0..4096).step_by(16))))
                .unwrap()
                .map(cost),
        }
    }

    fn link(&mut self) -> Link {
        Link {
            user_id: self.uint(),
            from: Cell::new(self.int(), self.int()),
            to: Cell::new(self.int(), self.int()),
            cost: f64::from_le_bytes(self.take(8).try_into().unwrap()),
            two_way: self.uint() == 1,
            enabled: self.uint() == 1,
            profiles: !self.uint(),
        }
    }

    fn obstacle(&mut self) -> Obstacle {
        let user_id = self.uint();
        let pose = Pose { floor: self.uint() as u32, position: self.point(), direction: self.point() };
        let (inflation, coverage, cost) = (self.f32(), self.f32(), self.f32());
        let form = match self.uint() {
            0 => Form::Rectangle { size: self.point() },
            1 => Form::Box { size: self.point() },
            2 => Form::Circle { radius: self.f32() },
            3 => Form::Segment { from: self.point(), to: self.point(), thickness: self.f32() },
            _ => Form::Polygon(self.list(Self::point)),
        };
        Obstacle {
            shape: Shape { form, pose, inflation, coverage, heights: None },
            added_cost: (cost != 0.0).then_some(cost),
            user_id,
        }
    }
}

/// What a file holds, and its masks of prepared profiles.
pub fn read(file: &[u8]) -> (Holdings, [u64; 2]) {
    let sections: HashMap<_, _> = sections_of(file).into_iter().collect();
    let section = |tag: &[u8; 4]| sections.get(tag).map(|data| Input(data));
    let list = |tag| section(tag).unwrap_or(Input(&[0]));

    let mut grid = section(b"GRID").unwrap();
    let tilings = [
        Tiling::Square,
        Tiling::HexOddRows,
        Tiling::HexEvenRows,
        Tiling::HexOddColumns,
        Tiling::HexEvenColumns,
    ];
    let (tiling, floors) = (tilings[grid.uint() as usize], grid.list(Input::floor));
    let all = floors[0].0;
    let plane = |tag, blank| {
        let absent = || vec![blank; (all.width * all.height) as usize];
        section(tag).map_or_else(absent, |mut input| input.plane(all.width, all.height, blank)).into_iter()
    };
    let barred = |(at, bits): (Cell, u64)| {
        let sides = (0..).zip(AROUND).filter(move |(bit, _)| bits >> bit & 1 == 1);
        sides.map(move |(_, (dx, dy))| (at, Cell::new(at.x + dx, at.y + dy)))
    };
    let task_grid = |input: &mut Input| {
        let (user_id, size) = (input.uint(), input.uint() as u32);
        let tiles = |first: i32, cells: i32| {
            let tile = |cell: i32| f64::from(cell) / f64::from(size);
            (tile(first + cells).floor() - tile(first).ceil()) as i32
        };
        let marks = input.plane(tiles(all.x, all.width), tiles(all.y, all.height), 0);
        (user_id, size, marks.into_iter().map(|mark| mark as u8).collect())
    };
    let (mut profiles, mut prepared) = (section(b"PROF").unwrap(), section(b"prep").unwrap());
    let (set, mut diagonal_costs) = (profiles.uint(), section(b"DIAG"));
    let mut obstacles = list(b"OBST").list(Input::obstacle);
    let ranges = list(b"OBHT").list(|input| (input.uint() == 1).then(|| [input.f32(), input.f32()]));
    obstacles.iter_mut().zip(ranges).for_each(|(obstacle, range)| obstacle.shape.heights = range);
    let holdings = Holdings {
        tiling,
        floors,
        profiles: (0..64)
            .filter(|bit| set >> bit & 1 == 1)
            .map(|number| (number, profiles.profile(diagonal_costs.as_mut().map_or(0, Input::uint))))
            .collect(),
        terrain: plane(b"TERR", section(b"LEVL").is_none().into()).map(|code| code as u8).collect(),
        heights: plane(b"HGHT", 0).map(|code| signed(code) as i16).collect(),
        tags: plane(b"TAGS", 0).map(|code| code as u32).collect(),
        barred: all.cells().zip(plane(b"EDGE", 0)).flat_map(barred).collect(),
        links: list(b"LINK").list(Input::link),
        obstacles,
        task_grids: list(b"TASK").list(task_grid),
    };
    (holdings, [prepared.uint(), prepared.uint()])
}

/// The up axis, the rows of a floor, and the numbers that follow them.
type LevelFields = (u64, i32, [f32; 9]);

/// What only a level has: its fields, and the cells on each side of each seam, by cell and then clockwise from east.
pub fn read_level(file: &[u8]) -> (LevelFields, Vec<(Cell, Cell)>) {
    let (sections, all) = (HashMap::<_, _>::from_iter(sections_of(file)), read(file).0.floors[0].0);
    let mut level = Input(&sections[b"LEVL"]);
    let fields = (level.uint(), level.int(), [(); 9].map(|()| level.f32()));
    let (stride, mut seams) = ((fields.1 as u32).next_power_of_two() as i32, Vec::new());
    for (at, code) in all.cells().zip(Input(&sections[b"SEAM"]).plane(all.width, all.height, 0)) {
        let sides = code.to_le_bytes().into_iter().zip(AROUND.into_iter().step_by(2));
        for (byte, (dx, dy)) in sides.filter(|&(byte, _)| byte != 0) {
            let floors = i32::from(byte) - 1 - (at.y - all.y) / stride;
            seams.push((at, Cell::new(at.x + dx, at.y + dy + floors * stride)));
        }
    }
    (fields, seams)
}
