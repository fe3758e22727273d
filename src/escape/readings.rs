//! Every way in which the source so far can be read.
//!
//! A sign with two meanings splits a reading in two. Nearly always one of them soon breaks the
//! grammar, or they come to the same state. The output follows the likeliest, and is good if no
//! reading that lasts would have spelt a character differently.

use super::lexer::Lexer;
use crate::{Error, ErrorKind};

const MAX_READINGS: usize = 8;

struct Reading {
    lexer: Lexer,
    /// The offset of the first character that is spelt wrongly if this reading is the true one.
    objection: Option<usize>,
}

pub(super) struct Readings {
    /// The first `count` are alive, likeliest first.
    all: [Reading; MAX_READINGS],
    count: usize,
    /// Whether a reading found no room, so that nothing is sure any more.
    has_lost_one: bool,
}

impl Readings {
    pub fn new() -> Self {
        let all = core::array::from_fn(|_| Reading { lexer: Lexer::new(), objection: None });
        Self { all, count: 1, has_lost_one: false }
    }

    /// Splits the readings in which the sign before `next` has two meanings.
    pub fn look_at(&mut self, next: u8) {
        for index in 0..self.count {
            let Reading { lexer, objection } = &mut self.all[index];
            if lexer.must_choose(next)
                && let Some(lexer) = lexer.choose()
            {
                let other = Reading { lexer, objection: *objection };
                self.has_lost_one |= self.count == MAX_READINGS;
                if let Some(slot) = self.all.get_mut(self.count) {
                    *slot = other;
                    self.count += 1;
                }
            }
        }
    }

    /// The likeliest answer to a question that decides how the character at `offset` is spelt.
    pub fn ask(&mut self, question: fn(&Lexer) -> bool, offset: usize) -> Result<bool, Error> {
        if self.has_lost_one {
            return Err(ErrorKind::Ambiguous.at(offset));
        }
        let answer = question(&self.all[0].lexer);
        for reading in &mut self.all[1..self.count] {
            if question(&reading.lexer) != answer {
                reading.objection.get_or_insert(offset);
            }
        }
        Ok(answer)
    }

    /// Takes the character at `offset`, after [`Self::look_at`].
    pub fn feed(&mut self, byte: u8, offset: usize) -> Result<(), Error> {
        let mut broken = [false; MAX_READINGS];
        for (reading, is_broken) in self.all[..self.count].iter_mut().zip(&mut broken) {
            reading.lexer.feed(byte).ok_or(ErrorKind::TooDeep.at(offset))?;
            *is_broken = reading.lexer.take_fault();
        }
        if self.count > 1 {
            self.weed(broken);
        }
        Ok(())
    }

    /// Fails if a reading that reaches the end objects to the output.
    pub fn finish(mut self) -> Result<(), Error> {
        self.weed(self.all.each_ref().map(|reading| !reading.lexer.is_complete()));
        let objections = self.all[..self.count].iter().filter_map(|reading| reading.objection);
        objections.min().map_or(Ok(()), |offset| Err(ErrorKind::Ambiguous.at(offset)))
    }

    /// Joins equal readings and ends the broken ones. If all are broken, the fault is the script's.
    fn weed(&mut self, broken: [bool; MAX_READINGS]) {
        let is_any_sound = broken[..self.count].contains(&false);
        let mut kept = 0;
        for index in (0..self.count).filter(|&index| !(broken[index] && is_any_sound)) {
            match (0..kept).find(|&earlier| self.all[earlier].lexer == self.all[index].lexer) {
                Some(twin) => {
                    self.all[twin].objection =
                        self.all[twin].objection.or(self.all[index].objection)
                }
                None => {
                    if kept != index {
                        self.all.swap(kept, index);
                    }
                    kept += 1;
                }
            }
        }
        self.count = kept;
    }
}
