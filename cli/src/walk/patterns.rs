//! Patterns of names: `.gitignore` where Git cannot be asked, `--include` and `--exclude`.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::finding::Failure;

/// What one directory's `.gitignore` says of the paths under it.
pub struct IgnoreFile {
    patterns: Gitignore,
    /// The length of the directory's absolute path, with a slash.
    prefix: usize,
}

impl IgnoreFile {
    /// The `ignore` crate's own reader stops at the first line that is not UTF-8, and the trees
    /// that need converting have such comments.
    pub fn read(directory: &Path, prefix: usize) -> io::Result<Self> {
        let mut builder = GitignoreBuilder::new(".");
        for name in [".git/info/exclude", ".gitignore"] {
            let file = directory.join(name);
            if !file.is_file() {
                continue;
            }
            let explain = |error: io::Error| io::Error::other(format!("{name}: {error}"));
            let text = as_text(&fs::read(file).map_err(explain)?);
            for line in text.trim_start_matches('\u{FEFF}').lines() {
                // Git passes over malformed patterns too.
                let _ = builder.add_line(None, &with_literal_braces(line));
            }
        }
        Ok(Self { patterns: builder.build().map_err(io::Error::other)?, prefix })
    }

    /// `None` if no pattern matches.
    pub fn ignores(&self, absolute: &[u8], is_dir: bool) -> Option<bool> {
        let answer = self.patterns.matched(as_text(&absolute[self.prefix..]), is_dir);
        (!answer.is_none()).then(|| answer.is_ignore())
    }
}

/// To Git, `{a,b}` is five characters.
fn with_literal_braces(pattern: &str) -> String {
    let (mut escaped, mut is_quoted) = (String::new(), false);
    for c in pattern.chars() {
        if matches!(c, '{' | '}') && !is_quoted {
            escaped.push('\\');
        }
        escaped.push(c);
        is_quoted = c == '\\' && !is_quoted;
    }
    escaped
}

/// The patterns of one option.
pub struct Globs(Gitignore);

impl Globs {
    pub fn new(option: &str, globs: &[OsString]) -> Result<Self, Failure> {
        let malformed = |error| Failure::Usage(format!("{option}: {error}"));
        let mut builder = GitignoreBuilder::new(".");
        for glob in globs {
            let glob = as_text(glob.as_encoded_bytes());
            let glob = glob.replacen("./", "/", usize::from(glob.starts_with("./")));
            // To the crate, a leading `#` starts a comment.
            builder.add_line(None, &glob.replace('#', "\\#")).map_err(malformed)?;
        }
        builder.build().map(Self).map_err(malformed)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn match_path(&self, path: &[u8], is_dir: bool) -> bool {
        !self.is_empty() && self.0.matched(as_text(path), is_dir).is_ignore()
    }

    /// Whether the file at `path` matches, or a directory that `path` names on the way to it.
    pub fn cover(&self, path: &Path) -> bool {
        let mut ancestors = path.ancestors().map(|path| path.as_os_str().as_encoded_bytes());
        ancestors.next().is_some_and(|file| self.match_path(file, false))
            || ancestors.any(|directory| !directory.is_empty() && self.match_path(directory, true))
    }
}

/// Gives each stray byte a private character, so that patterns match legacy names byte for byte.
fn as_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().filter_map(|&b| char::from_u32(0xF700 + u32::from(b))));
    }
    text
}
