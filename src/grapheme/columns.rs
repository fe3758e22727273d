//! Terminal columns, a character at a time.
//!
//! A cluster is as wide as its characters together, except for the emoji sequences of UTS #51. A
//! pictograph takes two columns before U+FE0F, a skin tone or a joiner, and some take one before
//! U+FE0E. Its skin tone takes none, and nor does a pictograph that is joined to it.

use super::class::*;
use super::facts::Character;

/// What the characters so far mean for the width of the next.
#[derive(Clone, Copy, Default)]
enum After {
    #[default]
    Text,
    Keycap,
    NarrowPictograph,
    NarrowingPictograph,
    /// One whose width is settled.
    Pictograph,
    /// A pictograph and some extenders.
    Extenders,
    /// The same, or a pictograph alone, and then a joiner.
    Joiner,
}

/// The state after a character, and what to add to its own columns.
const fn step(state: After, class: u8) -> (After, i8) {
    use After::*;
    match (state, class) {
        (Joiner, NARROW_PICTOGRAPH) => (Pictograph, -1),
        (Joiner, NARROWING_PICTOGRAPH | WIDE_PICTOGRAPH) => (Pictograph, -2),
        (_, NARROW_PICTOGRAPH) => (NarrowPictograph, 0),
        (_, NARROWING_PICTOGRAPH) => (NarrowingPictograph, 0),
        (_, WIDE_PICTOGRAPH) => (Pictograph, 0),
        (_, KEYCAP) => (Keycap, 0),
        (Keycap, EMOJI_SELECTOR) => (Text, 1),
        (Text | Keycap | Joiner, _) => (Text, 0),
        (NarrowPictograph, ZWJ) => (Joiner, 1),
        (NarrowPictograph, EMOJI_SELECTOR) => (Extenders, 1),
        (NarrowPictograph, SKIN_TONE) => (Extenders, -1),
        (NarrowingPictograph, TEXT_SELECTOR) => (Extenders, -1),
        (NarrowingPictograph | Pictograph, SKIN_TONE) => (Extenders, -2),
        (_, ZWJ) => (Joiner, 0),
        (_, NON_JOINER..=SKIN_TONE) => (Extenders, 0),
        _ => (Text, 0),
    }
}

const STATES: [After; 7] = {
    use After::*;
    [Text, Keycap, NarrowPictograph, NarrowingPictograph, Pictograph, Extenders, Joiner]
};

static STEPS: [[(After, i8); CLASSES]; STATES.len()] = {
    let mut steps = [[(After::Text, 0); CLASSES]; STATES.len()];
    let mut cell = 0;
    while cell < STATES.len() * CLASSES {
        let (state, class) = (STATES[cell / CLASSES], cell % CLASSES);
        steps[state as usize][class] = step(state, class as u8);
        cell += 1;
    }
    steps
};

/// The columns of the characters added so far.
#[derive(Default)]
pub(super) struct Columns {
    pub(super) sum: usize,
    state: After,
}

impl Columns {
    #[inline(always)]
    pub(super) fn add(&mut self, next: Character) {
        let (state, correction) = STEPS[self.state as usize][usize::from(next.class())];
        *self =
            Self { sum: (self.sum + next.columns()).wrapping_add_signed(correction.into()), state };
    }

    /// Adds printable ASCII that more ASCII follows.
    #[inline(always)]
    pub(super) fn add_plain(&mut self, len: usize) {
        *self = Self { sum: self.sum + len, state: After::Text };
    }
}
