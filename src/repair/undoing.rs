//! Reads a piece word by word, as it was before one mistake.

use super::east_asian;
use super::piece::{Cell, Cells};
use super::sequence::byte_of;
use super::single_byte::Misreading;
use super::step::Step;
use super::traits::Shape;
use super::word::{Word, is_separator, letters_end};
use crate::charset::Charset;

pub(super) enum Undoing<'a> {
    Utf8(Misreading<'a>),
    Utf8AsEastAsian(Charset),
    Legacy { written_in: Charset, read_as: Charset },
}

impl<'a> Undoing<'a> {
    pub fn new(step: Step, cells: &'a [Cell]) -> Self {
        match step.charsets() {
            (Charset::Utf8, read_as) if read_as.is_east_asian() => Self::Utf8AsEastAsian(read_as),
            (Charset::Utf8, read_as) => Self::Utf8(Misreading::new(cells, read_as)),
            (written_in, read_as) => Self::Legacy { written_in, read_as },
        }
    }

    /// Appends to `out` what the word at `start` of `cells` was.
    pub fn word(&self, cells: &[Cell], start: usize, out: &mut Cells) -> Word {
        let len_before = out.len();
        let undone = match *self {
            Self::Utf8(ref misreading) => Some(misreading.undo_word(start, out)),
            Self::Utf8AsEastAsian(read_as) => east_asian::undo_word(cells, start, read_as, out),
            Self::Legacy { written_in, read_as } => {
                Some(undo_legacy_word(cells, start, written_in, read_as, out))
            }
        };
        let mut word = undone.unwrap_or_else(|| {
            let end = letters_end(cells, start);
            out.truncate(len_before);
            out.extend(&cells[start..end]);
            Word { end, strays: 1, ..Word::default() }
        });
        while let Some(&cell) = cells.get(word.end).filter(|cell| is_separator(cell.c)) {
            out.push(cell);
            word.end += 1;
        }
        word
    }
}

fn undo_legacy_word(
    cells: &[Cell],
    start: usize,
    written_in: Charset,
    read_as: Charset,
    out: &mut Cells,
) -> Word {
    let mut word = Word { end: letters_end(cells, start), ..Word::default() };
    for &cell in &cells[start..word.end] {
        let c = match cell.c {
            c if c.is_ascii() || c == char::REPLACEMENT_CHARACTER => Some(c),
            c => byte_of(c, read_as).and_then(|byte| written_in.decode_byte(byte)),
        };
        // Nobody wrote a control: the charset has no character there.
        let c = c.filter(|&c| c == cell.c || !c.is_control());
        word.whole += u32::from(c.is_some_and(|c| c != cell.c));
        word.strays += u32::from(c.is_none());
        word.glued += u32::from(c.is_none() && Shape::of(cell.c).is_letter());
        out.push(Cell { c: c.unwrap_or(cell.c), ..cell });
    }
    word
}
