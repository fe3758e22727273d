//! Runs a job that rewrites text, and sends the result to its destination.

use std::fs::File;
use std::io::{self, Write};

use same_file::Handle;

use crate::arguments::Rewriting;
use crate::content::{Content, Survey};
use crate::convert::Stake;
use crate::finding::{Failure, Finding};
use crate::in_place;
use crate::input::Input;
use crate::job::Job;
use crate::journal::Journal;
use crate::output::Output;
use crate::report::{Report, Status};
use crate::tree::{self, Fate};
use crate::walk::{self, Origin, Source};

pub fn run(job: &Job, arguments: &Rewriting, report: &mut Report) -> Result<(), Failure> {
    let listing = walk::list(&arguments.sources, report)?;
    if arguments.edits() {
        return in_place::run(job, listing, arguments, report);
    }
    let mut output = Output::open(arguments.output.as_deref(), arguments.force)?;
    if output.is_stream() {
        report.leave_standard_output();
    }
    tree::in_order(&listing, report, |source, report| {
        append(job, source, arguments, &mut output, report).map(|()| Fate::Fine)
    })?;
    match &arguments.output {
        Some(path) if !output.is_stream() && report.status() != Status::Fine => {
            report.note(path, "not written");
            Ok(())
        }
        _ => output.commit(),
    }
}

fn append(
    job: &Job,
    source: &Source,
    arguments: &Rewriting,
    output: &mut Output,
    report: &mut Report,
) -> Result<(), Failure> {
    let mut input = Input::open(source, report)?;
    let is_output = match source.origin {
        Origin::StandardInput => output.is_same_file(Handle::stdin),
        _ => source.is_file && output.is_same_file(|| Handle::from_path(&source.path)),
    };
    let stake = match arguments.output.as_ref().filter(|_| !output.is_stream()) {
        Some(path) if is_output => {
            // Were it skipped, nothing would take its place.
            job.admit(&input, &Survey::of(File::open(path)?)?).map_err(|failure| match failure {
                Failure::Skipped(why) => Finding::of_all(format!("{why}; left untouched")).into(),
                other => other,
            })?
        }
        None if is_output => return Err(io::Error::other("the input is also the output").into()),
        _ if input.content == Content::Binary && source.origin == Origin::Tree => {
            return Err(Failure::BINARY);
        }
        _ => Stake::Copy,
    };
    if arguments.strip_bom {
        input.skip_utf8_mark();
    }
    let mut write = |text: &[u8]| output.write_all(text).map_err(Failure::Output);
    let mut journal = Journal::new(&source.path, arguments.force, report);
    job.run(&mut input, stake, &mut write, &mut journal)?;
    if is_output { job.doubt_data(&input.head, &mut journal) } else { Ok(()) }
}
