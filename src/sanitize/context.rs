//! The second step: an invisible character stays only where it serves a purpose.
//!
//! Each is judged by the text as it will stand in the output, so that a second pass agrees with
//! the first. Three things keep NFC and the cap on marks, which come later, from changing a verdict:
//!
//! - Neighbours are looked at decomposed, and no rule depends on the order of marks.
//! - A rule relies on a mark only while its base is within the cap, so that the mark will stay.
//! - Looking ahead passes over all invisible characters, whether they will stay or not.

use super::bidi::Balance;
use super::class::{
    CURSIVE, Class, INDIC, JAMO_LEAD, JAMO_TAIL, JAMO_VOWEL, PICTOGRAPH, Purpose, Role, UNSPACED,
    VIRAMA,
};
use super::filter::Filtered;
use super::{MAX_MARKS, Options};
use crate::normalize::{Form, decompose_char};
use core::ops::{Range, RangeInclusive};

/// The base of every emoji tag sequence (UTS #51, annex C).
const BLACK_FLAG: char = '\u{1F3F4}';
const CANCEL_TAG: char = '\u{E007F}';
/// A tag character is an ASCII character plus this.
const TAG_OFFSET: u32 = 0xE0000;
/// The length of a subdivision code, such as `gbwls` (UTS #35).
const SUBDIVISION_LENGTHS: RangeInclusive<u8> = 3..=7;
/// ZWJ, ZWNJ, ZWJ asks for Arabic letters that join without a ligature. Nothing needs more.
const MAX_CURSIVE_JOINERS: u8 = 3;

/// Calls `keep` with each character of `text[segment]` that stays, decomposed.
#[inline]
pub(super) fn for_each_kept(
    text: &[u8],
    segment: Range<usize>,
    options: Options,
    balance: &mut Balance,
    mut keep: impl FnMut(char, Class),
) {
    let mut context = Context {
        chars: Filtered { rest: &text[segment.start..], options },
        base: Base::new(' ', Class::EDGE),
        gap: Gap::after(Class::EDGE),
    };
    while let at = text.len() - context.chars.rest.len()
        && at < segment.end
    {
        let Some((c, class)) = context.chars.step() else { continue };
        let stays = match class.role {
            Role::Contextual(purpose) => context.keeps(c, purpose),
            Role::Hint => true,
            Role::Bidi => balance.keeps(text, at),
            _ => {
                decompose_char(c, Form::Nfd, |part| keep(part, context.pass_solid(part)));
                continue;
            }
        };
        if stays {
            context.gap.last = class;
            // Past a bidi control, nothing has a purpose until the next base.
            if class.role == Role::Bidi {
                context.base.marks = MAX_MARKS + 1;
            }
            keep(c, class);
        }
    }
}

/// What surrounds the character being judged.
struct Context<'a> {
    /// Those after it, which run on past the segment.
    chars: Filtered<'a>,
    base: Base,
    gap: Gap,
}

/// The last base, and the marks on it so far.
struct Base {
    c: char,
    class: Class,
    marks: usize,
    has_virama: bool,
    /// Whether any mark is visible, which the variation selector in an emoji sequence is not.
    is_marked: bool,
}

/// The invisible characters since the last solid one.
struct Gap {
    /// The last character kept, solid or not.
    last: Class,
    /// The solid character that ends the gap. Remembering it keeps a long gap linear.
    next: Option<Class>,
    joiners: u8,
    last_joiner: Option<Purpose>,
    has_word_boundary: bool,
    has_script_format: bool,
    has_grapheme_joiner: bool,
    /// How many more tags belong to a flag. `None` before the first tag.
    tags_left: Option<u8>,
}

impl Base {
    fn new(c: char, class: Class) -> Self {
        Self { c, class, marks: 0, has_virama: false, is_marked: false }
    }
}

impl Gap {
    fn after(last: Class) -> Self {
        Self {
            last,
            next: None,
            joiners: 0,
            last_joiner: None,
            has_word_boundary: false,
            has_script_format: false,
            has_grapheme_joiner: false,
            tags_left: None,
        }
    }
}

impl Context<'_> {
    /// Notes one part of a solid character's decomposition, and returns its class.
    fn pass_solid(&mut self, c: char) -> Class {
        let class = solid_class(c);
        if class.role == Role::Mark {
            self.base.marks += 1;
            self.base.is_marked = true;
            self.base.has_virama |= class.has(VIRAMA);
        } else {
            self.base = Base::new(c, class);
        }
        self.gap = Gap::after(class);
        class
    }

    /// The class of the next solid character, or of its first part if it decomposes.
    fn next_solid(&mut self) -> Class {
        *self.gap.next.get_or_insert_with(|| {
            let mut first = None;
            if let Some((c, _)) = self.chars.clone().find(|(_, class)| class.is_solid()) {
                decompose_char(c, Form::Nfd, |part| first = first.or(Some(part)));
            }
            first.map_or(Class::EDGE, solid_class)
        })
    }

    /// Decides on the invisible character `c`, and notes it if it stays.
    fn keeps(&mut self, c: char, purpose: Purpose) -> bool {
        if self.base.marks > MAX_MARKS {
            return false;
        }
        let (base, last, next) = (self.base.class, self.gap.last, self.next_solid());
        match purpose {
            Purpose::Joiner | Purpose::NonJoiner => {
                let stays = self.joiner_serves(purpose, next);
                if stays {
                    self.gap.joiners += 1;
                    self.gap.last_joiner = Some(purpose);
                }
                stays
            }
            Purpose::GraphemeJoiner => {
                let serves = base.role == Role::Base
                    && next.combining_class != 0
                    && self.base.marks + 2 <= MAX_MARKS;
                let stays = once(&mut self.gap.has_grapheme_joiner, serves);
                self.base.marks += usize::from(stays);
                stays
            }
            Purpose::WordBoundary => {
                let serves = base.role == Role::Base
                    && next.role == Role::Base
                    && (base.has(UNSPACED) || next.has(UNSPACED));
                once(&mut self.gap.has_word_boundary, serves)
            }
            Purpose::Selector(traits) => {
                let stays = last.has(traits) && self.base.marks < MAX_MARKS;
                self.base.marks += usize::from(stays);
                stays
            }
            Purpose::ScriptFormat(script) => {
                once(&mut self.gap.has_script_format, base.has(script))
            }
            Purpose::Tag => {
                let tags = self.gap.tags_left.unwrap_or_else(|| self.flag_length(c));
                self.gap.tags_left = Some(tags.saturating_sub(1));
                tags > 0
            }
            Purpose::LeadFiller => {
                last.is_solid() && !last.has(JAMO_LEAD) && next.has(JAMO_VOWEL | JAMO_TAIL)
            }
            Purpose::VowelFiller => match last.role {
                Role::Contextual(Purpose::LeadFiller) => next.has(JAMO_TAIL),
                _ => last.has(JAMO_LEAD),
            },
        }
    }

    fn joiner_serves(&self, joiner: Purpose, next: Class) -> bool {
        let Self { base, gap, .. } = self;
        let in_cursive = match joiner {
            Purpose::Joiner => base.class.has(CURSIVE) || next.has(CURSIVE),
            _ => base.class.has(CURSIVE) && next.has(CURSIVE),
        };
        if in_cursive {
            return gap.joiners < MAX_CURSIVE_JOINERS && gap.last_joiner != Some(joiner);
        }
        let before_mark = next.role == Role::Mark && base.marks < MAX_MARKS;
        let in_indic = base.class.has(INDIC) && (base.has_virama || before_mark || next.has(INDIC));
        let in_emoji = joiner == Purpose::Joiner
            && base.class.has(PICTOGRAPH)
            && !base.is_marked
            && next.has(PICTOGRAPH);
        gap.joiners == 0 && (in_indic || in_emoji)
    }

    /// How many tags, from `first` to the cancel tag, spell the flag of a subdivision. Else 0.
    fn flag_length(&self, first: char) -> u8 {
        if self.base.c != BLACK_FLAG || self.gap.last.role != Role::Base {
            return 0;
        }
        let tags = core::iter::once(first).chain(self.chars.clone().map(|(c, _)| c));
        for (length, tag) in (0..=*SUBDIVISION_LENGTHS.end()).zip(tags) {
            if tag == CANCEL_TAG && SUBDIVISION_LENGTHS.contains(&length) {
                return length + 1;
            }
            let ascii = u8::try_from(u32::from(tag).wrapping_sub(TAG_OFFSET));
            if !matches!(ascii, Ok(b'a'..=b'z' | b'0'..=b'9')) {
                break;
            }
        }
        0
    }
}

/// The class of a character that has passed the filter as solid, private use included.
fn solid_class(c: char) -> Class {
    let class = Class::of(c);
    if class.is_solid() { class } else { Class { role: Role::Base, ..class } }
}

/// True the first time that it `serves`.
fn once(seen: &mut bool, serves: bool) -> bool {
    serves && !core::mem::replace(seen, true)
}
