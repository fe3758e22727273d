//! Mapping one character, with the conditional rules of `SpecialCasing.txt` and the Dutch digraph.

use super::place::Place;
use super::properties::{self, MARK_ABOVE, MARK_ELSEWHERE, SOFT_DOTTED, has};
use super::{Case, Options, greek};
use crate::{Language, Writer};

const ACUTE: char = '\u{301}';
const DOT_ABOVE: char = '\u{307}';

/// Writes the mapping of `c`, which is at `place`. Returns the end of what it
/// stands for, since some rules take the following characters along.
#[inline]
pub(super) fn map(c: char, case: Case, place: &Place, out: &mut Writer) -> usize {
    let Options { language, simple, .. } = place.options;
    if simple {
        out.push_char(properties::simple(c, case, language));
        return place.end;
    }
    if (language != Language::Neutral || c == 'Σ')
        && let Some(end) = map_by_context(c, case, *place, out)
    {
        return end;
    }
    for &mapped in properties::full(c, case, language).iter() {
        out.push_char(mapped);
    }
    place.end
}

/// Whether a rule looks ahead from `c`, or back to it from a later character.
pub(super) fn binds_to_next(c: char, case: Case, language: Language) -> bool {
    match (case, language) {
        (Case::Fold, _) => false,
        (Case::Upper, Language::Greek) => greek::is_letter(c),
        (Case::Upper, Language::Lithuanian) => has(c, SOFT_DOTTED),
        (Case::Upper, _) => false,
        (_, Language::Turkish) => matches!(c, 'Σ' | 'I'),
        (_, Language::Lithuanian) => matches!(c, 'Σ' | 'I' | 'J' | 'Į'),
        (Case::Title, Language::Dutch) => matches!(c, 'Σ' | 'i' | 'I' | 'í' | 'Í' | 'j' | 'J'),
        _ => c == 'Σ',
    }
}

/// Whether `c` maps alike whatever is around it.
pub(super) fn stands_alone(c: char, case: Case, options: Options) -> bool {
    let looks_back = c == DOT_ABOVE && options.language == Language::Lithuanian;
    options.simple || !(looks_back || binds_to_next(c, case, options.language))
}

#[inline(never)]
fn map_by_context(c: char, case: Case, place: Place, out: &mut Writer) -> Option<usize> {
    let before_mark_above = || place.next_base_or_above().is_some_and(|(c, _)| has(c, MARK_ABOVE));
    let after_soft_dotted =
        || place.behind().find(|&c| !has(c, MARK_ELSEWHERE)).is_some_and(|c| has(c, SOFT_DOTTED));
    let mapped = match (case, place.options.language, c) {
        (Case::Lower, _, 'Σ') if place.follows_cased() && !place.precedes_cased() => "ς",
        (Case::Lower, Language::Turkish, 'I') => return lower_turkish_dotted_i(place, out),
        (Case::Lower, Language::Lithuanian, _) => match c {
            'I' if before_mark_above() => "i\u{307}",
            'J' if before_mark_above() => "j\u{307}",
            'Į' if before_mark_above() => "į\u{307}",
            'Ì' => "i\u{307}\u{300}",
            'Í' => "i\u{307}\u{301}",
            'Ĩ' => "i\u{307}\u{303}",
            _ => return None,
        },
        (Case::Upper, Language::Lithuanian, DOT_ABOVE) if after_soft_dotted() => "",
        (Case::Upper, Language::Greek, _) => return greek::upper(c, place, out),
        (Case::Title, Language::Dutch, 'i' | 'I' | 'í' | 'Í') => {
            return title_dutch_ij(c, place, out);
        }
        _ => return None,
    };
    out.push(mapped.as_bytes());
    Some(place.end)
}

/// `I` with a dot above is `İ` spelt apart, so the dot goes.
fn lower_turkish_dotted_i(place: Place, out: &mut Writer) -> Option<usize> {
    let (_, end) = place.next_base_or_above().filter(|&(c, _)| c == DOT_ABOVE)?;
    out.push_byte(b'i');
    place.ahead().take_while(|&(c, _)| c != DOT_ABOVE).for_each(|(mark, _)| out.push_char(mark));
    Some(end)
}

/// `ij` is one letter if both halves have an acute or neither has, and they have no other mark.
fn title_dutch_ij(i: char, place: Place, out: &mut Writer) -> Option<usize> {
    let mut ahead = place.ahead().peekable();
    let is_composed = !i.is_ascii();
    let has_mark = !is_composed && ahead.next_if(|&(c, _)| c == ACUTE).is_some();
    let (_, end) = ahead.next().filter(|(c, _)| matches!(c, 'j' | 'J'))?;
    let mut marks = ahead.map(|(c, _)| c).take_while(|&c| has(c, MARK_ABOVE | MARK_ELSEWHERE));
    if marks.clone().next().is_some() != (is_composed || has_mark) || marks.any(|c| c != ACUTE) {
        return None;
    }
    let capitals = match (is_composed, has_mark) {
        (true, _) => "ÍJ",
        (_, true) => "I\u{301}J",
        _ => "IJ",
    };
    out.push(capitals.as_bytes());
    Some(end)
}
