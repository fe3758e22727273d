//! Repairs mojibake: text that was decoded in the wrong charset, perhaps many times over.
//!
//! A change needs proof, as harming good text is worse than missing bad. Each line is first
//! screened, and most good text ends there. For the rest, each mistake that may have happened is
//! undone on trial, word by word, and the one that gains most over its price is undone for good.
//! A line too short for proof follows its neighbour, if it gains from that.
//!
//! ```
//! use u8x::repair::{Step, repair};
//! use u8x::{Policy, Writer};
//!
//! let mut buffer = [0; 64];
//! let mut out = Writer::new(&mut buffer);
//! let steps = repair("Íîâûé çàêàç".as_bytes(), Policy::Strict, &mut out)?;
//! assert_eq!(out.written(), "Новый заказ".as_bytes());
//! assert_eq!(*steps, [Step::Cp1251AsLatin1]);
//! # Ok::<(), u8x::Error>(())
//! ```

#[rustfmt::skip]
mod table;
mod candidates;
mod east_asian;
mod evidence;
mod gate;
mod judge;
mod look;
mod piece;
mod screen;
mod search;
mod sequence;
mod shortcut;
mod single_byte;
mod step;
mod step_set;
mod traits;
mod undoing;
mod word;

pub use step::{Step, Steps};

use crate::serialized::{is_serialized, rewrite_strings};
use crate::{Error, Policy, Writer, utf8};
use piece::{Cell, Chars, ENOUGH, Piece};
use search::Workshop;

/// Writes `text` with its wrong decodings undone, and returns which those were.
///
/// Surrogate pairs in CESU-8 are always mended. Other ill-formed bytes follow `policy`. Where the
/// text, or a line of it, is the output of PHP's `serialize()`, its lengths are kept right.
pub fn repair(text: &[u8], policy: Policy, out: &mut Writer) -> Result<Steps, Error> {
    let mut repairer =
        Repairer { policy, steps: Steps::default(), nearby: Steps::default(), workshop: None };
    if !repairer.serialized(text, out)? {
        repairer.lines(text, true, out)?;
    }
    Ok(repairer.steps)
}

struct Repairer {
    policy: Policy,
    steps: Steps,
    /// What was undone in the last piece that is not ASCII.
    nearby: Steps,
    /// Set up for the first piece that the screen does not pass.
    workshop: Option<Workshop>,
}

/// The lines that follow one.
struct Later<'a> {
    text: &'a [u8],
    /// What the first that is not ASCII proves, once asked. Kept bytes can cut a line into
    /// thousands of pieces, and each may ask.
    proved: Option<Option<Steps>>,
}

impl Repairer {
    /// Repairs the strings in `data`, if it is serialized, and returns whether it is.
    fn serialized(&mut self, data: &[u8], out: &mut Writer) -> Result<bool, Error> {
        if !is_serialized(data) || !self.policy.keeps_bytes() && has_binary_faults(data) {
            return Ok(false);
        }
        rewrite_strings(data, &mut |text, out| self.lines(text, false, out), out).map(|()| true)
    }

    fn lines(&mut self, text: &[u8], may_be_data: bool, out: &mut Writer) -> Result<(), Error> {
        let mut at = 0;
        while at < text.len() {
            let (line, later) = split_line(&text[at..]);
            let is_data = may_be_data && line.len() < text.len();
            if line.is_ascii() {
                out.push(line);
            } else if !(is_data && self.serialized(line, out).map_err(|error| error.after(at))?) {
                self.line(line, later, out).map_err(|error| error.after(at))?;
            }
            at += line.len();
        }
        Ok(())
    }

    fn line(&mut self, line: &[u8], later: &[u8], out: &mut Writer) -> Result<(), Error> {
        let (mut rest, mut spare) = (line, None);
        let mut later = Later { text: later, proved: None };
        while !rest.is_empty() {
            let piece = Piece::first_of(rest, self.policy, &mut spare);
            let len = self.piece(&piece, rest, &mut later, out);
            let after = piece.after(len, rest, self.policy);
            if after.met_cesu8 {
                self.steps.merge(&[Step::Cesu8]);
            }
            rest = after.rest;
            if let Some((bytes, why)) = after.fault() {
                out.ill_formed(self.policy, bytes, why, line.len() - rest.len())?;
                rest = &rest[bytes.len()..];
            }
        }
        Ok(())
    }

    /// Writes the piece, or the part of it that a cut cannot have affected, and returns how much
    /// of it that is. It starts `line`.
    fn piece(&mut self, piece: &Piece, line: &[u8], later: &mut Later, out: &mut Writer) -> usize {
        let text = piece.text;
        if self.nearby.is_empty() && gate::is_plain(text) || text.is_ascii() {
            let len = if piece.is_cut { utf8::char_start(text, ENOUGH) } else { text.len() };
            out.push(&text[..len]);
            return len;
        }
        let workshop = self.workshop.get_or_insert_with(Workshop::new);
        let mut outcome = workshop.mend(piece, &self.nearby);
        if outcome.layers.is_empty() && outcome.has_hope {
            let policy = self.policy;
            let mut prove =
                |next| workshop.mend(&Piece::first_of(next, policy, &mut None), &[]).layers;
            let rest = piece.after(text.len(), line, policy);
            let proved = if rest.clone().any(|c| !c.is_ascii()) {
                Some(prove(rest.rest))
            } else {
                let ask = || first_line_beyond_ascii(later.text, policy).map(prove);
                *later.proved.get_or_insert_with(ask)
            };
            if let Some(proved) = proved {
                outcome = workshop.mend(piece, &proved);
            }
        }
        self.nearby = outcome.layers;
        self.steps.merge(&self.nearby);
        let cells = workshop.result();
        let is_left = |cell: &Cell| usize::from(cell.source) >= ENOUGH;
        let end = piece.is_cut.then(|| cells.iter().position(is_left)).flatten();
        let len = end.map_or(outcome.len, |end| cells[end].source.into());
        if self.nearby.is_empty() {
            out.push(&text[..len]);
        } else {
            cells[..end.unwrap_or(cells.len())].iter().for_each(|cell| out.push_char(cell.c));
        }
        len
    }
}

fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(memchr::memchr2(b'\n', b'\r', text).map_or(text.len(), |end| end + 1))
}

fn first_line_beyond_ascii(text: &[u8], policy: Policy) -> Option<&[u8]> {
    let mut chars = Chars::new(text, policy);
    chars.find(|c| !c.is_ascii())?;
    let read = &text[..text.len() - chars.rest.len()];
    let start = memchr::memrchr2(b'\n', b'\r', read).map_or(0, |end| end + 1);
    Some(split_line(&text[start..]).0)
}

/// Whether serialized data has ill-formed bytes in strings that are not text. Those would get past
/// the policy.
fn has_binary_faults(data: &[u8]) -> bool {
    let faults = |text: &[u8]| utf8::units(text).filter(|(_, unit)| unit.value.is_err()).count();
    let (all, mut in_text) = (faults(data), 0);
    let mut count = |text: &[u8], _: &mut Writer| {
        in_text += faults(text);
        Ok(())
    };
    all > 0
        && (rewrite_strings(data, &mut count, &mut Writer::new(&mut [])).is_err() || in_text < all)
}
