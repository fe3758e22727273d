//! Spelling one letter among its neighbours: by the scheme or the general table, and in which case.

use super::kind::{CAPITAL, FRACTION, NUMBER, SMALL, SYLLABLE};
use super::letter::{Letter, Reader};
use super::rules::{Rules, is_apostrophe};
use crate::normalize::{Form, decompose_char};

/// How far a capital that stands alone looks, each way, to learn whether the text is in capitals.
pub(super) const NEARBY: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) rules: &'static Rules,
    /// How many neighbours each way a capital may look at, if those beside it have no case.
    pub(super) reach: usize,
}

impl Speller<'_> {
    /// Gives each byte of the spelling to `write`, and returns whether there is one.
    #[inline]
    pub(super) fn spell(&self, letter: Letter, mut write: impl FnMut(u8)) -> bool {
        let has_rules = !self.rules.letters.is_empty() && !letter.is_transparent();
        let own = if has_rules { self.rules.spelling(letter, self.reader) } else { None };
        let Some(spelling) = own.map(str::as_bytes).or(letter.general_spelling()) else {
            return false;
        };
        match letter.kind() {
            CAPITAL => {
                let capitals =
                    if spelling.len() > 1 && self.shouts(letter) { spelling.len() } else { 1 };
                write_with_capitals(spelling, capitals, &mut write);
            }
            SYLLABLE => spell_syllable(letter.c, &mut write),
            kind => {
                // `1½` is not `11/2`.
                if kind == FRACTION && self.kind_behind(letter) == Some(NUMBER) {
                    write(b' ');
                }
                spelling.iter().copied().for_each(write);
            }
        }
        true
    }

    fn kind_behind(&self, letter: Letter) -> Option<u8> {
        self.reader.behind(letter).next().map(|previous| previous.kind())
    }

    /// The case of the nearest neighbour. In `СІМ'Я` that is across the apostrophe.
    fn case_beside(&self, mut neighbours: impl Iterator<Item = Letter>) -> Option<u8> {
        let nearest = match neighbours.next()? {
            apostrophe if is_apostrophe(apostrophe.c) && self.reach > 0 => neighbours.next()?,
            other => other,
        };
        Some(nearest.kind()).filter(|kind| matches!(*kind, CAPITAL | SMALL))
    }

    /// Whether the whole spelling of a capital is in capitals: `SHCHUKA`, but `Shchuka`.
    #[inline(never)]
    fn shouts(&self, letter: Letter) -> bool {
        let (ahead, behind) = (|| self.reader.ahead(letter), || self.reader.behind(letter));
        match self.case_beside(ahead()).or_else(|| self.case_beside(behind())) {
            Some(kind) => kind == CAPITAL,
            None if self.rules.shouts_alone => true,
            None => {
                let sides = [tone(ahead().take(self.reach)), tone(behind().take(self.reach))];
                sides.contains(&Some(CAPITAL)) && !sides.contains(&Some(SMALL))
            }
        }
    }
}

/// [`SMALL`] for a small letter, [`CAPITAL`] for two capitals in a row: whichever comes first.
/// One capital says nothing, since it may be an initial.
fn tone(letters: impl Iterator<Item = Letter>) -> Option<u8> {
    let (mut kinds, mut previous) = (letters.map(|letter| letter.kind()), None);
    kinds.find(|&kind| kind == SMALL || (previous.replace(kind), kind) == (Some(CAPITAL), CAPITAL))
}

fn write_with_capitals(spelling: &[u8], capitals: usize, write: &mut impl FnMut(u8)) {
    for (index, &byte) in spelling.iter().enumerate() {
        write(if index < capitals { byte.to_ascii_uppercase() } else { byte });
    }
}

/// A Hangul syllable starts with a capital, as a Chinese one does.
#[inline(never)]
fn spell_syllable(c: char, write: &mut impl FnMut(u8)) {
    let mut capitals = 1;
    decompose_char(c, Form::Nfd, |jamo| {
        let spelling = Letter::new(jamo, 0, 0).general_spelling().unwrap_or_default();
        write_with_capitals(spelling, capitals, write);
        capitals = capitals.saturating_sub(spelling.len());
    });
}
