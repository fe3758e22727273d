//! Undoes up to three layers of wrong decoding, a character at a time and without a buffer.

use super::step::Step;
use crate::charset::Charset;
use crate::{ErrorKind, utf8};

pub(super) const MAX_LAYERS: usize = 3;

/// The length of a surrogate pair in CESU-8.
pub(super) const PAIR_LENGTH: usize = 6;

/// The character that `bytes` start with, if it is written as a surrogate pair (UTR #26).
pub(super) fn surrogate_pair(bytes: &[u8]) -> Option<char> {
    let &[0xED, a @ 0xA0..=0xAF, b @ 0x80..=0xBF, 0xED, c @ 0xB0..=0xBF, d @ 0x80..=0xBF, ..] =
        bytes
    else {
        return None;
    };
    let ten_bits = |first: u8, second: u8| u32::from(first & 0x0F) << 6 | u32::from(second & 0x3F);
    char::from_u32(0x10000 + (ten_bits(a, b) << 10 | ten_bits(c, d)))
}

/// The text cannot have come about in the way that a plan supposes.
pub(super) struct Impossible;

/// The steps to undo, the latest mistake first. The empty plan leaves text as it is.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    steps: [Step; MAX_LAYERS],
    count: usize,
}

impl Plan {
    pub(super) const EMPTY: Plan = Plan { steps: [Step::Cesu8; MAX_LAYERS], count: 0 };

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps[..self.count]
    }

    /// This plan and then `step`, if there is room for another.
    pub(super) fn then(mut self, step: Step) -> Option<Plan> {
        *self.steps.get_mut(self.count)? = step;
        self.count += 1;
        Some(self)
    }

    pub(super) fn start(&self) -> Undoing {
        let layer = |step| Layer { step, held: [0; PAIR_LENGTH], held_count: 0, met_cesu8: false };
        Undoing { layers: self.steps.map(layer), count: self.count }
    }
}

/// A plan at work on one text.
pub(super) struct Undoing {
    layers: [Layer; MAX_LAYERS],
    count: usize,
}

impl Undoing {
    /// Takes a character of the damaged text, and gives one of the original when it is complete.
    pub(super) fn push(&mut self, mut c: char) -> Result<Option<char>, Impossible> {
        for layer in &mut self.layers[..self.count] {
            match layer.push(c)? {
                Some(undone) => c = undone,
                None => return Ok(None),
            }
        }
        Ok(Some(c))
    }

    /// Whether the text so far ends between characters in every layer.
    pub(super) fn is_complete(&self) -> bool {
        self.layers.iter().all(|layer| layer.held_count == 0)
    }

    /// The steps as the text has shown them to be.
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        let cesu8 = self.layers.iter().any(|layer| layer.met_cesu8).then_some(Step::Cesu8);
        self.layers[..self.count].iter().map(|layer| layer.step).chain(cesu8)
    }
}

struct Layer {
    step: Step,
    /// The bytes of an unfinished character of UTF-8.
    held: [u8; PAIR_LENGTH],
    held_count: usize,
    met_cesu8: bool,
}

impl Layer {
    fn push(&mut self, c: char) -> Result<Option<char>, Impossible> {
        if c.is_ascii() && self.held_count == 0 {
            return Ok(Some(c));
        }
        let (written_in, read_as) = self.step.charsets();
        let byte = match (read_as, u8::try_from(c)) {
            (Charset::Cp1252, Ok(latin1)) => latin1,
            // Decoders replace 98, the one byte that the charset lacks. "И" is D0 98.
            (Charset::Cp1251, _) if c == '\u{FFFD}' && self.held_count > 0 => 0x98,
            _ => {
                self.step = self.step.in_cp1252();
                read_as.encode_char(c).ok_or(Impossible)?
            }
        };
        if written_in != Charset::Utf8 {
            return written_in.decode_byte(byte).map(Some).ok_or(Impossible);
        }
        *self.held.get_mut(self.held_count).ok_or(Impossible)? = byte;
        self.held_count += 1;
        let held = &self.held[..self.held_count];
        let decoded = match utf8::decode(held).value {
            Ok(decoded) => decoded,
            Err(ErrorKind::Incomplete) => return Ok(None),
            Err(ErrorKind::Surrogate) if held.len() < PAIR_LENGTH => return Ok(None),
            Err(_) => {
                self.met_cesu8 = true;
                surrogate_pair(held).ok_or(Impossible)?
            }
        };
        self.held_count = 0;
        Ok(Some(decoded))
    }
}
