//! A set of steps in one number.

use super::step::{Family, Step};

/// A bit for each place in `Step::ALL`. It yields its steps in that order.
#[derive(Clone, Copy, Default)]
pub(super) struct StepSet(u128);

impl StepSet {
    pub const EMPTY: Self = Self(0);

    pub const fn in_family(family: Family) -> Self {
        let (mut bits, mut index) = (0, 0);
        while index < Step::ALL.len() {
            bits |= ((Step::ALL[index].family() as u8 == family as u8) as u128) << index;
            index += 1;
        }
        Self(bits)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(mut self, step: Step) -> bool {
        self.any(|member| member == step)
    }

    pub fn first(mut self) -> Option<Step> {
        self.next()
    }

    pub fn those(self, mut is_wanted: impl FnMut(Step) -> bool) -> Self {
        let (mut left, mut kept) = (self, self);
        while let (index, Some(step)) = (left.0.trailing_zeros(), left.next()) {
            kept.0 ^= u128::from(!is_wanted(step)) << index;
        }
        kept
    }
}

impl Iterator for StepSet {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        static ALL: [Step; Step::ALL.len()] = Step::ALL;
        let step = *ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(step)
    }
}
