//! The `u8x` command, run as a user runs it.

#![cfg(unix)]

mod check;
mod convert;
mod declarations;
mod documents;
mod in_place;
mod manual;
mod names;
mod rewrite;
mod selection;
mod shell;
mod sql;
mod writing;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

const U8X: &str = env!("CARGO_BIN_EXE_u8x");
const PNG: &[u8] = b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01\xE0\xE1";
const COMMENT: &str = "// читаем список пользователей\n";

struct Run {
    status: i32,
    stdout: Vec<u8>,
    /// Without the line of totals.
    stderr: String,
    totals: String,
}

impl Run {
    fn of(command: &mut Command, input: &[u8]) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The command may stop reading early.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let mut stderr = String::from_utf8(output.stderr).unwrap();
        let last = stderr.trim_end().rfind('\n').map_or(0, |end| end + 1);
        let words: Vec<_> = stderr[last..].split([' ', ':', '\n']).take(4).collect();
        let has_totals = matches!(words[..], ["u8x", "", _, "file" | "files"]);
        let totals = stderr.split_off(if has_totals { last } else { stderr.len() });
        Self { status: output.status.code().unwrap(), stdout: output.stdout, stderr, totals }
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    /// The exit status, standard output and standard error.
    fn all(&self) -> (i32, &str, &str) {
        (self.status, self.text(), &self.stderr)
    }

    fn json(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs `u8x` as a filter.
fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(Command::new(U8X).args(arguments.split_whitespace()), input.as_ref())
}

/// `text` as glibc's iconv encodes it.
fn iconv(charset: &str, text: &str) -> Vec<u8> {
    let run = Run::of(Command::new("iconv").args(["-f", "UTF-8", "-t", charset]), text.as_bytes());
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

/// A scratch directory.
struct Tree(tempfile::TempDir);

impl Tree {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<[u8]>) -> PathBuf {
        self.0.path().join(OsStr::from_bytes(name.as_ref()))
    }

    fn write(&self, name: impl AsRef<[u8]>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn read(&self, name: impl AsRef<[u8]>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    fn u8x(&self, arguments: &str) -> Run {
        Run::of(Command::new(U8X).args(arguments.split_whitespace()).current_dir(&self.0), b"")
    }

    /// Runs a Bash script in which `$U8X` is the command, as is `u8x`, and Git has no settings
    /// but an author.
    fn shell(&self, script: &str) -> Run {
        const SETUP: &str = r#"unset ${!GIT_*}; PATH=${U8X%/*}:$PATH
            export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
            export GIT_{AUTHOR,COMMITTER}_NAME=u8x GIT_{AUTHOR,COMMITTER}_EMAIL=u8x@example.com"#;
        let mut bash = Command::new("bash");
        bash.args(["-c", &format!("{SETUP}\n{script}")]).env("U8X", U8X).current_dir(&self.0);
        Run::of(&mut bash, b"")
    }

    /// The same for a script of which no command may fail.
    #[track_caller]
    fn prepare(&self, script: &str) -> &Self {
        let run = self.shell(&format!("set -e; {script}"));
        assert_eq!(run.status, 0, "{script}: {}{}", run.text(), run.stderr);
        self
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }
}
