//! Which terrain each letter stands for.

use crate::core::{Result, ensure};
use crate::memory::TryGrow;

/// A caller's pairs of letter and terrain, checked and made quick to look up.
pub(super) struct Legend {
    ascii: [Option<u8>; 128],
    sorted: Vec<(char, u8)>,
}

impl Legend {
    /// The `given` pairs, or `default` if there are none.
    pub fn new(given: &[(char, u8)], default: &[(char, u8)]) -> Result<Self> {
        let pairs = if given.is_empty() { default } else { given };
        let (mut ascii, mut sorted) = ([None; 128], Vec::new());
        sorted.make_room(pairs.len())?;
        for &(letter, terrain) in pairs {
            ensure!(!letter.is_control(), "the legend's {letter:?} is a control character, not a letter");
            sorted.push((letter, terrain));
            if let Some(slot) = ascii.get_mut(letter as usize) {
                *slot = Some(terrain);
            }
        }
        sorted.sort_unstable();
        sorted.dedup();
        for (&(letter, first), &(next, second)) in sorted.iter().zip(sorted.iter().skip(1)) {
            ensure!(letter != next, "the legend gives {letter:?} both terrain {first} and terrain {second}");
        }
        Ok(Self { ascii, sorted })
    }

    #[inline]
    pub fn terrain(&self, letter: char) -> Option<u8> {
        self.ascii.get(letter as usize).copied().unwrap_or_else(|| {
            self.sorted.binary_search_by_key(&letter, |pair| pair.0).ok().map(|at| self.sorted[at].1)
        })
    }

    /// Whether `letter` is white space that stands for no terrain.
    #[inline]
    pub fn is_blank(&self, letter: char) -> bool {
        letter.is_whitespace() && self.terrain(letter).is_none()
    }
}
