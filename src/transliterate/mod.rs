//! Spelling text in ASCII: by a general table, or by a language's own standard.
//!
//! ```
//! use u8x::Policy::Strict;
//! use u8x::transliterate::{Scheme, slug, to_ascii};
//!
//! # if cfg!(feature = "transliterate") {
//! let (text, scheme) = ("Юрій: ЩУКА і Щука".as_bytes(), Scheme::from_name("uk").unwrap());
//! let ascii = u8x::collect(32, |out| to_ascii(text, scheme, Strict, out))?;
//! assert_eq!(ascii, b"Yurii: SHCHUKA i Shchuka");
//!
//! let path = u8x::collect(32, |out| slug(text, scheme, b"-", Strict, out))?;
//! assert_eq!(path, b"yurii-shchuka-i-shchuka");
//! # }
//! # Ok::<(), u8x::Error>(())
//! ```

mod approximate;
mod kernel;
mod kind;
mod letter;
mod rules;
mod scheme;
mod slug;
mod speller;
mod standards;
#[rustfmt::skip]
mod table;

pub(crate) use approximate::{approximate, stream_cut};
pub use scheme::Scheme;
pub use slug::slug;

use kernel::{PlainLetters, Run, spell_plain};
use letter::{Letter, Reader};
use speller::{NEARBY, Speller};

use crate::{Error, ErrorKind, Policy, Writer, utf8};

/// Every entry to the job asks this first, so that without the feature no table is linked.
#[inline(always)]
pub(crate) fn require_feature() -> Result<(), Error> {
    if cfg!(feature = "transliterate") { Ok(()) } else { Err(ErrorKind::Unsupported.at(0)) }
}

/// Spells `text` in ASCII, and leaves ASCII as it is.
///
/// `policy` is for bad bytes and for characters with no spelling, such as emoji. A replacement is `?`.
pub fn to_ascii(
    text: &[u8],
    scheme: Scheme,
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    require_feature()?;
    let (reader, (rules, plain)) = (Reader { text, policy }, scheme.tables());
    let speller = Speller { reader, rules, reach: NEARBY };
    // The last fault, and where the output then ended.
    let mut fault: (&[u8], usize) = (&[], 0);
    let mut at = 0;
    loop {
        at += spell_run(reader, at, plain, out);
        if at == text.len() {
            return Ok(());
        }
        let unit = utf8::decode(&text[at..]);
        let (end, why) = match unit.value {
            Ok(c) => {
                let letter = reader.composed(Letter::new(c, at, at + unit.len));
                let is_spelled = speller.spell(letter, |byte| out.push_byte(byte));
                (letter.end, (!is_spelled).then_some(ErrorKind::Unmappable))
            }
            Err(why) => (at + unit.len, Some(why)),
        };
        if let Some(why) = why
            && policy.leaves_trace(why.at(at))?
        {
            let bytes = &text[at..end];
            // What stood between two faults may have been spelled as nothing.
            let fuses = fault.1 == out.len() && policy.would_fuse(fault.0, bytes);
            out.push(if policy.keeps_bytes() && !fuses { bytes } else { b"?" });
            fault = (bytes, out.len());
        }
        at = end;
    }
}

/// Spells the plain characters from `at`, but for one that a mark follows. Returns their length.
#[inline(always)]
fn spell_run(reader: Reader, at: usize, plain: &PlainLetters, out: &mut Writer) -> usize {
    let rest = &reader.text[at..];
    if !matches!(rest, [..0x80 | 0xD0 | 0xD1, ..]) {
        return 0;
    }
    let mut run = Run::default();
    out.fill(rest.len(), |room| {
        run = spell_plain(plain, rest, room);
        if run.read > 0 && reader.mark_from(at + run.read).is_some() {
            let last = plain.last_of(&rest[..run.read]);
            run = Run { read: run.read - last.read, written: run.written - last.written };
        }
        run.written
    });
    run.read
}
