//! `u8x sql`: audits a dump of MySQL or MariaDB, and converts it to `utf8mb4`.
//!
//! A first pass ([`inventory`]) judges each column. With the [`plan`], that gives a [`decision`]
//! for each, and a new [`layout`] for each table. A second pass ([`rewrite`]) writes the result and
//! checks every value; an audit is the same with the result thrown away.

mod arguments;
mod cell;
mod collation;
mod decision;
mod declarations;
mod dump;
mod duplicates;
mod editor;
mod equality;
mod inventory;
mod keys;
mod layout;
mod limits;
mod migration;
mod passage;
mod plan;
mod print;
mod remark;
mod rewrite;
mod schema;
mod stored;
mod tally;
mod value;

use std::fs::{self, File};
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;

pub use arguments::Sql;
use dump::Fault;
use migration::Migration;
use plan::Plan;
use remark::Level;

use crate::finding::{Failure, cause, name};
use crate::output::Output;
use crate::report::{Report, Status};

pub fn run(command: &Sql, report: &mut Report) -> Result<(), Failure> {
    let arguments = command.dump();
    let path = &arguments.path;
    let failure = |fault| match fault {
        Fault::Unreadable { line, reason } => {
            Failure::Usage(format!("{}:{line}: {reason}", name(path)))
        }
        Fault::Input(error) => about(path, &cause(&error)),
        Fault::Output(error) => Failure::Output(error),
    };
    let plan = arguments.plan.as_deref().map(read_plan).transpose()?.unwrap_or_default();
    let dump = open(path).map_err(|error| about(path, &cause(&error)))?;
    let mut migration =
        Migration::prepare(dump, &plan, arguments.collation.as_deref()).map_err(failure)?;
    if let (Some(stray), Some(plan)) = (plan.stray_name(migration.old()), &arguments.plan) {
        return Err(about(plan, &format!("the dump has no column of strings called \"{stray}\"")));
    }

    match command {
        Sql::Audit { write_plan, .. } => {
            migration.write(|| Ok(io::sink())).map_err(failure)?;
            print::columns(&migration, path, report)?;
            if migration.has(Level::Change) {
                report.raise(Status::Findings);
            }
            if let Some(draft) = write_plan {
                write_draft(draft, &print::draft(&migration), arguments.plan.as_deref())?;
            }
        }
        Sql::Convert { output, .. } => {
            report.leave_standard_output();
            convert(&mut migration, output.as_deref(), failure)?;
        }
    }
    print::remarks(&migration, path, report)?;
    let is_stopped = migration.has(Level::Problem);
    if is_stopped {
        report.raise(Status::Findings);
    }
    match command {
        Sql::Audit { .. } => report.heading(&print::totals(&migration)),
        Sql::Convert { .. } if is_stopped => {
            report.heading("Nothing was written. Pass a plan with --plan; `u8x sql audit --write-plan FILE` drafts one.")
        }
        Sql::Convert { .. } => Ok(()),
    }
}

fn convert(
    migration: &mut Migration<File>,
    path: Option<&Path>,
    failure: impl Fn(Fault) -> Failure,
) -> Result<(), Failure> {
    let mut output = Output::open(path, false)?;
    if !output.is_stream() {
        drop(output);
        let open = || {
            Output::open(path, false).map_err(|failure| match failure {
                Failure::Output(error) => error,
                _ => io::Error::other("cannot open it again"),
            })
        };
        return migration.write(open).map_err(failure)?.map_or(Ok(()), Output::commit);
    }
    // Half a dump must never reach a server, so a stream too gets it only when it is complete.
    let Some(mut result) = migration.write(tempfile::tempfile).map_err(failure)? else {
        return Ok(());
    };
    result.rewind().map_err(Failure::Output)?;
    io::copy(&mut BufReader::with_capacity(1 << 16, result), &mut output)
        .map_err(Failure::Output)?;
    output.commit()
}

fn about(path: &Path, reason: &str) -> Failure {
    Failure::Usage(format!("{}: {reason}", name(path)))
}

/// A dump is read more than once, so one from a pipe is first copied to a temporary file.
fn open(path: &Path) -> io::Result<File> {
    let mut stream: Box<dyn io::Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false if fs::metadata(path)?.is_file() => return File::open(path),
        false => Box::new(File::open(path)?),
    };
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut stream, &mut copy)?;
    Ok(copy)
}

fn read_plan(path: &Path) -> Result<Plan, Failure> {
    let bytes = fs::read(path).map_err(|error| about(path, &cause(&error)))?;
    let text =
        String::from_utf8(bytes).map_err(|_| about(path, "a plan must be saved as UTF-8"))?;
    Plan::from_toml(&text).map_err(|(line, reason)| match line {
        Some(line) => Failure::Usage(format!("{}:{line}: {reason}", name(path))),
        None => about(path, &reason),
    })
}

/// A plan is written by hand, so only the one that the draft was made from is replaced.
fn write_draft(path: &Path, draft: &str, plan: Option<&Path>) -> Result<(), Failure> {
    let size = fs::metadata(path).map_or(0, |old| old.len());
    let is_same =
        || size == draft.len() as u64 && fs::read(path).is_ok_and(|old| old == draft.as_bytes());
    let holds_other = size > 0 && !is_same();
    if holds_other && plan != Some(path) {
        return Err(about(
            path,
            "exists already; remove it, or pass it with --plan too, to draft it anew with its lines but not its comments",
        ));
    }
    let mut output = Output::open(Some(path), false)?;
    output.write_all(draft.as_bytes()).map_err(Failure::Output)?;
    output.commit()
}
