//! A small sample of a column that still stands for all of it.
//!
//! Detecting each value would be slow, and taking the first ones would miss a stranger among the
//! last. So an excerpt is kept only if it is *novel*: rich in pairs of bytes that no kept excerpt
//! has. One language soon runs out of new pairs, and text in another charset is made of them.

use super::shape::copy_without_controls;
use crate::detect::high_bytes;

const CAPACITY: usize = 6144;

/// Each high byte is a class. ASCII has two: letters, and the rest.
const CLASSES: usize = 130;
const NO_LETTER: usize = 128;
const LETTER: usize = 129;
/// The classes of the bytes that start a character of UTF-8.
const LEADS: core::ops::Range<usize> = 0x40..0x80;

const CLASS_OF: [u8; 256] = {
    let mut classes = [NO_LETTER as u8; 256];
    let mut byte = 0;
    while byte < 256 {
        if byte >= 0x80 {
            classes[byte] = byte as u8 - 0x80;
        } else if (byte as u8).is_ascii_alphabetic() {
            classes[byte] = LETTER as u8;
        }
        byte += 1;
    }
    classes
};

/// An excerpt is novel with one new pair to so many high bytes.
const BYTES_TO_A_NEW_PAIR: u32 = 4;

fn pairs(excerpt: &[u8]) -> impl Iterator<Item = usize> {
    let mut before = NO_LETTER;
    excerpt.iter().chain(b" ").map(move |&byte| {
        let class = usize::from(CLASS_OF[usize::from(byte)]);
        core::mem::replace(&mut before, class) * CLASSES + class
    })
}

#[derive(Clone)]
pub(super) struct Sample {
    seen: [u64; (CLASSES * CLASSES).div_ceil(64)],
    /// The [`high_bytes`] that were seen.
    bytes: u128,
    /// The excerpts, a line each.
    text: [u8; CAPACITY],
    len: usize,
}

impl Sample {
    pub fn new() -> Self {
        let mut sample = Self { seen: [0; _], bytes: 0, text: [0; CAPACITY], len: 0 };
        sample.mark(b" aa ");
        sample
    }

    fn mark(&mut self, excerpt: &[u8]) {
        pairs(excerpt).for_each(|pair| self.seen[pair / 64] |= 1 << (pair % 64));
        self.bytes |= high_bytes(excerpt);
    }

    /// Whether `excerpt` is novel. If so, its pairs are no longer new.
    pub fn notice(&mut self, excerpt: &[u8], is_utf8: bool) -> bool {
        // One rare letter may be all that tells two charsets apart.
        let starts_letter = |class: usize| match is_utf8 {
            true => LEADS.contains(&class),
            false => class < NO_LETTER && self.bytes >> class & 1 == 0,
        };
        let (new, has_new_letter) = pairs(excerpt)
            .filter(|pair| self.seen[pair / 64] >> (pair % 64) & 1 == 0)
            .fold((0, false), |(new, has), pair| (new + 1, has || starts_letter(pair / CLASSES)));
        let high = || excerpt.iter().map(|&byte| u32::from(byte >> 7)).sum::<u32>();
        let is_novel = has_new_letter || new > 0 && new * BYTES_TO_A_NEW_PAIR >= high();
        if is_novel {
            self.mark(excerpt);
        }
        is_novel
    }

    /// Returns false if there is no room left.
    pub fn keep(&mut self, excerpt: &[u8]) -> bool {
        let Some(room) = self.text.get_mut(self.len..=self.len + excerpt.len()) else {
            return false;
        };
        copy_without_controls(excerpt, room);
        room[excerpt.len()] = b'\n';
        self.len += room.len();
        true
    }

    pub fn text(&self) -> &[u8] {
        &self.text[..self.len]
    }

    pub fn excerpts(&self) -> impl Iterator<Item = &[u8]> {
        self.text().split(|&byte| byte == b'\n').filter(|excerpt| !excerpt.is_empty())
    }
}
