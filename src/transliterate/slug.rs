//! Slugs. People store them in URLs, so what a text gives must not change once it is released.

use super::kind::{CAPITAL, FRACTION, HAN, NUMBER, SIGN};
use super::letter::{Letter, Reader};
use super::rules::is_apostrophe;
use super::speller::Speller;
use super::{Scheme, require_feature};
use crate::{Error, ErrorKind, Policy, Writer, utf8, validate};

/// Writes the letters and digits of `text` in lower-case ASCII, with one `separator` for whatever
/// stands between them.
///
/// An apostrophe after a letter is left out, and each Chinese character stands apart. A symbol
/// separates, and so does a letter with no spelling. [`Policy::Keep`] and an ill-formed separator
/// are refused as [`ErrorKind::Argument`].
pub fn slug(
    text: &[u8],
    scheme: Scheme,
    separator: &[u8],
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    require_feature()?;
    policy.refuse_keep()?;
    validate::validate(separator).map_err(|_| ErrorKind::Argument.at(0))?;
    let reader = Reader { text, policy };
    let speller = Speller { reader, rules: &scheme.tables().0, reach: 0 };
    let mut slug = Slug { out, separator, has_started: false, is_apart: false };
    let (mut at, mut follows_letter) = (0, false);
    while at < text.len() {
        let unit = utf8::decode(&text[at..]);
        let Some(c) = policy.char_for(unit.value, at)? else {
            at += unit.len;
            continue;
        };
        let letter = reader.composed(Letter::new(c, at, at + unit.len));
        if !(follows_letter && is_apostrophe(c)) {
            slug.add(letter, &speller);
        }
        if !letter.is_transparent() {
            follows_letter = letter.kind() >= CAPITAL && !is_apostrophe(c);
        }
        at = letter.end;
    }
    Ok(())
}

struct Slug<'a, 'b> {
    out: &'a mut Writer<'b>,
    separator: &'a [u8],
    has_started: bool,
    /// Whether something that separates has come since the last letter or digit.
    is_apart: bool,
}

impl Slug<'_, '_> {
    fn add(&mut self, letter: Letter, speller: &Speller) {
        let kind = letter.kind();
        self.is_apart |= kind == HAN;
        let is_spelled = kind != SIGN
            && speller.spell(letter, |byte| match byte.is_ascii_alphanumeric() {
                true => self.push(byte),
                // The `'` of a soft sign does not part a word, but the `/` of a fraction parts digits.
                false => self.is_apart |= byte == b' ' || matches!(kind, NUMBER | FRACTION),
            });
        self.is_apart |= kind == HAN || !is_spelled;
    }

    fn push(&mut self, byte: u8) {
        if self.is_apart && self.has_started {
            self.out.push(self.separator);
        }
        self.out.push_byte(byte.to_ascii_lowercase());
        (self.has_started, self.is_apart) = (true, false);
    }
}
