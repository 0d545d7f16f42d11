//! Where choices come from, and the numbers that they pick.

use fastrand::Rng;

/// A source of choices.
pub enum Dice {
    /// A generator.
    Seeded(Rng),
    /// A fuzzer's bytes, and then zeros.
    Loaded(std::vec::IntoIter<u8>),
}

const HOSTILE_INTEGERS: &[i64] = &[
    -1,
    -17,
    16,
    17,
    63,
    64,
    65,
    255,
    256,
    65_536,
    1 << 30,
    -(1 << 30),
    0x7fff_fff0,
    0x7fff_ffff,
    -0x8000_0000,
    i64::MAX,
];
const HOSTILE_FLOATS: &[f64] = &[
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f32::MAX as f64,
    f32::MIN as f64,
    -0.0,
    -1.0,
    1e-44,
    1e-20,
    1e-3,
    255.0,
    65_536.0,
    3e9,
    -3e9,
    1e19,
];

impl Dice {
    /// Choices that follow from a seed.
    pub fn seeded(seed: u64) -> Self {
        Self::Seeded(Rng::with_seed(seed))
    }

    /// Whether a fuzzer's bytes have run out.
    pub fn is_spent(&self) -> bool {
        matches!(self, Self::Loaded(bytes) if bytes.len() == 0)
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        match self {
            Self::Seeded(rng) => rng.usize(..limit),
            Self::Loaded(bytes) => {
                bytes.take(if limit > 256 { 2 } else { 1 }).fold(0, |sum, byte| sum << 8 | usize::from(byte))
                    % limit
            }
        }
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A value that often suits a field of this name, on the small maps in stock.
    pub(crate) fn integer(&mut self, name: &str, hostile: bool) -> i64 {
        let rare = |dice: &mut Self, choices| if dice.one_in(8) { dice.pick(choices) } else { 0 };
        match name {
            _ if hostile => self.pick(HOSTILE_INTEGERS),
            "reserved" => 0,
            "flags" => rare(self, &[1, 2, 3, 4, 5, 6, 7, 8, 16]),
            "algorithm" => rare(self, &[1, 2, 3, 4, 5, 7]),
            "heuristic" | "work_limit" => rare(self, &[1, 3]),
            "profile" => rare(self, &[1]),
            "settings" => self.pick(&[8, 1, 2, 4, 0, 0x1e0, 0x7e00, 0xffff]),
            "tie_break" | "diagonal_cost" => rare(self, &[1, 2]),
            _ if name.ends_with("floor") => rare(self, &[1]),
            "x" | "y" => self.pick(&[1, 2, 0, 1, 2, 3, 4, 5, 7, 9, 12, 15, 16, 17, 18, 19]),
            "memory_budget" | "budget" | "bytes" => self.pick(&[0, 1 << 24, 100, 5000, 30_000, 100_000]),
            "letter" => self.pick(b".#@T1").into(),
            _ => self.pick(&[0, 1, 0, 1, 0, 1, 2, 2, 3, 3, 4, 5, 6, 7]),
        }
    }

    pub(crate) fn float(&mut self, name: &str, hostile: bool) -> f64 {
        match name {
            _ if hostile => self.pick(HOSTILE_FLOATS),
            "weight" if !self.one_in(8) => 0.0,
            "x" | "y" => self.pick(&[1.5, 0.0, 1.0, 0.5, 2.5, 3.25, 5.0, 7.5, 9.75, 12.5, 16.0, 18.5]),
            _ => self.pick(&[0.0, 1.0, 0.0, 1.0, 0.0, 0.25, 0.5, 2.0, 6.0]),
        }
    }
}
