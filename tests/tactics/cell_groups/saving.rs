//! Saves, copies and hashes.

use super::{Game, at, going, idle};
use wayfield::{CellGroup, Error, Unit, UnitId, UnitState};

const PICTURE: &str = "###.####/......../########/........";
/// The group of `units` after 12 steps, in the middle of a script, in version 1 of the format.
const FIXTURE: &[u8] = include_bytes!("../../fixtures/group-v1.wfgroup");

fn units() -> [Unit; 4] {
    let slow = Unit { steps_per_cell: 5, priority: 9, ..going((0, 3), (6, 3)) };
    [
        going((0, 1), (7, 1)),
        Unit { steps_per_cell: 2, ..idle(6, 1) },
        slow,
        Unit { holds: true, ..idle(7, 3) },
    ]
}

fn crc32(bytes: &[u8]) -> u32 {
    let shifted = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xedb8_8320 } else { 0 };
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shifted))
}

#[test]
fn the_first_version_still_loads_and_goes_on() {
    let mut game = Game { group: CellGroup::load(FIXTURE).unwrap(), ..Game::new(PICTURE, &[]) };
    assert_eq!(game.group.save().unwrap(), FIXTURE);
    for (info, unit) in game.group.units().zip(units()) {
        assert_eq!(Unit { cell: unit.cell, ..info.unit }, unit);
    }
    let slow = game.group.unit(UnitId(3)).unwrap();
    assert_eq!(
        (slow.unit.cell, slow.next, slow.steps_left, slow.state),
        (at(2, 3), at(3, 3), 3, UnitState::Moving)
    );
    assert!(game.run(99).is_some());
    assert_eq!(game.cells(), [at(7, 1), at(6, 1), at(6, 3), at(7, 3)]);
}

#[test]
fn a_copy_rolls_back() {
    let (mut game, mut earlier) = (Game::new(PICTURE, &units()), Game::new("..", &[idle(0, 0)]).group);
    for _ in 0..8 {
        earlier.copy_from(&game.group).unwrap();
        game.run(3);
        let later = game.group.content_hash();
        assert_ne!(later, earlier.content_hash());
        game.group.copy_from(&earlier).unwrap();
        game.run(3);
        assert_eq!(game.group.content_hash(), later);
    }
}

#[test]
fn a_short_or_changed_file_is_refused() {
    for place in 0..FIXTURE.len() {
        assert!(matches!(CellGroup::load(&FIXTURE[..place]), Err(Error::Truncated(_))));
        let mut bytes = FIXTURE.to_vec();
        bytes[place] ^= 4;
        assert!(matches!(CellGroup::load(&bytes), Err(Error::Corrupted(_))));
    }
}

#[test]
fn a_changed_file_with_a_right_checksum_is_refused_or_steps_safely() {
    let (map, end, mut counts) = (Game::new(PICTURE, &[]).world.map, FIXTURE.len() - 4, [0; 2]);
    for (place, byte) in
        (24..end).flat_map(|place| [0, 1, 2, 3, 5, 7, 17, 127, 255].map(|byte| (place, byte)))
    {
        let mut bytes = FIXTURE[..end].to_vec();
        bytes[place] = byte;
        bytes.extend(crc32(&bytes[24..]).to_le_bytes());
        let loaded = CellGroup::load(&bytes);
        counts[usize::from(loaded.is_ok())] += 1;
        let Ok(mut group) = loaded else { continue };
        if (0..30).try_for_each(|_| group.step(&map).map(drop)).is_ok() {
            // A load refuses bodies that overlap or have left the map.
            CellGroup::load(&group.save().unwrap()).unwrap();
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
