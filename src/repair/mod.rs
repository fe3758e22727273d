//! Repairs mojibake: text that was decoded in the wrong charset, up to three times over.
//!
//! Each line is judged by itself, and where no one plan fits a line, each of its words. A change
//! needs proof, as harming good text is worse than missing bad. A line or word too short for
//! proof follows its neighbour, if it gains from that.
//!
//! ```
//! use u8x::repair::{Step, repair};
//! use u8x::{Policy, Writer};
//!
//! let mut buffer = [0; 64];
//! let mut out = Writer::new(&mut buffer);
//! let steps = repair("Íîâûé çàêàç".as_bytes(), Policy::Strict, &mut out)?;
//! assert_eq!(out.written(), "Новый заказ".as_bytes());
//! assert_eq!(*steps, [Step::Cp1251AsLatin1]);
//! # Ok::<(), u8x::Error>(())
//! ```

mod plan;
mod search;
mod span;
mod step;

pub use step::{Step, Steps};

use crate::validate::validate;
use crate::{Error, Policy, Writer};
use plan::Plan;
use search::{Scope, Search};
use span::{Span, Unit, first_unit};

/// Writes `text` with its wrong decodings undone, and returns which those were.
///
/// Surrogate pairs in CESU-8 are always mended. Other ill-formed bytes follow `policy`.
pub fn repair(text: &[u8], policy: Policy, out: &mut Writer) -> Result<Steps, Error> {
    let mut steps = Steps::default();
    let mut lines = Span { bytes: text, offset: 0, policy }.lines();
    let mut plan_before = None;
    while let Some(line) = lines.next() {
        if line.is_ascii() {
            write(line, &Plan::EMPTY, out, &mut steps)?;
            continue;
        }
        let search = Search::run(line, Scope::Line);
        let plan_after = || {
            let next = lines.clone().find(|line| !line.is_ascii())?;
            Search::run(next, Scope::Line).proved
        };
        let plan = match search.proved {
            None if search.has_hope => (plan_before.filter(|plan| search.gains_from(plan)))
                .or_else(|| plan_after().filter(|plan| search.gains_from(plan))),
            proved => proved,
        };
        match plan {
            Some(plan) => write(line, &plan, out, &mut steps)?,
            None if search.as_is.oddities > 0 => repair_words(line, out, &mut steps)?,
            None => write(line, &Plan::EMPTY, out, &mut steps)?,
        }
        plan_before = plan;
    }
    Ok(steps)
}

/// Repairs a line in which good and damaged text may be mixed.
fn repair_words(line: Span, out: &mut Writer, steps: &mut Steps) -> Result<(), Error> {
    let search = |word| (!Span::is_ascii(word)).then(|| Search::run(word, Scope::Word));
    let Some(mut nearby) = line.words().find_map(|word| search(word)?.proved) else {
        return write(line, &Plan::EMPTY, out, steps);
    };
    for word in line.words() {
        let plan = search(word).and_then(|search| {
            search.proved.or_else(|| search.gains_from(&nearby).then_some(nearby))
        });
        write(word, &plan.unwrap_or(Plan::EMPTY), out, steps)?;
        nearby = plan.unwrap_or(nearby);
    }
    Ok(())
}

/// Writes `span` with `plan` undone. The plan is known to be possible.
fn write(span: Span, plan: &Plan, out: &mut Writer, steps: &mut Steps) -> Result<(), Error> {
    if plan.steps().is_empty() && validate(span.bytes).is_ok() {
        out.push(span.bytes);
        return Ok(());
    }
    let mut undoing = plan.start();
    let mut at = 0;
    while at < span.bytes.len() {
        let (unit, length) = first_unit(&span.bytes[at..]);
        let c = match unit {
            Unit::Char(c) => Some(c),
            Unit::SurrogatePair(c) => {
                steps.merge(&mut [Step::Cesu8].into_iter());
                Some(c)
            }
            Unit::IllFormed(_) if span.policy.replaces() => Some(char::REPLACEMENT_CHARACTER),
            Unit::IllFormed(why) => {
                out.ill_formed(span.policy, &span.bytes[at..at + length], why, span.offset + at)?;
                None
            }
        };
        if let Some(Ok(Some(undone))) = c.map(|c| undoing.push(c)) {
            out.push_char(undone);
        }
        at += length;
    }
    steps.merge(&mut undoing.steps());
    Ok(())
}
