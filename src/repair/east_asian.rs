//! Undoes UTF-8 that was read in an East Asian charset.
//!
//! Two bytes made a character there, and most characters of UTF-8 have three. So one damaged
//! character may hold bytes of two true ones, and the odd byte at the end of a word is often lost.

use super::piece::{Cell, Cells, chars_of};
use super::sequence::marks_loss;
use super::word::{Word, is_separator};
use crate::charset::{Charset, east_asian_bytes};
use crate::{ErrorKind, utf8};

/// One more than the bytes that may be left of the character that a lost byte began.
const MOST_ADRIFT: u8 = 3;

/// Appends what the letters at `start` were, or gives up if their bytes are not UTF-8.
pub(super) fn undo_word(
    cells: &[Cell],
    start: usize,
    read_as: Charset,
    out: &mut Cells,
) -> Option<Word> {
    let mut word = Word { end: start, ..Word::default() };
    let (mut source, len_before) = (cells[start].source, out.len());
    let (mut held, mut held_len, mut adrift) = ([0; 8], 0, 0);
    for c in chars_of(&cells[start..]) {
        let is_loss = marks_loss(c) && (held_len > 0 || !c.is_ascii());
        if is_separator(c) && !is_loss {
            break;
        }
        // A cut is safe only where a character of both texts starts.
        if held_len == 0 && adrift == 0 {
            source = cells[word.end].source;
        }
        word.end += 1;
        let mut emit = |c| {
            let has_room = out.len() - len_before < word.end - start;
            has_room.then(|| out.push(Cell { c, source }))
        };
        if is_loss {
            if adrift == 0 {
                word.marked += 1;
                emit(char::REPLACEMENT_CHARACTER)?;
            }
            (held_len, adrift) = (0, MOST_ADRIFT);
            continue;
        }
        let (bytes, len) = east_asian_bytes(c, read_as)?;
        held[held_len..][..len].copy_from_slice(&bytes[..len]);
        held_len += len;
        while held_len > 0 {
            let unit = utf8::decode(&held[..held_len]);
            match unit.value {
                Ok(c) => {
                    word.whole += u32::from(!c.is_ascii());
                    adrift = 0;
                    emit(c)?;
                }
                Err(ErrorKind::Incomplete) => break,
                // What is left of the character that a lost byte began.
                Err(_) if adrift > 1 => adrift -= 1,
                Err(_) => return None,
            }
            held.copy_within(unit.len.., 0);
            held_len -= unit.len;
        }
    }
    if held_len > 0 && word.end == cells.len() && out.len() - len_before < word.end - start {
        (held_len, word.short) = (0, 1);
        out.push(Cell { c: char::REPLACEMENT_CHARACTER, source });
    }
    // Good text with a few lost characters would mostly vanish in the losses.
    (held_len == 0 && word.whole >= 2 * (word.marked + word.short)).then_some(word)
}
