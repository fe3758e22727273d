//! Settling a character by a look at the one before it.
//!
//! This is the quick check of UAX #15, section 9, carried far enough to answer most cases of
//! "maybe" as well. The text before the character is taken to be in normal form already.

use super::properties::Properties;
use super::{Form, compose};
use crate::utf8;

/// How a normal text ends.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Starter(char),
    /// A mark of this class.
    Mark(u8),
    Unknown,
}

impl Ending {
    /// Nothing composes with NUL, and nothing moves past it.
    pub(super) const INERT: Self = Self::Starter('\0');

    /// The ending of well-formed text whose last character is stable.
    #[inline(always)]
    pub(super) fn of_stable(text: &[u8]) -> Self {
        let payload = |byte: u8| u32::from(byte & 0x3F);
        let number = match *text {
            [.., last @ ..0x80] => u32::from(last),
            [.., lead @ (0xC0..), last] => u32::from(lead & 0x1F) << 6 | payload(last),
            [.., lead @ (0xE0..), middle, last] => {
                u32::from(lead & 0x0F) << 12 | payload(middle) << 6 | payload(last)
            }
            _ => return Self::of_any_stable(text),
        };
        Self::Starter(char::from_u32(number).unwrap_or_default())
    }

    #[cold]
    fn of_any_stable(text: &[u8]) -> Self {
        Self::Starter(utf8::decode_last(text).or_replacement())
    }
}

/// What one more character does to a normal text.
pub(super) enum Verdict {
    /// It is appended, and this is the new ending.
    Stays(Ending),
    /// The last character, `base`, becomes `composite`.
    Composes { base: char, composite: char },
    /// Only normalizing its segment can tell.
    Unknown,
}

/// The verdict on `c`, which may occur in `form`.
#[inline(always)]
pub(super) fn judge(ending: Ending, c: char, properties: Properties, form: Form) -> Verdict {
    let class = properties.class();
    let may_compose = form.composes() && properties.combines_backward();
    let stays = match ending {
        Ending::Unknown => false,
        // A mark is blocked from the starter by one of its own class, and a starter by any.
        Ending::Mark(last) if class == 0 || class == last => !properties.decomposes(),
        Ending::Mark(last) => class > last && !may_compose,
        Ending::Starter(_) if !may_compose => true,
        Ending::Starter(base) => match compose(base, c) {
            Some(composite) => return Verdict::Composes { base, composite },
            // A mark might sort in among those inside a composite, and compose there.
            None => !properties.decomposes() && (class == 0 || !Properties::of(base).decomposes()),
        },
    };
    match class {
        _ if !stays => Verdict::Unknown,
        0 => Verdict::Stays(Ending::Starter(c)),
        _ => Verdict::Stays(Ending::Mark(class)),
    }
}

/// Whether `c` is seen at once to stay as it is in NFC, after the stable character `base`.
#[inline(never)]
pub(crate) fn stays_after(base: char, c: char) -> bool {
    let properties = Properties::of(c);
    !properties.is_excluded_from(Form::Nfc)
        && matches!(judge(Ending::Starter(base), c, properties, Form::Nfc), Verdict::Stays(_))
}

/// The character at `at`, which the scan has found well-formed, and its end.
#[inline(always)]
pub(super) fn listed_char(text: &[u8], at: usize) -> (char, usize) {
    let payload = |byte: u8| u32::from(byte & 0x3F);
    let (number, len) = match text[at..] {
        [lead @ (0xC0..0xE0), last, ..] => (u32::from(lead & 0x1F) << 6 | payload(last), 2),
        [lead @ (0xE0..0xF0), middle, last, ..] => {
            (u32::from(lead & 0x0F) << 12 | payload(middle) << 6 | payload(last), 3)
        }
        _ => return any_char(text, at),
    };
    (char::from_u32(number).unwrap_or_default(), at + len)
}

#[inline(never)]
fn any_char(text: &[u8], at: usize) -> (char, usize) {
    let unit = utf8::decode(&text[at..]);
    (unit.or_replacement(), at + unit.len)
}
