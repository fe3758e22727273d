//! `u8x check`: the first fault of each line that is not UTF-8.

use u8x::validate::validate;

use crate::arguments::Check;
use crate::blocks::{Blocks, Cursor};
use crate::input::{self, Content, Input};
use crate::report::{Failure, Finding, Report};
use crate::walk::{self, Origin};

pub fn run(arguments: &Check, report: &mut Report) -> Result<(), Failure> {
    let sources = walk::list(&arguments.sources, report).sources;
    input::for_each(&sources, report, |input, report| check(input, arguments.first, report))
}

fn check(input: &mut Input, only_first: bool, report: &mut Report) -> Result<(), Failure> {
    let source = input.source;
    if let Some(objection) = input.content.objection() {
        return Err(Failure::Text(objection));
    }
    // A commit hook names pictures too.
    if input.content == Content::Binary && source.origin != Origin::StandardInput {
        return Err(Failure::BINARY);
    }
    // Editors do not count the mark as a column.
    let marked = input.head.starts_with("\u{FEFF}".as_bytes());
    let mut blocks = Blocks::new(input);
    let mut last_line = 0;
    while let Some((start, block)) = blocks.next()? {
        let mut cursor = Cursor::new(start, block);
        let mut from = 0;
        while let Err(error) = validate(&block[from..]) {
            let at = from + error.offset;
            let (before, rest) = block.split_at(at);
            let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
            from = at + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());

            let mut position = cursor.move_to(at);
            position.column -= u64::from(marked && position.line == 1);
            if position.line > last_line {
                let finding = Finding::of_error(position.into(), error.kind, rest);
                report.finding(&source.path, &finding.with_guess(&block[line_start..from]))?;
            }
            if only_first {
                return Ok(());
            }
            last_line = position.line;
        }
    }
    Ok(())
}
