//! `--in-place`, `--dry-run` and `--diff`: a dry run takes every step but the writing.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::json;
use u8x::validate::validate;

use crate::arguments::{BACKUP_SUFFIX, Rewriting};
use crate::content::{Content, Controls, Survey};
use crate::finding::{Failure, Finding, name};
use crate::input::Input;
use crate::job::Job;
use crate::journal::Journal;
use crate::replace::{Replacement, Target};
use crate::report::{Report, Status};
use crate::tree::{self, Fate};
use crate::walk::{Listing, Origin, Source};
use crate::{diff, temporary};

pub fn run(
    job: &Job,
    mut listing: Listing,
    arguments: &Rewriting,
    report: &mut Report,
) -> Result<(), Failure> {
    if listing.sources.iter().any(|source| source.origin == Origin::StandardInput) {
        let why = "--in-place, --dry-run and --diff need files or directories";
        return Err(Failure::Usage(why.into()));
    }
    for path in listing.temporaries.iter().filter(|_| !arguments.is_dry()) {
        // It may be gone by now, or another user's; it harms nothing.
        let _ = temporary::remove_if_abandoned(path);
    }
    if arguments.sources.paths.len() > 1 {
        // Two threads must not take one file. A link is not the file that it points to.
        let mut seen = HashSet::new();
        listing.sources.retain(|Source { path, .. }| {
            path.is_symlink() || path.canonicalize().map_or(true, |path| seen.insert(path))
        });
    }
    report.go_live();
    let edit = |source: &Source, report: &mut Report| edit(job, source, arguments, report);
    // Even a closed pipe is trouble here, as files were left undone.
    tree::in_parallel(&listing, arguments.sources.threads(), report, edit)
        .inspect_err(|_| report.raise(Status::Trouble))
}

fn edit(
    job: &Job,
    source: &Source,
    arguments: &Rewriting,
    report: &mut Report,
) -> Result<Fate, Failure> {
    let path = &source.path;
    if !source.is_file || source.origin == Origin::Argument && path.is_symlink() {
        return Err(Failure::Skipped("a symbolic link, pipe or device"));
    }
    let suffixes = arguments.backup.as_deref().into_iter().chain([BACKUP_SUFFIX]);
    if source.origin == Origin::Tree && { suffixes }.any(|suffix| is_backup(path, suffix)) {
        return Err(Failure::Skipped("a backup"));
    }
    let target = Target::new(path)?;
    let mut input = Input::open(source, report)?;
    let stake = job.admit(&input, &Survey::of(input.reopen()?)?)?;
    if arguments.strip_bom {
        input.skip_utf8_mark();
    }
    let mut journal = Journal::new(path, arguments.force, report);
    let mut edit = Edit::new(target, input.reopen()?, arguments);
    let mut result = Watch::new(job, input.content, arguments.diff);
    let mut write = |text: &[u8]| result.see(text).and_then(|()| Ok(edit.write(text)?));
    job.run(&mut input, stake, &mut write, &mut journal)?;
    if !edit.end()? {
        return Ok(Fate::Fine);
    }
    if input.has_utf8_mark() && arguments.strip_bom {
        journal.add_detail("byte order mark");
    }
    job.doubt_data(&input.head, &mut journal)?;
    if result.would_pass_for_utf8 {
        let reason = "the result would pass for UTF-8, and be encoded again by a second run";
        journal.doubt(&Finding::of_all(reason))?;
    }
    if let Some(new) = &result.copy {
        let mut old = Vec::new();
        input.reopen()?.read_to_end(&mut old)?;
        diff::show(&old, new, job.target(), &mut journal)?;
    }
    if journal.has_doubts {
        return Err(Finding::of_all("left untouched; --force accepts what is shown above").into());
    }
    // Windows does not replace an open file.
    drop(input);
    edit.commit(arguments.backup.as_ref().map(|suffix| with_suffix(path, suffix)))?;
    announce(journal, arguments.is_dry())
}

fn announce(journal: Journal, is_dry: bool) -> Result<Fate, Failure> {
    let Journal { path, report, details, .. } = journal;
    let text = || {
        let verb = if is_dry { "would change" } else { "changed" };
        match details.join(", ") {
            details if details.is_empty() => format!("{}: {verb}", name(path)),
            details => format!("{}: {verb} ({details})", name(path)),
        }
    };
    report.record(
        path,
        text,
        || json!({"type": "change", "details": details, "dry_run": is_dry}),
    )?;
    Ok(if is_dry { Fate::WouldChange } else { Fate::Changed })
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    [path.as_os_str(), OsStr::new(suffix)].join(OsStr::new("")).into()
}

/// Whether `path` is another file's name and `suffix`.
fn is_backup(path: &Path, suffix: &str) -> bool {
    let original = path.as_os_str().as_encoded_bytes().strip_suffix(suffix.as_bytes());
    original.is_some_and(|original| Path::new(&crate::platform::os_string(original)).is_file())
}

/// Looks at the new text as it goes by.
struct Watch {
    /// Binary data too may start like a byte order mark.
    refuses_nul: bool,
    /// Whether it is UTF-16 or UTF-32 with nothing to show that so far.
    would_pass_for_utf8: bool,
    copy: Option<Vec<u8>>,
}

impl Watch {
    fn new(job: &Job, old: Content, keeps_copy: bool) -> Self {
        let is_wide = job.target().is_wide();
        Self {
            refuses_nul: !is_wide && matches!(old, Content::Wide(_) | Content::Unmarked(_)),
            would_pass_for_utf8: is_wide,
            copy: keeps_copy.then(Vec::new),
        }
    }

    fn see(&mut self, text: &[u8]) -> Result<(), Failure> {
        if self.refuses_nul && text.contains(&0) {
            return Err(Failure::BINARY);
        }
        self.would_pass_for_utf8 =
            self.would_pass_for_utf8 && !Controls::of(text).any() && validate(text).is_ok();
        self.copy.iter_mut().for_each(|copy| copy.extend_from_slice(text));
        Ok(())
    }
}

/// Compares new text with a file, and starts a [`Replacement`] only where they part.
struct Edit<'a> {
    target: Target,
    arguments: &'a Rewriting,
    /// The rest of the file; `None` once the texts have parted.
    original: Option<Box<dyn Read>>,
    /// The bytes that are the same.
    same: u64,
    /// A failure to start it counts only if the text turns out fit to be written.
    replacement: io::Result<Option<Replacement>>,
}

impl<'a> Edit<'a> {
    fn new(target: Target, original: Box<dyn Read>, arguments: &'a Rewriting) -> Self {
        Self { target, arguments, original: Some(original), same: 0, replacement: Ok(None) }
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Some(original) = &mut self.original {
            let mut old = Vec::with_capacity(bytes.len());
            original.take(bytes.len() as u64).read_to_end(&mut old)?;
            if old == bytes {
                self.same += bytes.len() as u64;
                return Ok(());
            }
            self.part();
        }
        match &mut self.replacement {
            Ok(Some(replacement)) => replacement.write(bytes),
            _ => Ok(()),
        }
    }

    fn part(&mut self) {
        self.original = None;
        let force = self.arguments.force;
        self.replacement = match self.arguments.is_dry() {
            true => self.target.rehearse(force).map(|()| None),
            false => Replacement::new(self.target.clone(), force)
                .and_then(|mut new| new.keep(self.same).map(|()| Some(new))),
        };
    }

    /// Ends the text, and tells whether it differs from the file.
    fn end(&mut self) -> io::Result<bool> {
        if let Some(original) = &mut self.original {
            if original.read(&mut [0])? == 0 {
                return Ok(false);
            }
            self.part();
        }
        Ok(true)
    }

    /// Replaces the file by the text written, unless this is a dry run.
    fn commit(self, backup: Option<PathBuf>) -> io::Result<()> {
        let replacement = self.replacement?;
        if let Some(backup) = &backup
            && Target::new(backup)?.exists()
        {
            let reason = format!("left untouched, as its backup {} exists", name(backup));
            return Err(io::Error::other(reason));
        }
        replacement.map_or(Ok(()), |replacement| replacement.commit(backup.as_deref()))
    }
}
