//! Finds the plan that makes a span of text read best, and says whether the gain is proof.
//!
//! Every plan that the bytes allow is scored by the detector's model of text. Each step has a
//! price, the bits that it must gain to be believed. Most plans die on their first characters.

use super::plan::{Impossible, Plan};
use super::span::Span;
use super::step::Step;
use crate::charset::Charset;
use crate::detect::model::{ANY_CYRILLIC, KOI8_R_LANGUAGES, MIXED_CASE, Scorer};
use crate::detect::symbol::{BIT, Cost};

/// The steps to try, with their prices. Text is valid UTF-8 under a wrong name only by rare
/// chance, while any Cyrillic text can be read in another Cyrillic charset.
const PRICES: [(Step, Cost); 7] = [
    (Step::Utf8AsLatin1, 5 * BIT),
    (Step::Utf8AsCp1251, 10 * BIT),
    (Step::Utf8AsKoi8R, 10 * BIT),
    (Step::Utf8AsCp866, 12 * BIT),
    (Step::Cp1251AsLatin1, 22 * BIT),
    (Step::Koi8RAsCp1251, 16 * BIT),
    (Step::Cp1251AsKoi8R, 16 * BIT),
];
/// Added for text without one odd pair of characters: "НІ" and "IRMÃ…" are UTF-8 by accident.
/// Latin text has far fewer such accidents, and "à" becomes a harmless-looking "Ã" and a space.
const NOTHING_ODD: Cost = 18 * BIT;
const NOTHING_ODD_IN_LATIN: Cost = 8 * BIT;
/// A swap in text with fewer pairs than this costs a bit more for each that is missing, as a few
/// abbreviations may read better swapped.
const ENOUGH_PAIRS: u32 = 18;
/// What a plan must gain where a neighbour has already proved it.
const PROVED_NEARBY: Cost = 3 * BIT;
/// Characters beyond these are checked but not scored.
const MOST_SCORED: usize = 1 << 14;

/// How a span reads under one plan.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    cost: Cost,
    pairs: u32,
    cyrillic_pairs: u32,
    pub oddities: u32,
}

impl Score {
    /// The cost beyond that of everyday prose.
    fn awkwardness(&self) -> Cost {
        self.cost.saturating_sub(self.pairs * 17 * BIT / 4 + 4 * BIT)
    }

    /// No other reading can be much better.
    fn is_fluent(&self) -> bool {
        self.oddities == 0 && self.awkwardness() == 0
    }

    /// The extra price of a swap. It turns the case of each letter round, which mends "рТЙЧЕФ",
    /// but the odd case of words as short as "дБ" and "СПбГУ" is no evidence.
    fn doubt_in_swap(&self) -> Cost {
        if self.oddities > 0 && self.cyrillic_pairs > 3 * self.oddities {
            return 0;
        }
        ENOUGH_PAIRS.saturating_sub(self.pairs) * BIT + self.oddities * MIXED_CASE
    }

    /// Good enough to be the result of a step that any bytes would allow. Greek read as Latin-1
    /// gains from being turned into Cyrillic, but does not pass this; nor do scattered accents.
    fn is_readable(&self) -> bool {
        let has_words = 4 * self.cyrillic_pairs >= self.pairs;
        has_words && self.awkwardness() <= self.pairs * 5 * BIT / 4 + 8 * BIT
    }
}

fn check(span: Span, plan: &Plan, mut each: impl FnMut(char)) -> Result<(), Impossible> {
    let mut undoing = plan.start();
    for c in span.chars() {
        undoing.push(c)?.map(&mut each);
    }
    if undoing.is_complete() { Ok(()) } else { Err(Impossible) }
}

fn score(span: Span, plan: &Plan) -> Option<Score> {
    let has_swap = plan.steps().iter().any(|&step| is_swap(step));
    let mut scorer = Scorer::new(if has_swap { KOI8_R_LANGUAGES } else { ANY_CYRILLIC });
    let mut room = MOST_SCORED;
    let scored = check(span, plan, |c| {
        if room > 0 {
            room -= usize::from(!c.is_ascii());
            scorer.push(c);
        }
    });
    scored.ok()?;
    scorer.push_edge();
    Some(Score {
        cost: scorer.cost(),
        pairs: scorer.pairs(),
        cyrillic_pairs: scorer.cyrillic_pairs(),
        oddities: scorer.oddities(),
    })
}

/// Whether the span mostly lists characters in order: "àáâãäå" is no damaged "абвгде".
fn is_alphabet(span: Span) -> bool {
    let (mut previous, mut count, mut in_order) = (0, 0, 0);
    for code in span.chars().filter(|c| !c.is_ascii()).map(u32::from) {
        count += 1usize;
        in_order += usize::from(code == previous + 1);
        previous = code;
    }
    in_order >= 3 && 4 * in_order >= 3 * (count - 1)
}

fn reveals_utf8(step: Step) -> bool {
    step.charsets().0 == Charset::Utf8
}

/// Whether `step` only swaps one Cyrillic letter for another.
fn is_swap(step: Step) -> bool {
    matches!(step, Step::Koi8RAsCp1251 | Step::Cp1251AsKoi8R)
}

/// What the span is to its line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Line,
    /// One word of a line that has no plan as a whole. A good text has too many words for none to
    /// gain from a swap by chance, so swaps are not tried.
    Word,
}

/// The search for one span's plan.
pub(super) struct Search<'a> {
    span: Span<'a>,
    pub as_is: Score,
    /// The cost to beat, prices included.
    best_cost: Cost,
    /// The plan that proves itself on this span alone.
    pub proved: Option<Plan>,
    /// Some plan gains, if too little for proof.
    pub has_hope: bool,
}

impl<'a> Search<'a> {
    #[inline(never)]
    pub(super) fn run(span: Span<'a>, scope: Scope) -> Self {
        let as_is = score(span, &Plan::EMPTY).unwrap_or_default();
        let mut search = Self { span, as_is, best_cost: as_is.cost, proved: None, has_hope: false };
        if !as_is.is_fluent() && !is_alphabet(span) {
            search.extend(Plan::EMPTY, as_is, 0, scope);
        }
        search
    }

    /// Tries each step after `plan`, which costs `paid` and leaves the text reading as `so_far`.
    fn extend(&mut self, plan: Plan, so_far: Score, paid: Cost, scope: Scope) {
        let last = plan.steps().last().copied();
        for (step, price) in PRICES {
            let takes_back = last.is_some_and(|last| is_swap(last) && last != step);
            if is_swap(step) && (takes_back || scope == Scope::Word && last.is_none()) {
                continue;
            }
            let doubt = match step {
                _ if is_swap(step) => so_far.doubt_in_swap(),
                _ if so_far.oddities > 0 => 0,
                Step::Cp1251AsLatin1 => 0,
                Step::Utf8AsLatin1 => NOTHING_ODD_IN_LATIN,
                _ => NOTHING_ODD,
            };
            // Whoever made a mistake once is apt to make it again.
            let paid =
                paid + doubt + if last == Some(step) && !is_swap(step) { price / 2 } else { price };
            let Some(longer) = plan.then(step) else { return };
            if last.is_some() && paid >= self.best_cost {
                continue;
            }
            let Some(score) = score(self.span, &longer) else { continue };
            if reveals_utf8(step) || score.is_readable() {
                self.has_hope |= score.cost + PROVED_NEARBY < self.as_is.cost;
                // Swapping one awkward text for another proves less than its gain.
                let is_doubtful = is_swap(step) && self.as_is.oddities == 0;
                let cost = score.cost + paid + if is_doubtful { score.awkwardness() } else { 0 };
                if cost < self.best_cost {
                    (self.best_cost, self.proved) = (cost, Some(longer));
                }
            }
            if !score.is_fluent() {
                self.extend(longer, score, paid, scope);
            }
        }
    }

    /// Whether the span gains from `plan`, which a neighbour has proved.
    pub(super) fn gains_from(&self, plan: &Plan) -> bool {
        score(self.span, plan).is_some_and(|score| score.cost + PROVED_NEARBY < self.as_is.cost)
    }
}
