//! Which bidi embeddings and isolates are balanced within their line (UAX #9, X1 to X8).
//!
//! A closer is judged by what came before it, an opener by looking ahead for its closer. One look
//! settles the next 128 openers and ends when they are all closed, so a byte is read again at most
//! once per level of nesting, and in practice once.

use super::MAX_BIDI_DEPTH;
use core::ops::Range;

/// The length in UTF-8 of every control that opens or closes.
const CONTROL_LEN: usize = 3;
const CONTROL_LEAD: u8 = 0xE2;
/// How many openers one look ahead settles.
const WINDOW: u32 = u128::BITS;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Embed,
    PopEmbedding,
    Isolate,
    PopIsolate,
    LineEnd,
}

/// The tokens of `text[range]`, each with its offset. A lead byte always starts a character, so
/// these patterns cannot match inside another one, or inside an ill-formed subpart.
fn tokens(text: &[u8], range: Range<usize>) -> impl Iterator<Item = (usize, Token)> {
    range.filter_map(|at| {
        let token = match text[at..] {
            // LF, VT, FF, CR; NEL; the line and paragraph separators.
            [b'\n'..=b'\r', ..] | [0xC2, 0x85, ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..] => {
                Token::LineEnd
            }
            // LRE, RLE; PDF.
            [0xE2, 0x80, 0xAA | 0xAB, ..] => Token::Embed,
            [0xE2, 0x80, 0xAC, ..] => Token::PopEmbedding,
            // LRI, RLI, FSI; PDI.
            [0xE2, 0x81, 0xA6..=0xA8, ..] => Token::Isolate,
            [0xE2, 0x81, 0xA9, ..] => Token::PopIsolate,
            _ => return None,
        };
        Some((at, token))
    })
}

/// What a token did to the nesting.
enum Effect {
    /// Opened this level, counted from 0.
    Opened(usize),
    /// Closed this level. Any deeper ones are left unbalanced.
    Closed(usize),
    Nothing,
}

/// The open embeddings and isolates of a line.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    /// A bit for each open level that is an isolate.
    isolates: u128,
    /// Openers past the greatest depth, whose closers must not close anything else.
    excess_isolates: usize,
    excess_embeddings: usize,
}

impl Nesting {
    fn apply(&mut self, token: Token) -> Effect {
        let is_full = self.depth == MAX_BIDI_DEPTH;
        match token {
            Token::LineEnd => *self = Self::default(),
            Token::Isolate if is_full => self.excess_isolates += 1,
            Token::PopIsolate if self.excess_isolates > 0 => self.excess_isolates -= 1,
            Token::Embed | Token::PopEmbedding if self.excess_isolates > 0 => {}
            Token::Embed if is_full => self.excess_embeddings += 1,
            Token::PopEmbedding if self.excess_embeddings > 0 => self.excess_embeddings -= 1,
            Token::Embed | Token::Isolate => {
                self.isolates |= u128::from(token == Token::Isolate) << self.depth;
                self.depth += 1;
                return Effect::Opened(self.depth - 1);
            }
            Token::PopIsolate => {
                if let Some(level) = self.isolates.checked_ilog2() {
                    return self.close(level as usize);
                }
            }
            Token::PopEmbedding => {
                if self.depth > 0 && self.isolates >> (self.depth - 1) == 0 {
                    return self.close(self.depth - 1);
                }
            }
        }
        Effect::Nothing
    }

    fn close(&mut self, level: usize) -> Effect {
        self.depth = level;
        self.isolates &= !(1 << level);
        self.excess_embeddings = 0;
        Effect::Closed(level)
    }
}

/// Judges the controls of one text, in order.
#[derive(Default)]
pub(super) struct Balance {
    nesting: Nesting,
    /// The end of the last control judged.
    seen: usize,
    /// A bit for each of the next `settled` openers, set if it will be closed.
    verdicts: u128,
    settled: u32,
}

impl Balance {
    /// Whether the control at `at` has a partner. Must be asked of every control in turn.
    pub(super) fn keeps(&mut self, text: &[u8], at: usize) -> bool {
        // With nothing open, the line ends since the last control do not matter.
        let from = if self.nesting.depth == 0 { at } else { self.seen };
        self.seen = at + CONTROL_LEN;
        let mut effect = Effect::Nothing;
        for (_, token) in tokens(text, from..at + 1) {
            effect = self.nesting.apply(token);
        }
        match effect {
            Effect::Nothing => false,
            Effect::Closed(_) => true,
            Effect::Opened(level) => {
                if self.settled == 0 {
                    self.look_ahead(text, level);
                }
                let is_closed = self.verdicts & 1 == 1;
                self.verdicts >>= 1;
                self.settled -= 1;
                is_closed
            }
        }
    }

    /// Settles the opener just read, which is at `first_level`, and those nested in it.
    fn look_ahead(&mut self, text: &[u8], first_level: usize) {
        let mut nesting = self.nesting;
        // The place in the window of the opener at each level.
        let mut places = [None; MAX_BIDI_DEPTH];
        places[first_level] = Some(0_u8);
        (self.verdicts, self.settled) = (0, 1);
        for (_, token) in tokens(text, self.seen..text.len()) {
            match nesting.apply(token) {
                Effect::Opened(level) => {
                    places[level] = (self.settled < WINDOW).then_some(self.settled as u8);
                    self.settled = WINDOW.min(self.settled + 1);
                }
                Effect::Closed(level) => {
                    self.verdicts |= places[level].map_or(0, |place| 1 << place)
                }
                Effect::Nothing => {}
            }
            if nesting.depth <= first_level {
                break;
            }
        }
    }
}

/// Calls `visit` with each stretch of `text` in which nothing is open, in order. Each but the
/// first starts with the closer or line end that makes it so.
pub(super) fn for_each_level_stretch(text: &[u8], mut visit: impl FnMut(Range<usize>)) {
    let mut start = 0;
    for lead in memchr::memchr_iter(CONTROL_LEAD, text) {
        let token = tokens(text, lead..lead + 1).next();
        if lead < start || !matches!(token, Some((_, Token::Embed | Token::Isolate))) {
            continue;
        }
        visit(start..lead);
        let mut nesting = Nesting::default();
        let closer = tokens(text, lead..text.len()).find(|&(_, token)| {
            nesting.apply(token);
            nesting.depth == 0
        });
        let Some((at, _)) = closer else { return };
        start = at;
    }
    visit(start..text.len());
}
