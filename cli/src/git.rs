//! Asks Git which files it takes, and what is staged.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::finding::cause;
use crate::platform::os_string;

fn git(arguments: &str) -> Command {
    let mut command = Command::new("git");
    // The first setting names a program to run, which a tree from elsewhere must not choose.
    for setting in ["core.fsmonitor=", "core.precomposeUnicode=false", "diff.relative=false"] {
        command.args(["-c", setting]);
    }
    command.args(arguments.split(' ')).stdin(Stdio::null());
    command
}

/// Git for the work tree around `directory`, whichever one a hook's environment names.
fn git_in(directory: &Path, arguments: &str) -> Command {
    let mut command = git(arguments);
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"] {
        command.env_remove(variable);
    }
    command.current_dir(directory);
    command
}

fn cannot_run(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot run git: {}", cause(&error)))
}

fn output_of(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command.output().map_err(cannot_run)?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let message = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(format!("git: {}", message.lines().next().unwrap_or("failed"))))
}

/// The files under `directory` that are tracked or not ignored, each ended by a NUL. A nested
/// repository is one entry.
pub fn files(directory: &Path) -> io::Result<Vec<u8>> {
    output_of(&mut git_in(directory, "ls-files -z --cached --others --exclude-standard"))
}

pub fn ignores(directory: &Path) -> bool {
    output_of(&mut git_in(directory, "check-ignore -q .")).is_ok()
}

/// The regular files that the next commit adds or changes, by their paths from the top of the
/// work tree, with the names of their blobs.
pub fn staged(paths: &[PathBuf]) -> io::Result<Vec<(PathBuf, String)>> {
    output_of(&mut git("rev-parse --git-dir"))?;
    let mut diff = git("--literal-pathspecs diff --cached --raw -z --no-abbrev --no-renames --");
    let listing = output_of(diff.args(paths))?;
    let fields: Vec<_> = listing.split(|&byte| byte == 0).collect();
    let file = |[change, path]: &[&[u8]; 2]| {
        let words: Vec<_> = str::from_utf8(change).ok()?.split(' ').collect();
        let [_, mode, _, blob, _] = words[..] else { return None };
        mode.starts_with("100").then(|| (os_string(path).into(), blob.into()))
    };
    Ok(fields.as_chunks().0.iter().filter_map(file).collect())
}

/// Reads blobs through one process.
pub struct Blobs {
    git: Child,
    /// What is left of the last blob, and then the answers to come.
    answers: io::Take<BufReader<ChildStdout>>,
}

impl Blobs {
    pub fn new() -> io::Result<Self> {
        let mut batch = git("cat-file --batch");
        let mut git =
            batch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
        let answers = git.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { git, answers: BufReader::new(answers).take(0) })
    }

    pub fn open(&mut self, blob: &str) -> io::Result<impl Read + use<'_>> {
        io::copy(&mut self.answers, &mut io::sink())?;
        writeln!(self.git.stdin.as_ref().ok_or(io::ErrorKind::BrokenPipe)?, "{blob}")?;
        // A line end follows each blob.
        let mut lines = self.answers.get_mut().lines();
        let heading = lines.find(|line| !line.as_ref().is_ok_and(String::is_empty)).transpose()?;
        let size = heading.and_then(|heading| heading.rsplit(' ').next()?.parse().ok());
        self.answers.set_limit(size.ok_or_else(|| io::Error::other("git lacks its blob"))?);
        Ok(&mut self.answers)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // It may be in the middle of a blob that nobody will read.
        let _ = self.git.kill();
        let _ = self.git.wait();
    }
}
