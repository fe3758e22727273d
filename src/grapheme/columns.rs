//! The terminal width of a cluster.
//!
//! A cluster is as wide as its characters together, except for the emoji sequences of UTS #51: a
//! joined emoji, or one with a skin tone, takes two columns, and a presentation selector chooses
//! between one and two.

use super::boundary::{Preceding, boundary_up_to};
use super::class::{EMOJI_MARK, NARROWS, TAKES_TONE, WIDENS};
use super::facts::Character;
use super::rules::Rule;
use crate::tables::grapheme::EMOJI_BASES;
use crate::utf8;

const TEXT_SELECTOR: char = '\u{FE0E}';
const EMOJI_SELECTOR: char = '\u{FE0F}';
const EMOJI_COLUMNS: usize = 2;

/// One cluster, measured.
pub(super) struct Cluster {
    pub(super) len: usize,
    pub(super) chars: usize,
    pub(super) columns: usize,
    /// The columns that its characters would take one by one.
    columns_apart: usize,
}

impl Cluster {
    /// The cluster that starts `text`.
    pub(super) fn first(text: &[u8]) -> Option<Cluster> {
        let mut last = Character::first(text)?;
        let (mut len, mut chars) = (last.len, 1);
        let (mut columns, mut columns_apart) = (last.columns(), last.columns());
        let mut is_joined_emoji = false;
        while let Some(next) = Character::first(&text[len..]) {
            let rule = Rule::between(last.facts, next.facts);
            if !rule.joins(Preceding::new(&text[..len])) {
                break;
            }
            is_joined_emoji |= rule == Rule::Emoji;
            let as_emoji =
                (next.class() == EMOJI_MARK).then(|| emoji_columns(&text[len - last.len..]));
            columns = match as_emoji.flatten() {
                Some(together) => columns - last.columns() + together,
                None => columns + next.columns(),
            };
            columns_apart += next.columns();
            (len, chars, last) = (len + next.len, chars + 1, next);
        }
        let columns = if is_joined_emoji { EMOJI_COLUMNS } else { columns };
        Some(Cluster { len, chars, columns, columns_apart })
    }
}

/// The width of the first two characters together, if the second is a mark that applies to the first.
fn emoji_columns(text: &[u8]) -> Option<usize> {
    let mut chars = utf8::units(text).map_while(|(_, unit)| unit.value.ok());
    let base = EMOJI_BASES.get(chars.next()?);
    let (needed, columns) = match chars.next()? {
        TEXT_SELECTOR => (NARROWS, 1),
        EMOJI_SELECTOR => (WIDENS, EMOJI_COLUMNS),
        _ => (TAKES_TONE, EMOJI_COLUMNS),
    };
    (base & needed != 0).then_some(columns)
}

/// What emoji sequences add to, or take from, the sum of a text's characters' widths.
#[derive(Default)]
pub(crate) struct EmojiCorrection {
    /// The end of the last cluster that has been measured.
    measured: usize,
    columns: isize,
}

impl EmojiCorrection {
    /// Takes account of the joiner or emoji mark at `offset`. Offsets must rise.
    #[inline(never)]
    pub(crate) fn note(&mut self, text: &[u8], offset: usize) {
        let Some(ahead) = offset.checked_sub(self.measured) else { return };
        self.measured += boundary_up_to(&text[self.measured..], ahead);
        if let Some(cluster) = Cluster::first(&text[self.measured..]) {
            self.measured += cluster.len;
            self.columns += cluster.columns as isize - cluster.columns_apart as isize;
        }
    }

    #[inline(always)]
    pub(crate) fn applied_to(&self, sum: usize) -> usize {
        sum.wrapping_add_signed(self.columns)
    }
}
