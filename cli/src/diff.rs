//! `--diff`: the lines that change, with the old and the new text decoded so that both can be read.
//!
//! No job moves lines, so they are paired by number. A search for common lines would take
//! quadratic time here, where it is usual for all of them to differ.

use std::fmt::Write as _;
use std::ops::Range;

use serde_json::json;
use u8x::charset::Charset;

use crate::excerpt::decoded;
use crate::finding::{Failure, name};
use crate::journal::Journal;
use crate::position::lines_of;
use crate::terminal::visible_lines;

const CONTEXT: usize = 3;

struct Line {
    /// `None` in UTF-16 and UTF-32, where lines are not found by bytes.
    bytes: Option<Vec<u8>>,
    text: Vec<u8>,
}

fn lines(bytes: &[u8], charset_of: impl Fn(u64) -> Charset) -> Vec<Line> {
    if charset_of(1).is_wide() {
        let text = decoded(bytes, charset_of(1));
        return lines_of(&text).map(|text| Line { bytes: None, text: text.into() }).collect();
    }
    let line = |(bytes, number): (&[u8], u64)| {
        let text = match charset_of(number) {
            Charset::Utf8 => bytes.into(),
            legacy => decoded(bytes, legacy),
        };
        Line { bytes: Some(bytes.into()), text }
    };
    lines_of(bytes).zip(1..).map(line).collect()
}

/// Reports how `old`, read as the journal says, differs from `new`, which is in `charset`.
pub fn show(
    old: &[u8],
    new: &[u8],
    charset: Charset,
    journal: &mut Journal,
) -> Result<(), Failure> {
    let (old, new) = (lines(old, |line| journal.reading_of(line)), lines(new, |_| charset));
    let mut diff = format!("--- {0}\n+++ {0}\n", name(journal.path));
    let changes = changes(&old, &new);
    for hunk in changes.chunk_by(|(before, _), (after, _)| after.start - before.end <= 2 * CONTEXT)
    {
        write_hunk(hunk, &old, &new, &mut diff);
    }
    if journal.report.is_json() {
        return journal.report.record(
            journal.path,
            String::new,
            || json!({"type": "diff", "diff": diff}),
        );
    }
    journal.report.print(diff.trim_end_matches('\n'))
}

/// The stretches of old lines that change, and the new lines of each.
fn changes(old: &[Line], new: &[Line]) -> Vec<(Range<usize>, Range<usize>)> {
    let is_same = |(old, new): &(&Line, &Line)| old.bytes.is_some() && old.bytes == new.bytes;
    if old.len() != new.len() {
        let start = old.iter().zip(new).take_while(is_same).count();
        let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
        let end = ends.take_while(is_same).count();
        return vec![(start..old.len() - end, start..new.len() - end)];
    }
    let changed: Vec<_> = (0..old.len()).filter(|&at| !is_same(&(&old[at], &new[at]))).collect();
    let stretches =
        changed.chunk_by(|at, next| at + 1 == *next).map(|run| run[0]..run[0] + run.len());
    stretches.map(|stretch| (stretch.clone(), stretch)).collect()
}

fn write_hunk(
    hunk: &[(Range<usize>, Range<usize>)],
    old: &[Line],
    new: &[Line],
    diff: &mut String,
) {
    let ((first, _), (last_old, last_new)) = (&hunk[0], &hunk[hunk.len() - 1]);
    let (start, after) =
        (first.start.saturating_sub(CONTEXT), CONTEXT.min(old.len() - last_old.end));
    let span = |end: usize| format!("{},{}", start + usize::from(end > start), end - start);
    let _ = writeln!(diff, "@@ -{} +{} @@", span(last_old.end + after), span(last_new.end + after));
    let mut write = |sign, lines: &[Line]| {
        for Line { text, .. } in lines {
            let _ = write!(diff, "{sign}{}", visible_lines(text));
            match text.last() {
                Some(b'\n') => {}
                Some(b'\r') => diff.push('\n'),
                _ => diff.push_str("\n\\ No newline at end of file\n"),
            }
        }
    };
    let mut shown = start;
    for (removed, added) in hunk {
        write(' ', &old[shown..removed.start]);
        write('-', &old[removed.clone()]);
        write('+', &new[added.clone()]);
        shown = removed.end;
    }
    write(' ', &old[shown..shown + after]);
}
