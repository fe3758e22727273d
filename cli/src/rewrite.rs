//! Runs a job that rewrites text, and sends the result to its destination.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::Path;

use serde_json::json;
use u8x::stream::Operation;
use u8x::{Error, Policy};

use crate::arguments::Rewriting;
use crate::blocks::Blocks;
use crate::convert::Conversion;
use crate::filter::{Filter, Sink};
use crate::input::{self, Content, Input};
use crate::position::{Columns, Position};
use crate::replace::{self, Edit, Replacement};
use crate::report::{Failure, Finding, Place, Report, Status, cause, name};
use crate::terminal::Screen;
use crate::walk::{self, Origin, Source};

pub enum Job {
    Convert(Conversion),
    Stream(Operation),
    Repair(Policy),
    EscapeJs(Policy),
}

/// What a job has to say of one source.
#[derive(Default)]
pub struct Outcome {
    /// The charsets that were read, or the mistakes that were undone.
    pub details: Vec<&'static str>,
    /// Lines that were reported as doubtful, and not forced.
    pub doubts: u64,
}

impl Outcome {
    pub fn add_detail(&mut self, detail: &'static str) {
        if !self.details.contains(&detail) {
            self.details.push(detail);
        }
    }
}

impl Job {
    fn run(&self, input: &mut Input, sink: Sink, report: &mut Report) -> Result<Outcome, Failure> {
        let mut outcome = Outcome::default();
        let result = match (self, input.content.objection()) {
            (Self::Convert(conversion), _) => return conversion.run(input, sink, report),
            (_, Some(objection)) => return Err(Failure::Text(objection)),
            (&Self::Stream(operation), _) => {
                Filter::new(operation, Some(0))?.run(&mut *input, sink)
            }
            (&Self::Repair(policy), _) => repair(input, policy, sink, &mut outcome),
            (&Self::EscapeJs(policy), _) => escape_js(input, policy, sink),
        };
        match result {
            Err(Failure::Text(finding)) => Err(Failure::Text(finding.with_guess(&input.head))),
            _ => result.map(|()| outcome),
        }
    }

    /// Whether a second run would drop or replace, as bad bytes, the text that the first wrote.
    fn would_lose_legacy_text(&self) -> bool {
        matches!(self, Self::Convert(conversion) if !conversion.writes_utf8()
            && conversion.options.policy != Policy::Strict
            && !conversion.force)
    }

    /// Whether a NUL is part of the text, so that it does not show a file to be binary.
    fn expects_nul(&self, input: &Input) -> bool {
        let is_named_wide = matches!(self, Self::Convert(conversion) if conversion.reads_wide());
        match input.content {
            Content::Wide(_) | Content::Unmarked(_) => true,
            Content::Text | Content::Binary => {
                is_named_wide && input.source.origin != Origin::Directory
            }
        }
    }
}

/// The library's `error` in a block of UTF-8 that begins at `start`.
fn fault(start: Position, block: &[u8], error: Error) -> Failure {
    let (before, rest) = block.split_at(error.offset);
    Failure::Text(Finding::of_error(start.after(before, Columns::Utf8).into(), error.kind, rest))
}

fn repair(
    input: &mut Input,
    policy: Policy,
    sink: Sink,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let mut blocks = Blocks::new(input);
    while let Some((start, block)) = blocks.next()? {
        let repaired = u8x::collect(2 * block.len(), |out| {
            let steps = u8x::repair::repair(block, policy, out)?;
            steps.iter().for_each(|step| outcome.add_detail(step.name()));
            Ok(())
        });
        sink(&repaired.map_err(|error| fault(start, block, error))?)?;
    }
    Ok(())
}

/// Reads the script whole: what a character becomes depends on the token that it is in.
fn escape_js(input: &mut Input, policy: Policy, sink: Sink) -> Result<(), Failure> {
    let mut script = Vec::new();
    input.read_to_end(&mut script)?;
    let escaped =
        u8x::collect(3 * script.len(), |out| u8x::escape::escape_js(&script, policy, out));
    sink(&escaped.map_err(|error| fault(Position::START, &script, error))?)
}

pub fn run(job: &Job, arguments: &Rewriting, report: &mut Report) -> Result<(), Failure> {
    let listing = walk::list(&arguments.sources, report);
    if !arguments.edits() {
        return match arguments.output.as_deref().filter(|&path| path != Path::new("-")) {
            Some(path) => to_file(job, &listing.sources, path, report),
            None => {
                report.leave_standard_output();
                let output = io::stdout().as_fd().try_clone_to_owned().map_err(Failure::Output)?;
                to_stream(job, &listing.sources, output.into(), report)
            }
        };
    }
    if listing.sources.iter().any(|source| source.origin == Origin::StandardInput) {
        return Err(Failure::Usage("--in-place and --dry-run need files or directories".into()));
    }
    for path in listing.temporaries.iter().filter(|_| !arguments.dry_run) {
        // It may be gone by now, or another user's; it harms nothing.
        let _ = replace::remove_if_abandoned(path);
    }
    let (files, others): (Vec<_>, Vec<_>) = listing
        .sources
        .into_iter()
        .partition(|file| file.size.is_some() && !file.path.is_symlink());
    for other in others {
        report.note(&other.path, "skipped: a symbolic link, pipe or device");
    }
    let in_place = |input: &mut Input, report: &mut Report| edit(job, input, arguments, report);
    // Even a closed pipe is trouble here, as files were left undone.
    input::for_each(&files, report, in_place).inspect_err(|_| report.raise(Status::Trouble))
}

fn concatenate(
    job: &Job,
    sources: &[Source],
    output: Option<Metadata>,
    sink: Sink,
    report: &mut Report,
) -> Result<(), Failure> {
    let identity = |file: &Metadata| (file.dev(), file.ino());
    let output = output.filter(Metadata::is_file).as_ref().map(identity);
    input::for_each(sources, report, |input, report| {
        if output == Some(identity(&input.file.metadata()?)) {
            return Err(io::Error::other("the input is also the output").into());
        }
        if input.content == Content::Binary && input.source.origin == Origin::Directory {
            return Err(Failure::BINARY);
        }
        job.run(input, sink, report).map(drop)
    })
}

fn to_stream(
    job: &Job,
    sources: &[Source],
    stream: File,
    report: &mut Report,
) -> Result<(), Failure> {
    let metadata = stream.metadata().ok();
    let mut output: Box<dyn Write> =
        if stream.is_terminal() { Box::new(Screen::new(stream)) } else { Box::new(stream) };
    let mut write = |text: &[u8]| output.write_all(text).map_err(Failure::Output);
    concatenate(job, sources, metadata, &mut write, report)?;
    output.flush().map_err(Failure::Output)
}

fn to_file(job: &Job, sources: &[Source], path: &Path, report: &mut Report) -> Result<(), Failure> {
    let failed =
        |error| Failure::Output(io::Error::other(format!("{}: {}", name(path), cause(&error))));
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        report.leave_standard_output();
        return to_stream(job, sources, File::create(path).map_err(failed)?, report);
    }
    // The result goes where a symbolic link points, as with a shell's `>`.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let mut replacement = Replacement::new(&target).map_err(failed)?;
    concatenate(job, sources, None, &mut |text| replacement.write(text).map_err(failed), report)?;
    if report.status() != Status::Fine {
        report.note(path, "not written");
        return Ok(());
    }
    replacement.commit(None).map_err(failed)
}

fn edit(
    job: &Job,
    input: &mut Input,
    arguments: &Rewriting,
    report: &mut Report,
) -> Result<(), Failure> {
    let path = &input.source.path;
    let mut edit = Edit::new(path, &input.file, arguments.dry_run)?;
    let survey = Survey::of(&input.file)?;
    if (survey.has_nul || input.content == Content::Binary) && !job.expects_nul(input) {
        return Err(Failure::BINARY);
    }
    let is_utf8 = survey.is_utf8 && !survey.has_nul;
    let writes_utf8 = matches!(job, Job::Convert(conversion) if conversion.writes_utf8());
    if is_utf8 && writes_utf8 {
        return Ok(());
    }
    if !is_utf8 && input.content == Content::Text && job.would_lose_legacy_text() {
        let advice = "not UTF-8, so perhaps converted already; left untouched without --force";
        return Err(Failure::Text(Finding::new(Place::default(), advice)));
    }
    // Binary data too may start like a byte order mark.
    let minds_nul = writes_utf8 && matches!(input.content, Content::Wide(_));
    let mut write = |text: &[u8]| match minds_nul && text.contains(&0) {
        true => Err(Failure::BINARY),
        false => Ok(edit.write(text)?),
    };
    let outcome = job.run(input, &mut write, report)?;
    if !edit.differs() {
        return Ok(());
    }
    if outcome.doubts > 0 {
        let advice = "left untouched; --force accepts the doubtful lines as shown";
        return Err(Failure::Text(Finding::new(Place::default(), advice)));
    }
    edit.commit()?;
    let text = || {
        let verb = if arguments.dry_run { "would change" } else { "changed" };
        match outcome.details.join(", ") {
            details if details.is_empty() => format!("{}: {verb}", name(path)),
            details => format!("{}: {verb} ({details})", name(path)),
        }
    };
    report.record(
        path,
        text,
        || json!({"type": "change", "details": outcome.details, "dry_run": arguments.dry_run}),
    )
}

/// What must be known of a whole file before any of it is replaced.
struct Survey {
    has_nul: bool,
    is_utf8: bool,
}

impl Survey {
    fn of(file: &File) -> io::Result<Self> {
        let mut buffer = vec![0; 64 * 1024];
        let (mut offset, mut is_utf8) = (0, true);
        loop {
            let count = file.read_at(&mut buffer, offset)?;
            let piece = &buffer[..count];
            let has_nul = memchr::memchr(0, piece).is_some();
            if count == 0 || has_nul {
                return Ok(Self { has_nul, is_utf8 });
            }
            // The last character may be cut, so it starts the next piece too.
            let whole = match u8x::utf8::char_start(piece, count - 1) {
                0 => count,
                last => last,
            };
            is_utf8 = is_utf8 && u8x::validate::validate(&piece[..whole]).is_ok();
            offset += whole as u64;
        }
    }
}
