//! How a scheme is written down, and how its rules are matched.

use super::kind::CAPITAL;
use super::letter::{Letter, Reader};
use crate::Language;
use crate::case::simple_fold_char;
use crate::normalize::{Form, decompose_char};

/// A scheme: how it differs from the general table. All its letters are in lower case.
pub(super) struct Rules {
    /// Those of one letter stand together, and the first that matches wins.
    pub(super) in_context: &'static [Rule],
    /// What holds where none of those does.
    pub(super) letters: &'static [(char, &'static str)],
    /// Whether a capital with no letter beside it is all capitals: `AE`, not `Ae`.
    pub(super) shouts_alone: bool,
}

/// A spelling for a letter between certain neighbours.
///
/// A context lists alternatives between spaces, or is empty for any. In it `#` is the edge of a
/// word, `*` a letter beyond ASCII, and `'` any apostrophe. If `after` ends in `*`, that is all of it.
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
        if let Some(first) = self.in_context.iter().position(|rule| rule.letter == key) {
            let mut behind = Side::new(reader.behind(letter));
            let mut ahead = Side::new(reader.ahead(letter));
            for rule in self.in_context[first..].iter().take_while(|rule| rule.letter == key) {
                if behind.fits(rule.after.chars().rev()) && ahead.fits(rule.before.chars()) {
                    return Some(rule.spelling);
                }
            }
        }
        self.letters.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// The spelling of a letter in lower case where no context applies.
    pub(super) const fn usual_spelling(&self, c: char, general: &'static str) -> &'static str {
        let mut index = 0;
        while index < self.letters.len() {
            if self.letters[index].0 == c {
                return self.letters[index].1;
            }
            index += 1;
        }
        general
    }
}

/// The most neighbours that a context names.
const LONGEST_CONTEXT: usize = 7;

/// The neighbours on one side of a letter, each read once, and only if a context asks for it.
struct Side<I> {
    unread: I,
    /// The key of each, and whether it is a letter.
    read: [(char, bool); LONGEST_CONTEXT],
    count: usize,
}

impl<I: Iterator<Item = Letter>> Side<I> {
    #[inline]
    fn new(unread: I) -> Self {
        Self { unread, read: Default::default(), count: 0 }
    }

    /// Whether one of the alternatives in `context`, each from the nearest neighbour on, is there.
    fn fits(&mut self, context: impl Iterator<Item = char>) -> bool {
        // How many neighbours the current alternative has matched, unless it has failed.
        let mut matched = Some(0);
        for wanted in context {
            matched = match (wanted, matched) {
                (' ', Some(_)) => break,
                (' ', None) => Some(0),
                (_, Some(distance)) if self.has(distance, wanted) => Some(distance + 1),
                _ => None,
            };
        }
        matched.is_some()
    }

    #[inline]
    fn has(&mut self, distance: usize, wanted: char) -> bool {
        if distance == self.count {
            self.read[distance] = self.unread.next().map_or((' ', false), |next| {
                (key(next.c), next.kind() >= CAPITAL && !is_apostrophe(next.c))
            });
            self.count += 1;
        }
        let (key, is_letter) = self.read[distance];
        match wanted {
            '#' => !is_letter,
            '*' => is_letter && !key.is_ascii(),
            _ => key == wanted,
        }
    }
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
