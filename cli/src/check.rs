//! `u8x check`: the first fault of each line that is not UTF-8, a declaration that UTF-8 text
//! contradicts, and with `--mojibake` the lines that `u8x repair` would change.

use std::iter;
use std::path::Path;

use u8x::Policy;
use u8x::charset::Charset;
use u8x::detect::lines;
use u8x::repair::repair;
use u8x::validate::validate;

use crate::arguments::Check;
use crate::blocks::{Block, Blocks};
use crate::content::{Content, without_mark};
use crate::convert::Declared;
use crate::excerpt::excerpt;
use crate::finding::{Failure, Finding, Place};
use crate::git::{self, Blobs};
use crate::input::Input;
use crate::position::lines_of;
use crate::report::Report;
use crate::tree::{self, Fate};
use crate::walk::{self, Listing, Origin, Selection, Source};

pub fn run(arguments: &Check, report: &mut Report) -> Result<(), Failure> {
    if arguments.staged {
        return check_staged(arguments, report);
    }
    let listing = walk::list(&arguments.sources, report)?;
    tree::in_parallel(&listing, arguments.sources.threads(), report, |source, report| {
        check(Input::open(source, report)?, arguments, report)
    })
}

fn check_staged(arguments: &Check, report: &mut Report) -> Result<(), Failure> {
    let selection = Selection::new(&arguments.sources)?;
    let staged = git::staged(&arguments.sources.paths)?.into_iter();
    let source = |(path, blob)| (Source { path, origin: Origin::Tree, is_file: false }, blob);
    let (sources, names): (_, Vec<_>) =
        staged.filter(|(path, _)| selection.takes_file(path)).map(source).unzip();
    let (mut blobs, mut names) = (Blobs::new()?, names.into_iter());
    tree::in_order(&Listing { sources, ..Listing::default() }, report, |source, report| {
        let blob = blobs.open(&names.next().unwrap_or_default())?;
        check(Input::of(source, blob)?, arguments, report)
    })
}

fn check(mut input: Input, arguments: &Check, report: &mut Report) -> Result<Fate, Failure> {
    let Source { path, origin, .. } = input.source;
    if let Some(objection) = input.content.objection() {
        return Err(objection.into());
    }
    // A commit hook names pictures too.
    if input.content == Content::Binary && *origin != Origin::StandardInput {
        return Err(Failure::BINARY);
    }
    let is_marked = input.has_utf8_mark();
    let mut blocks = Blocks::new(&mut input);
    // A line may be longer than a block.
    let mut last_line = None;
    let mut declared = Declarations::default();
    while let Some(block) = blocks.next()? {
        let mut others: Vec<_> = declared.contradicted(block, path).into_iter().collect();
        if arguments.mojibake {
            others.extend(mojibake(block));
            others.sort_by_key(|finding| finding.place.line);
        }
        for mut finding in by_line(faults(block), others.into_iter()) {
            if last_line == finding.place.line {
                continue;
            }
            last_line = finding.place.line;
            // Editors do not count the mark as a column.
            if let (true, Some(1), Some(column)) = (is_marked, last_line, &mut finding.place.column)
            {
                *column -= 1;
            }
            report.finding(path, &finding)?;
            if arguments.first {
                return Ok(Fate::Findings);
            }
        }
    }
    Ok(Fate::Fine)
}

/// Merges two sequences that are in the order of their lines.
fn by_line(
    left: impl Iterator<Item = Finding>,
    right: impl Iterator<Item = Finding>,
) -> impl Iterator<Item = Finding> {
    let (mut left, mut right) = (left.peekable(), right.peekable());
    iter::from_fn(move || {
        let line = left.peek().map(|finding| finding.place.line);
        right
            .next_if(|other| line.is_none_or(|line| other.place.line < line))
            .or_else(|| left.next())
    })
}

/// The first fault of each line of `block`.
fn faults(block: Block<'_>) -> impl Iterator<Item = Finding> {
    let (text, mut cursor) = (block.bytes, block.cursor());
    let (mut from, mut guesses) = (0, None);
    iter::from_fn(move || {
        let error = validate(&text[from..]).err()?;
        let at = from + error.offset;
        let rest = &text[at..];
        from = at + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let finding = Finding::of_error(cursor.move_to(at).into(), error.kind, rest);
        let guesses = guesses.get_or_insert_with(|| lines(text, &[]));
        Some(match guesses.find(|line| line.offset + line.bytes.len() > at) {
            Some(line) => finding.with_guess(line.bytes, line.guess),
            None => finding,
        })
    })
}

/// What a source has declared, until its text beyond ASCII shows whether that is so.
#[derive(Default)]
struct Declarations {
    misreading: Option<Declared>,
    /// Whether the first such text was valid.
    is_utf8: Option<bool>,
}

impl Declarations {
    fn contradicted(&mut self, block: Block, path: &Path) -> Option<Finding> {
        if self.is_utf8.is_none() && !without_mark(block.bytes).is_ascii() {
            self.is_utf8 = Some(validate(block.bytes).is_ok());
        }
        if self.is_utf8 == Some(false) || self.is_utf8.is_none() && block.is_last {
            return None;
        }
        let found = Declared::all_in(block, path).into_iter().find(Declared::misreads_utf8);
        self.misreading = self.misreading.take().or(found);
        self.is_utf8.and_then(|_| self.misreading.take()).map(|declared| declared.but("is UTF-8"))
    }
}

/// The lines of `block` that repair changes.
fn mojibake(block: Block) -> Vec<Finding> {
    let repair_all = |text: &[u8]| {
        let mut names = Vec::new();
        let repaired = u8x::collect(2 * text.len(), |out| {
            names = repair(text, Policy::Keep, out)?.iter().map(|step| step.name()).collect();
            Ok(())
        });
        (repaired.unwrap_or_else(|_| text.into()), names)
    };
    let (repaired, all_steps) = repair_all(block.bytes);
    let (mut cursor, mut offset, mut findings) = (block.cursor(), 0, Vec::new());
    for (old, new) in lines_of(block.bytes).zip(lines_of(&repaired)) {
        if old != new {
            let same = iter::zip(old, new).take_while(|(old, new)| old == new).count();
            let position = cursor.move_to(offset + u8x::utf8::char_start(old, same));
            // A short line is repaired only for its neighbours' sake.
            let (_, own_steps) = repair_all(old);
            let steps = if own_steps.is_empty() { &all_steps } else { &own_steps }.join(", ");
            let reason = format!("mojibake ({steps}); repaired: {}", excerpt(new, Charset::Utf8));
            findings.push(Finding::new(Place::from(position), reason));
        }
        offset += old.len();
    }
    findings
}
