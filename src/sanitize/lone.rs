//! A shortcut for the commonest suspects, which stand alone between clean text and an anchor: a bad
//! byte, a control, a direction mark, the non-joiner in a Persian word, the joiner in an emoji, a Tamil
//! vowel sign. It decides nothing that the general steps would decide otherwise.

use super::Options;
use super::class::{CURSIVE, Class, PICTOGRAPH, PRESENTABLE, Purpose, Role};
use super::filter::filter;
use super::segment::is_anchor;
use crate::normalize::stays_after;
use crate::utf8::{self, Unit};

/// What happens to a lone suspect.
pub(super) enum Fate {
    Stays,
    Goes,
    Becomes(char),
}

/// The fate of `suspect`, if it is plain. `before` needs no change, and starts with an anchor or
/// with the text.
#[inline(always)]
pub(super) fn fate(before: &[u8], suspect: Unit, after: &[u8], options: Options) -> Option<Fate> {
    let pass = |unit: Unit| filter(unit.value.ok(), options);
    let next = pass(utf8::decode(after))
        .filter(|&next| !after.is_empty() && is_anchor(Some(next), options))?
        .1;
    let Some((c, class)) = pass(suspect) else { return Some(Fate::Goes) };
    let previous = || utf8::decode_last(before).value.map_or(Class::EDGE, Class::of);
    let stays = match class.role {
        Role::Base if suspect.value != Ok(c) => return Some(Fate::Becomes(c)),
        Role::Hint => true,
        Role::Mark => {
            let (base, class) = pass(utf8::decode_last(before)).filter(|_| !before.is_empty())?;
            class.role == Role::Base
                && is_anchor(Some((base, class)), options)
                && stays_after(base, c)
        }
        Role::Contextual(Purpose::Joiner) => {
            previous().traits & next.traits & (CURSIVE | PICTOGRAPH) != 0
        }
        Role::Contextual(Purpose::NonJoiner) => next.has(CURSIVE) && previous().has(CURSIVE),
        Role::Contextual(Purpose::Selector(PRESENTABLE)) => previous().has(PRESENTABLE),
        _ => false,
    };
    stays.then_some(Fate::Stays)
}
