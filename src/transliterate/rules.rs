//! How a scheme is written down, and how its rules are matched.

use super::kind::CAPITAL;
use super::letter::{Letter, Reader};
use crate::Language;
use crate::case::simple_fold_char;
use crate::normalize::{Form, decompose_char};

/// A scheme: how it differs from the general table. All its letters are in lower case.
pub(super) struct Rules {
    /// The first that matches wins.
    pub(super) in_context: &'static [Rule],
    /// What holds where none of those does.
    pub(super) letters: &'static [(char, &'static str)],
    /// Whether a capital with no letter beside it is all capitals: `AE`, not `Ae`.
    pub(super) shouts_alone: bool,
}

/// A spelling for a letter between certain neighbours.
///
/// A context lists alternatives between spaces, or is empty for any. In it `#` is the edge of a
/// word, `*` a letter beyond ASCII, and `'` any apostrophe.
pub(super) struct Rule {
    pub(super) after: &'static str,
    pub(super) letter: char,
    pub(super) before: &'static str,
    pub(super) spelling: &'static str,
}

impl Rules {
    /// The spelling in lower case, if the scheme has one of its own.
    #[inline(never)]
    pub(super) fn spelling(&self, letter: Letter, reader: Reader) -> Option<&'static str> {
        let key = key(letter.c);
        let applies = |rule: &&Rule| {
            let is_after = |context: &str| matches(context.chars().rev(), reader.behind(letter));
            let is_before = |context: &str| matches(context.chars(), reader.ahead(letter));
            rule.letter == key
                && rule.after.split(' ').any(is_after)
                && rule.before.split(' ').any(is_before)
        };
        let anywhere = || self.letters.iter().find(|entry| entry.0 == key).map(|entry| entry.1);
        self.in_context.iter().find(applies).map(|rule| rule.spelling).or_else(anywhere)
    }

    /// The spelling of a letter in lower case, if no context changes it.
    pub(super) const fn fixed_spelling(
        &self,
        c: char,
        general: &'static str,
    ) -> Option<&'static str> {
        let mut index = 0;
        while index < self.in_context.len() {
            if self.in_context[index].letter == c {
                return None;
            }
            index += 1;
        }
        index = 0;
        while index < self.letters.len() {
            if self.letters[index].0 == c {
                return Some(self.letters[index].1);
            }
            index += 1;
        }
        Some(general)
    }
}

fn matches(
    mut context: impl Iterator<Item = char>,
    mut neighbours: impl Iterator<Item = Letter>,
) -> bool {
    context.all(|wanted| {
        let neighbour = neighbours.next();
        let letter =
            neighbour.filter(|letter| letter.kind() >= CAPITAL && !is_apostrophe(letter.c));
        match wanted {
            '#' => letter.is_none(),
            '*' => letter.is_some_and(|letter| !letter.c.is_ascii()),
            _ => neighbour.is_some_and(|neighbour| key(neighbour.c) == wanted),
        }
    })
}

pub(super) fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ')
}

/// The character as rules name it: folded, and without the marks of polytonic Greek.
fn key(mut c: char) -> char {
    if is_apostrophe(c) {
        return '\'';
    }
    if matches!(c, '\u{1F00}'..='\u{1FFF}') {
        let mut base = None;
        decompose_char(c, Form::Nfd, |part| base = base.or(Some(part)));
        c = base.unwrap_or(c);
    }
    simple_fold_char(c, Language::Neutral)
}
