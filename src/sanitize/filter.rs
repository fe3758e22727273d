//! The first step: replacements and removals that need no context.

use super::Options;
use super::class::{Class, Role, UNSTABLE};
use crate::normalize::{Form, decompose_char};
use crate::utf8::decode;

const LAST_BMP: char = '\u{FFFF}';

/// The characters of a text that pass the first step, as they leave it.
#[derive(Clone)]
pub(super) struct Filtered<'a> {
    pub(super) rest: &'a [u8],
    pub(super) options: Options,
}

impl Filtered<'_> {
    /// Reads one character, which must be there. Nothing if it is removed.
    #[inline(never)]
    pub(super) fn step(&mut self) -> Option<(char, Class)> {
        let unit = decode(self.rest);
        self.rest = &self.rest[unit.len..];
        filter(unit.value.ok(), self.options)
    }
}

impl Iterator for Filtered<'_> {
    type Item = (char, Class);

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            if let Some(passed) = self.step() {
                return Some(passed);
            }
        }
        None
    }
}

/// What a character, or an ill-formed subpart (`None`), becomes. Nothing if it is removed.
#[inline(always)]
pub(super) fn filter(c: Option<char>, options: Options) -> Option<(char, Class)> {
    match c.map(|c| (c, Class::of(c))) {
        Some((c, class)) if class.is_solid() && !options.bmp_only => Some((c, class)),
        _ => filter_rare(c, options),
    }
}

#[inline(never)]
fn filter_rare(c: Option<char>, options: Options) -> Option<(char, Class)> {
    let instead = |c| Some((c, Class::of(c)));
    let Some(c) = c else {
        return instead(char::REPLACEMENT_CHARACTER).filter(|_| !options.policy.joins_neighbours());
    };
    let mut class = Class::of(c);
    match class.role {
        Role::Forbidden => return None,
        Role::PrivateUse if !options.allow_private_use => return None,
        Role::Unassigned if !options.allow_unassigned => return None,
        Role::Hint | Role::Bidi if options.name => return None,
        Role::OddNewline => return instead('\n'),
        Role::PrivateUse | Role::Unassigned => class.role = Role::Base,
        _ => {}
    }
    if options.bmp_only && leaves_bmp(c, class) {
        // A tag or a selector was invisible, and must not turn into something visible.
        return instead(char::REPLACEMENT_CHARACTER).filter(|_| class.is_solid());
    }
    Some((c, class))
}

/// Whether `c` is above U+FFFF, or will be after NFC, as a few compatibility ideographs are.
fn leaves_bmp(c: char, class: Class) -> bool {
    let mut highest = c;
    if class.has(UNSTABLE) {
        decompose_char(c, Form::Nfd, |part| highest = highest.max(part));
    }
    highest > LAST_BMP
}
