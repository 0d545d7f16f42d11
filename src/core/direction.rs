//! The eight offsets to a neighbouring cell, and sets of them. A hex cell uses six of the eight.

/// One of the eight offsets, numbered clockwise from east with y down. Odd numbers are diagonal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Direction(u8);

impl Direction {
    pub const EAST: Self = Self(0);
    pub const SOUTH: Self = Self(2);
    pub const WEST: Self = Self(4);
    pub const NORTH: Self = Self(6);
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    const OFFSETS: &[(i32, i32); 8] = &[(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

    /// The direction with this number, modulo 8.
    #[inline]
    pub const fn new(number: u8) -> Self {
        Self(number & 7)
    }

    /// The direction with the signs of `dx` and `dy`, unless both are zero.
    #[inline]
    pub const fn toward(dx: i32, dy: i32) -> Option<Self> {
        const NUMBERS: &[u8; 9] = &[5, 6, 7, 4, 8, 0, 3, 2, 1];
        let number = NUMBERS[(dy.signum() * 3 + dx.signum() + 4) as usize];
        if number < 8 { Some(Self(number)) } else { None }
    }

    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    #[inline]
    pub const fn dx(self) -> i32 {
        Self::OFFSETS[self.index()].0
    }

    #[inline]
    pub const fn dy(self) -> i32 {
        Self::OFFSETS[self.index()].1
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 & 1 == 1
    }

    /// Turned clockwise by so many eighths of a circle.
    #[inline]
    pub const fn turned(self, eighths: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(eighths))
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }
}

/// A set of directions: bit `n` stands for direction `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moves(pub u8);

impl Moves {
    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 == 1
    }
}

impl Iterator for Moves {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let lowest = (self.0 != 0).then(|| Direction::new(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

impl FromIterator<Direction> for Moves {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction.index()))
    }
}
