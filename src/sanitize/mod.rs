//! Making untrusted text fit to store and show, without damaging real writing.
//!
//! The result is valid, in NFC, and unchanged by a second pass. It is not escaped for HTML or SQL.
//! Vector code skips clean text. Each segment that it stops in takes four steps: replacements and
//! removals (`filter`), removals by context (`context`, `bidi`), NFC (`compose`), and the cap on
//! marks (`finish`).
//!
//! ```
//! use u8x::sanitize::{Options, sanitize};
//!
//! let typed = "\u{FEFF} Ivan\u{1} \t\u{202E}Petrov\n".as_bytes();
//! let as_name = Options { name: true, ..Options::default() };
//! assert_eq!(u8x::collect(typed.len(), |out| sanitize(typed, as_name, out))?, b"Ivan Petrov");
//! # Ok::<(), u8x::Error>(())
//! ```

mod kernel;
#[rustfmt::skip]
mod table;
mod bidi;
pub(crate) mod class;
mod compose;
mod context;
mod filter;
mod finish;
mod lone;
mod pieces;
mod segment;

use core::ops::Range;

use crate::normalize::{self, Form, normalize};
use crate::{Error, Policy, Writer, utf8};
use bidi::Balance;
use class::{Class, IGNORABLE, WHITE_SPACE};
use compose::Composer;
use finish::Finish;
use kernel::clean_prefix;
use lone::Fate;
pub(crate) use pieces::{Context, sanitize_after, stream_cut};
use segment::{Need, Segment};

/// How many combining marks stay on one base.
pub const MAX_MARKS: usize = 8;

/// How deeply bidi embeddings and isolates may nest (UAX #9, BD2).
pub const MAX_BIDI_DEPTH: usize = 125;

const NFC: normalize::Options = normalize::Options::new(Form::Nfc);

/// How to sanitize.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// What happens to ill-formed bytes: by default they are replaced. [`Policy::Keep`] is refused.
    pub policy: Policy,
    /// One line, with white space collapsed and trimmed, and no soft hyphens or direction controls.
    pub name: bool,
    /// Characters above U+FFFF become U+FFFD.
    pub bmp_only: bool,
    /// Private use characters stay.
    pub allow_private_use: bool,
    /// Unassigned code points stay.
    pub allow_unassigned: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            policy: Policy::Replace,
            name: false,
            bmp_only: false,
            allow_private_use: false,
            allow_unassigned: false,
        }
    }
}

/// Writes `text` without the characters that can only do harm.
#[inline]
pub fn sanitize(text: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    options.policy.refuse_keep()?;
    let first =
        if options.name && text.starts_with(b" ") { 0 } else { write_clean(text, options, out) };
    if first == text.len() {
        return Ok(());
    }
    rewrite(text, first, options, out)
}

/// Graphic characters that are drawn as nothing, which no property tells: the Braille pattern
/// without dots, two Egyptian blanks, the Khitan filler and the musical null notehead.
const EMPTY_GLYPHS: [char; 5] = ['\u{2800}', '\u{13441}', '\u{13442}', '\u{16FE4}', '\u{1D159}'];

/// Whether `text` holds only white space, default-ignorable code points and characters whose glyph
/// is empty, such as U+2800. Bad bytes are visible.
pub fn is_blank(text: &[u8]) -> bool {
    let is_invisible = |c| Class::of(c).has(WHITE_SPACE | IGNORABLE) || EMPTY_GLYPHS.contains(&c);
    utf8::units(text).all(|(_, unit)| unit.value.is_ok_and(is_invisible))
}

/// Writes `text` up to its first suspect character, and returns that length.
#[inline]
fn write_clean(text: &[u8], options: Options, out: &mut Writer) -> usize {
    let room = out.spare().get_mut(..text.len()).unwrap_or_default();
    let len = clean_prefix(text, options.name, options.bmp_only, room);
    if room.is_empty() {
        out.push(&text[..len]);
    } else {
        out.advance(len);
    }
    len
}

/// Sanitizes `text`, which has been written up to its first suspect character, at `suspect`.
#[inline(never)]
fn rewrite(
    text: &[u8],
    mut suspect: usize,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    let mut balance = Balance::default();
    let mut floor = 0;
    while suspect < text.len() {
        let unit = utf8::decode(&text[suspect..]);
        options.policy.char_for(unit.value, suspect)?;
        let end = suspect + unit.len;
        floor = if let Some(fate) = lone::fate(&text[floor..suspect], unit, &text[end..], options) {
            match fate {
                Fate::Stays => out.push(&text[suspect..end]),
                Fate::Becomes(c) => out.push_char(c),
                Fate::Goes => {}
            }
            end
        } else {
            let Segment { start, end, need } = Segment::around(text, floor, suspect, options);
            out.truncate(out.len() - (suspect - start));
            match need {
                Need::Nothing => out.push(&text[start..end]),
                Need::Nfc => normalize(&text[start..end], NFC, out)?,
                Need::Everything => rework(text, start..end, options, &mut balance, out),
            }
            end
        };
        suspect = floor + write_clean(&text[floor..], options, out);
    }
    Ok(())
}

/// Takes one segment through all the steps.
#[inline(never)]
fn rework(
    text: &[u8],
    segment: Range<usize>,
    options: Options,
    balance: &mut Balance,
    out: &mut Writer,
) {
    let mut finish = Finish::new(options.name, segment.start == 0);
    let mut composer = Composer::new();
    let mut write = |c| finish.push(c, out);
    let keep = |c, class| composer.push(c, class, &mut write);
    context::for_each_kept(text, segment.clone(), options, balance, keep);
    composer.flush(&mut write);
    finish.end(segment.end == text.len(), out);
}
