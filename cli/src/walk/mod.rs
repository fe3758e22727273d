//! Lists the files that the arguments name, leaving out of directories what Git would ignore.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::arguments::Sources;
use crate::replace;
use crate::report::Report;

const REPOSITORIES: [&str; 4] = [".git", ".hg", ".svn", ".bzr"];

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    StandardInput,
    Argument,
    Directory,
}

pub struct Source {
    pub path: PathBuf,
    pub origin: Origin,
    /// Unknown for pipes and devices.
    pub size: Option<u64>,
}

#[derive(Default)]
pub struct Listing {
    pub sources: Vec<Source>,
    /// Temporary files of another run, which may have been killed.
    pub temporaries: Vec<PathBuf>,
}

/// What cannot be listed is reported, and the rest goes on.
pub fn list(arguments: &Sources, report: &mut Report) -> Listing {
    let standard_input = [PathBuf::from("-")];
    let paths = if arguments.paths.is_empty() { &standard_input } else { &arguments.paths[..] };
    let mut walk = Walk {
        listing: Listing::default(),
        rules: Vec::new(),
        ignores: !arguments.no_ignore,
        report,
    };
    for path in paths {
        if let Err(error) = walk.argument(path) {
            walk.report.trouble(path, &error);
        }
    }
    walk.listing
}

struct Walk<'a> {
    listing: Listing,
    /// Those of the directories around the current one, outermost first.
    rules: Vec<Gitignore>,
    ignores: bool,
    report: &'a mut Report,
}

impl Walk<'_> {
    fn add(&mut self, path: PathBuf, origin: Origin, size: Option<u64>) {
        self.listing.sources.push(Source { path, origin, size });
    }

    fn argument(&mut self, path: &Path) -> io::Result<()> {
        if path == Path::new("-") {
            self.add(path.into(), Origin::StandardInput, None);
            return Ok(());
        }
        let metadata = fs::metadata(path)?;
        if !metadata.is_dir() {
            self.add(path.into(), Origin::Argument, metadata.is_file().then_some(metadata.len()));
            return Ok(());
        }
        let absolute = path.canonicalize()?;
        let depth = absolute.ancestors().position(|folder| folder.join(".git").exists());
        let outer: Vec<_> = absolute.ancestors().skip(1).take(depth.unwrap_or(0)).collect();
        self.rules = outer.iter().rev().map(|dir| self.rules_of(dir)).collect::<Result<_, _>>()?;
        self.directory(path, &absolute)
    }

    fn directory(&mut self, path: &Path, absolute: &Path) -> io::Result<()> {
        let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        self.rules.push(self.rules_of(absolute)?);
        for entry in entries {
            if let Err(error) = self.entry(&entry, &absolute.join(entry.file_name())) {
                self.report.trouble(&entry.path(), &error);
            }
        }
        self.rules.pop();
        Ok(())
    }

    fn entry(&mut self, entry: &fs::DirEntry, absolute: &Path) -> io::Result<()> {
        let (name, kind) = (entry.file_name(), entry.file_type()?);
        if kind.is_file() && replace::is_temporary(&name) {
            self.listing.temporaries.push(entry.path());
        } else if self.is_excluded(&name, absolute, kind.is_dir()) {
            return Ok(());
        } else if kind.is_dir() {
            self.directory(&entry.path(), absolute)?;
        } else if kind.is_file() {
            self.add(entry.path(), Origin::Directory, Some(entry.metadata()?.len()));
        }
        Ok(())
    }

    fn is_excluded(&self, name: &OsStr, absolute: &Path, is_dir: bool) -> bool {
        let absolute = as_text(absolute);
        let mut answers = self.rules.iter().rev().map(|rules| rules.matched(&absolute, is_dir));
        REPOSITORIES.iter().any(|repository| name == *repository)
            || answers.find(|answer| !answer.is_none()).is_some_and(|answer| answer.is_ignore())
    }

    /// The `ignore` crate's own reader stops at the first line that is not UTF-8, and the trees
    /// that need converting have such comments.
    fn rules_of(&self, directory: &Path) -> io::Result<Gitignore> {
        let mut builder = GitignoreBuilder::new(as_text(directory));
        for name in [".git/info/exclude", ".gitignore"] {
            let file = directory.join(name);
            if !self.ignores || !file.is_file() {
                continue;
            }
            let explain = |error: io::Error| io::Error::other(format!("{name}: {error}"));
            let bytes = fs::read(file).map_err(explain)?;
            let text = as_text(Path::new(OsStr::from_bytes(&bytes)));
            for line in text.trim_start_matches('\u{FEFF}').lines() {
                // Git passes over malformed patterns too.
                let _ = builder.add_line(None, line);
            }
        }
        builder.build().map_err(io::Error::other)
    }
}

/// Gives each stray byte a private character, so that patterns match legacy names byte for byte.
fn as_text(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().filter_map(|&b| char::from_u32(0xF700 + u32::from(b))));
    }
    text
}
