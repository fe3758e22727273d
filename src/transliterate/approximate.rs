//! Standing in for a character that a charset lacks, as iconv's `//TRANSLIT` does.

use super::kind::{CAPITAL, MARK, NUMBER};
use super::letter::{Letter, Reader};
use super::speller::Speller;
use super::{Scheme, require_feature};
use crate::normalize::{Form, decompose_char};
use crate::{Policy, utf8};

/// Gives `write` what stands in for the character at `text[at]` and the marks that compose with it,
/// and returns where those end. That is the bare letter if the charset `has` it, as with `и` for
/// `ѝ`, and otherwise ASCII. `None` if there is nothing.
pub(crate) fn approximate(
    text: &[u8],
    at: usize,
    policy: Policy,
    has: &dyn Fn(char) -> bool,
    write: &mut dyn FnMut(char),
) -> Option<usize> {
    require_feature().ok()?;
    let reader = Reader { text, policy };
    let letter = reader.composed(reader.char_from(at)?);
    if let Some(bare) = bare_letter(letter.c).filter(|&bare| !bare.is_ascii() && has(bare)) {
        write(bare);
        return Some(letter.end);
    }
    // Looking no further than its neighbours leaves a stream places to cut.
    let speller = Speller { reader, rules: &Scheme::General.tables().0, reach: 0 };
    speller.spell(letter, |byte| write(byte.into())).then_some(letter.end)
}

/// The letter that `c` is a variant of, or that it consists of but for its marks.
fn bare_letter(c: char) -> Option<char> {
    let (mut bare, mut bases) = (None, 0);
    decompose_char(c, Form::Nfkd, |part| match Letter::new(part, 0, 0).kind() {
        MARK => {}
        kind => (bare, bases) = ((kind >= CAPITAL).then_some(part), bases + 1),
    });
    bare.filter(|_| bases == 1)
}

/// The last offset at which `window` may be cut, whatever follows it: not before a mark, nor where
/// a letter would look at its neighbour.
pub(crate) fn stream_cut(window: &[u8], policy: Policy) -> usize {
    let text = &window[..utf8::complete_len(window)];
    if require_feature().is_err() {
        return text.len();
    }
    let (mut first, mut following) = (text.len(), None::<Letter>);
    for letter in (Reader { text, policy }).chars_before(text.len()) {
        first = letter.start;
        if letter.is_transparent() {
            continue;
        }
        let is_looked_at = matches!(letter.kind(), CAPITAL | NUMBER);
        match following.replace(letter) {
            Some(next) if !is_looked_at || letter.c.is_ascii() && next.c.is_ascii() => {
                return next.start;
            }
            _ if letter.c.is_ascii_control() => return letter.end,
            _ => {}
        }
    }
    first
}
