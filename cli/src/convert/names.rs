//! `u8x convert --names`: renames files and directories, and never onto one that exists.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;
use u8x::charset::{self, Charset};
use u8x::detect::{Guess, lines};
use u8x::validate::validate;

use super::settings::Conversion;
use crate::arguments::Rewriting;
use crate::excerpt::doubtful;
use crate::finding::{Failure, Finding, Place, name};
use crate::journal::Journal;
use crate::platform;
use crate::replace::Target;
use crate::report::Report;
use crate::tree::{self, Fate};
use crate::walk::{self, Listing, Origin, Source};

pub fn run(
    conversion: &Conversion,
    arguments: &Rewriting,
    report: &mut Report,
) -> Result<(), Failure> {
    if conversion.to.is_wide() || conversion.reads_wide() {
        return Err(Failure::Usage("a file's name cannot be UTF-16 or UTF-32".into()));
    }
    let Listing { sources, others, is_tree, .. } = walk::list(&arguments.sources, report)?;
    if sources.iter().any(|source| source.origin == Origin::StandardInput) {
        return Err(Failure::Usage("--names needs files or directories".into()));
    }
    let paths: BTreeSet<_> = sources.into_iter().map(|source| source.path).chain(others).collect();
    let mut renamer = Renamer {
        conversion,
        guesses: guess_all(&paths, conversion),
        taken: BTreeSet::new(),
        is_dry: arguments.is_dry(),
    };
    // What a directory holds goes first, while the paths to it are still right.
    let source = |path| Source { path, origin: Origin::Tree, is_file: false };
    let named = paths.into_iter().rev().filter(|path| path.file_name().is_some());
    let listing = Listing { sources: named.map(source).collect(), is_tree, ..Listing::default() };
    report.go_live();
    tree::in_order(&listing, report, |source, report| {
        renamer.rename(&mut Journal::new(&source.path, arguments.force, report))
    })
}

fn name_of(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}

/// The charset of each name that is not UTF-8. One name is often too short to tell it, so they are
/// judged as the lines of one text.
fn guess_all(paths: &BTreeSet<PathBuf>, conversion: &Conversion) -> BTreeMap<Vec<u8>, Guess> {
    let names = paths.iter().map(|path| name_of(path)).filter(|name| validate(name).is_err());
    if let Some(charset) = conversion.from {
        return names.map(|name| (name.into(), Guess { charset, confidence: 1.0 })).collect();
    }
    let one_line = |byte: &u8| if byte.is_ascii_control() { b' ' } else { *byte };
    // The empty first line keeps a name from being taken for a byte order mark.
    let list = names.clone().flat_map(|name| [b'\n'].into_iter().chain(name.iter().map(one_line)));
    let list: Vec<u8> = list.collect();
    let guesses = lines(&list, &conversion.candidates).skip(1).map(|line| line.guess);
    names.map(Vec::from).zip(guesses).collect()
}

struct Renamer<'a> {
    conversion: &'a Conversion,
    guesses: BTreeMap<Vec<u8>, Guess>,
    /// The new paths so far, which in a dry run do not exist.
    taken: BTreeSet<PathBuf>,
    is_dry: bool,
}

impl Renamer<'_> {
    fn rename(&mut self, journal: &mut Journal) -> Result<Fate, Failure> {
        let path = journal.path;
        let is_legacy = |to: PathBuf| validate(to.as_os_str().as_encoded_bytes()).is_err();
        if self.conversion.writes_utf8() && fs::read_link(path).is_ok_and(is_legacy) {
            let reason = "a symbolic link to a name that is not UTF-8, which is left as it is";
            journal.report.finding(path, &Finding::of_all(reason))?;
        }
        let new_name = self.new_name(journal)?;
        if new_name == name_of(path) {
            return Ok(Fate::Fine);
        }
        if journal.has_doubts {
            return Err(
                Finding::of_all("not renamed; -f names the charset, --force accepts it").into()
            );
        }
        let new_path = path.with_file_name(platform::os_string(&new_name));
        if name_of(&new_path) != new_name {
            return Err(Finding::of_all("not renamed, as the result is no name of a file").into());
        }
        self.move_to(path, &new_path).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Finding::of_all(format!("not renamed, as {} exists", name(&new_path))).into()
            }
            _ => Failure::File(error),
        })?;
        let (is_dry, details, to) = (
            self.is_dry,
            &journal.details,
            name(Path::new(new_path.file_name().unwrap_or_default())),
        );
        let verb = if is_dry { "would rename" } else { "renamed" };
        journal.report.record(
            path,
            || format!("{}: {verb} to {to} ({})", name(path), details.join(", ")),
            || json!({"type": "rename", "name": to, "details": details, "dry_run": is_dry}),
        )?;
        Ok(if is_dry { Fate::WouldChange } else { Fate::Changed })
    }

    fn new_name(&self, journal: &mut Journal) -> Result<Vec<u8>, Failure> {
        let (old, conversion) = (name_of(journal.path), self.conversion);
        let fault = |text: &[u8], error: u8x::Error| {
            Finding::of_error(Place::default(), error.kind, &text[error.offset..])
        };
        let guess = self.guesses.get(old).copied();
        let from = guess.map_or(Charset::Utf8, |guess| guess.charset);
        if guess.is_some() && !conversion.writes_utf8() {
            return Err(Finding::of_all("not UTF-8, so perhaps converted already").into());
        }
        if let Some(guess) = guess.filter(|guess| guess.is_doubtful()) {
            journal.doubt(&Finding::of_all(doubtful(old, guess)))?;
        }
        journal.add_detail(from.iconv_name());
        let text = u8x::collect(2 * old.len(), |out| {
            charset::to_utf8(old, Some(from), conversion.decoding(), out)
        })
        .map_err(|error| fault(old, error))?;
        if conversion.writes_utf8() {
            return Ok(text);
        }
        let encoded = u8x::collect(text.len(), |out| conversion.encode(&text, out));
        Ok(encoded.map_err(|error| fault(&text, error))?)
    }

    fn move_to(&mut self, path: &Path, new_path: &Path) -> io::Result<()> {
        let target = Target::new(new_path)?;
        if target.exists() || !self.taken.insert(new_path.into()) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        if self.is_dry { target.rehearse(true) } else { platform::rename_to_new(path, new_path) }
    }
}
