//! Lists the files that the arguments name. In a work tree it takes what Git takes; elsewhere it
//! leaves out what `.gitignore` files exclude.

mod patterns;

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use patterns::{Globs, IgnoreFile};

use crate::arguments::Sources;
use crate::finding::{Failure, cause};
use crate::report::Report;
use crate::{git, temporary};

const REPOSITORIES: [&str; 4] = [".git", ".hg", ".svn", ".bzr"];

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    StandardInput,
    Argument,
    /// Found in a directory, or in Git's index.
    Tree,
}

pub struct Source {
    pub path: PathBuf,
    pub origin: Origin,
    /// Not a pipe or a device.
    pub is_file: bool,
}

impl Source {
    pub fn size(&self) -> Option<u64> {
        self.is_file.then(|| fs::metadata(&self.path).map_or(0, |metadata| metadata.len()))
    }
}

#[derive(Default)]
pub struct Listing {
    pub sources: Vec<Source>,
    /// Whether a directory was named.
    pub is_tree: bool,
    /// Directories, and the links, pipes and devices in them.
    pub others: Vec<PathBuf>,
    /// Temporary files of another run, which may have been killed.
    pub temporaries: Vec<PathBuf>,
}

/// What `--include` and `--exclude` leave.
pub struct Selection {
    included: Globs,
    excluded: Globs,
}

impl Selection {
    pub fn new(arguments: &Sources) -> Result<Self, Failure> {
        let included = Globs::new("--include", &arguments.include)?;
        Ok(Self { included, excluded: Globs::new("--exclude", &arguments.exclude)? })
    }

    pub fn takes_file(&self, path: &Path) -> bool {
        (self.included.is_empty() || self.included.cover(path)) && !self.excluded.cover(path)
    }
}

/// What cannot be listed is reported, and the rest goes on.
pub fn list(arguments: &Sources, report: &mut Report) -> Result<Listing, Failure> {
    let standard_input = [PathBuf::from("-")];
    let paths = if arguments.paths.is_empty() { &standard_input } else { &arguments.paths[..] };
    let mut walk = Walk {
        listing: Listing::default(),
        selection: Selection::new(arguments)?,
        ignores: !arguments.no_ignore,
        absolute: Vec::new(),
        top: 0,
        report,
    };
    for path in paths {
        if let Err(error) = walk.argument(path) {
            walk.report.trouble(path, &error);
        }
    }
    Ok(walk.listing)
}

/// Who decides which entries of a directory count.
#[derive(Clone)]
enum Rules {
    TakeAll,
    /// Those of the directories around the current one, outermost first.
    IgnoreFiles(Vec<Rc<IgnoreFile>>),
    Git(Rc<Taken>),
}

/// Git's files and their directories, by what follows the first `prefix` bytes of their paths.
struct Taken {
    files: HashSet<Vec<u8>>,
    directories: HashSet<Vec<u8>>,
    prefix: usize,
}

struct Walk<'a> {
    listing: Listing,
    selection: Selection,
    ignores: bool,
    /// The path of the current entry, with slashes. A directory that is being read ends in one.
    absolute: Vec<u8>,
    /// How much of `absolute` is the directory that was named.
    top: usize,
    report: &'a mut Report,
}

impl Walk<'_> {
    fn argument(&mut self, path: &Path) -> io::Result<()> {
        let source = |origin, is_file| Source { path: path.into(), origin, is_file };
        if path == Path::new("-") {
            self.listing.sources.push(source(Origin::StandardInput, false));
            return Ok(());
        }
        let metadata = fs::metadata(path)?;
        if !metadata.is_dir() {
            if self.selection.takes_file(path) {
                self.listing.sources.push(source(Origin::Argument, metadata.is_file()));
            }
            return Ok(());
        }
        self.listing.is_tree = true;
        self.listing.others.push(path.into());
        let rules = self.rules_around(path)?;
        self.top = self.absolute.len();
        let included = &self.selection.included;
        let is_included = included.is_empty() || included.match_path(bytes_of(path), true);
        self.directory(path, rules, is_included)
    }

    /// The rules that reach into `directory` from above, up to the top of its work tree.
    fn rules_around(&mut self, directory: &Path) -> io::Result<Rules> {
        let canonical = directory.canonicalize()?;
        let top = canonical.ancestors().find(|folder| folder.join(".git").exists());
        let mut outer = top.unwrap_or(&canonical).to_owned();
        let mut files = Vec::new();
        self.absolute = b"/".into();
        for name in canonical.iter().skip(outer.iter().count()).filter(|_| self.ignores) {
            files.push(Rc::new(IgnoreFile::read(&outer, self.absolute.len())?));
            self.absolute.extend([name.as_encoded_bytes(), b"/"].concat());
            outer.push(name);
        }
        if !self.ignores {
            return Ok(Rules::TakeAll);
        }
        // The top itself is seen to be one when it is read.
        let is_below_top = !files.is_empty();
        let from_git = is_below_top.then(|| self.ask_git(directory, top?)).flatten();
        Ok(from_git.unwrap_or(Rules::IgnoreFiles(files)))
    }

    /// What Git takes from `directory`, in the work tree at `top`.
    fn ask_git(&mut self, directory: &Path, top: &Path) -> Option<Rules> {
        // Git would pass over a `.git` that holds no repository, and answer for an outer one.
        if !top.join(".git/HEAD").exists() && !top.join(".git").is_file() {
            return None;
        }
        let explain = |error: &_| {
            self.report.note(directory, &format!("going by .gitignore alone: {}", cause(error)));
        };
        let listing = git::files(directory).inspect_err(explain).ok()?;
        // An ignored directory counts when it is named.
        if listing.is_empty() && git::ignores(directory) {
            return None;
        }
        let (mut files, mut directories) = (HashSet::new(), HashSet::new());
        for file in listing.split(|&byte| byte == 0) {
            let file = file.strip_suffix(b"/").unwrap_or(file);
            for slash in memchr::memrchr_iter(b'/', file) {
                if !directories.insert(file[..slash].to_vec()) {
                    break;
                }
            }
            files.insert(file.to_vec());
        }
        Some(Rules::Git(Rc::new(Taken { files, directories, prefix: self.absolute.len() })))
    }

    fn directory(&mut self, path: &Path, mut rules: Rules, is_included: bool) -> io::Result<()> {
        // An entry would keep its directory open, and a deep tree has more levels than descriptors.
        let detach = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?));
        let entries = fs::read_dir(path)?.map(|entry| detach(entry?));
        let mut entries: Vec<(OsString, FileType)> = entries.collect::<io::Result<_>>()?;
        entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));

        let length = self.absolute.len();
        let has = |wanted| entries.iter().any(|(name, _)| name == wanted);
        if matches!(rules, Rules::IgnoreFiles(_)) && has(".git") {
            rules = self.ask_git(path, path).unwrap_or(Rules::IgnoreFiles(Vec::new()));
        }
        if let Rules::IgnoreFiles(files) = &mut rules
            && (has(".gitignore") || has(".git"))
        {
            files.push(Rc::new(IgnoreFile::read(path, length)?));
        }
        for (name, kind) in entries {
            let path = path.join(&name);
            self.absolute.extend_from_slice(name.as_encoded_bytes());
            if let Err(error) = self.entry(&path, &name, kind, &rules, is_included) {
                self.report.trouble(&path, &error);
            }
            self.absolute.truncate(length);
        }
        Ok(())
    }

    fn entry(
        &mut self,
        path: &Path,
        name: &OsStr,
        kind: FileType,
        rules: &Rules,
        is_included: bool,
    ) -> io::Result<()> {
        if kind.is_file() && temporary::is_temporary(name) {
            self.listing.temporaries.push(path.into());
            return Ok(());
        }
        // A pattern may start at the directory that was named, or at the current one.
        let matches = |globs: &Globs| {
            [&self.absolute[self.top..], bytes_of(path)]
                .iter()
                .any(|path| globs.match_path(path, kind.is_dir()))
        };
        let is_included = is_included || matches(&self.selection.included);
        if REPOSITORIES.iter().any(|repository| name == *repository)
            || matches(&self.selection.excluded)
            || !self.is_taken(path, kind.is_dir(), rules)
        {
            return Ok(());
        }
        if is_included && kind.is_file() {
            let source = Source { path: path.into(), origin: Origin::Tree, is_file: true };
            self.listing.sources.push(source);
        } else if is_included {
            self.listing.others.push(path.into());
        }
        if kind.is_dir() {
            self.absolute.push(b'/');
            self.directory(path, rules.clone(), is_included)?;
        }
        Ok(())
    }

    fn is_taken(&mut self, path: &Path, is_dir: bool, rules: &Rules) -> bool {
        match rules {
            Rules::TakeAll => true,
            Rules::IgnoreFiles(files) => {
                files.iter().rev().find_map(|file| file.ignores(&self.absolute, is_dir))
                    != Some(true)
            }
            Rules::Git(taken) => {
                let relative = &self.absolute[taken.prefix..];
                let is_listed = taken.files.contains(relative);
                if is_dir && is_listed && path.join(".git").exists() {
                    self.report.note(path, "skipped: another repository, read only when named");
                }
                if is_dir { taken.directories.contains(relative) } else { is_listed }
            }
        }
    }
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}
