//! Measures how much a run of characters looks like something that a person wrote.
//!
//! The cost of a text is its improbability in bits, the sum of:
//!
//! - letter pairs, in whichever language fits best. All languages are scored at once, a lane each.
//!   A word may be borrowed from another language, and the language may change, each at a price;
//! - for Russian, whose short words most often read as something else, letter triples too;
//! - the case of each word: lower, Title and CAPS are cheap, mIxEd is not;
//! - fixed costs for signs, and for neighbours that do not belong together.
//!
//! "мир" in CP1251 reads as "ЛХП" in KOI8-R and as "ìèð" in Windows-1252: rare pairs and capitals,
//! or accents that no one language has, against common pairs.

#[rustfmt::skip]
mod table;
mod lanes;
mod scorer;
mod symbol;
mod word;

pub(crate) use lanes::{Half, Lanes};
pub(crate) use scorer::Scorer;
pub(crate) use symbol::{Kind, Symbol};

/// Improbability, in eighths of a bit.
pub(crate) type Cost = u32;

/// One bit of [`Cost`]: half as likely.
pub(crate) const BIT: Cost = 8;

/// The cost of a whole text.
pub(crate) fn cost_of(text: impl IntoIterator<Item = char>) -> Cost {
    let mut scorer = Scorer::new();
    text.into_iter().for_each(|c| scorer.push(c));
    scorer.finish();
    scorer.cost()
}
