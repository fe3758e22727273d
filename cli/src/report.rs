//! Everything that the command says, for people or in JSON, and its exit status.

use std::fmt::Write as _;
use std::path::Path;
use std::sync::Arc;
use std::{io, mem};

use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::console::{Console, Line};
use crate::finding::{Failure, Finding, Place, cause, hex, name};
use crate::terminal::{is_unsafe, visible};

/// With this many bytes to say, a source waits for its turn.
const MOST_HELD: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    Findings,
    Trouble,
}

pub struct Report {
    console: Arc<Console>,
    json: bool,
    /// Findings and warnings are left out; the exit status is the same.
    is_silent: bool,
    progress: Option<ProgressBar>,
    status: Status,
    turn: Option<Turn>,
}

/// What one of many sources has to say, held until those before it have said theirs.
struct Turn {
    number: usize,
    lines: Vec<Line>,
    size: usize,
}

impl Report {
    pub fn new(json: bool, is_silent: bool) -> Self {
        let console = Arc::new(Console::new());
        Self { console, json, is_silent, progress: None, status: Status::Fine, turn: None }
    }

    /// A report of one source, with a status of its own. With a `turn`, it speaks after the
    /// reports with all lower numbers have ended.
    pub fn part(&self, turn: Option<usize>) -> Self {
        let turn = turn.map(|number| Turn { number, lines: Vec::new(), size: 0 });
        let (console, progress) = (self.console.clone(), self.progress.clone());
        Self { console, progress, status: Status::Fine, turn, ..*self }
    }

    /// Ends a [`Report::part`].
    pub fn end_part(self) -> Result<(), Failure> {
        let Some(turn) = self.turn else { return Ok(()) };
        self.console.end_turn(turn.number, turn.lines).map_err(Failure::Output)
    }

    /// Moves the records to standard error.
    pub fn leave_standard_output(&mut self) {
        self.console.leave_standard_output();
    }

    /// Holds no record back, so that an interruption loses none.
    pub fn go_live(&mut self) {
        self.console.go_live();
    }

    /// Shows a bar on a terminal, if there is a `total` of bytes.
    pub fn start_progress(&mut self, total: impl FnOnce() -> Option<u64>) {
        self.progress = self.console.start_progress(total);
    }

    pub fn progress(&self) -> Option<ProgressBar> {
        self.progress.clone()
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Writes `text` for people, or `fields` with the path in JSON.
    pub fn record(
        &mut self,
        path: &Path,
        text: impl FnOnce() -> String,
        fields: impl FnOnce() -> Value,
    ) -> Result<(), Failure> {
        let line = match self.json {
            true => json_line(path, fields()),
            false => visible(text().as_bytes()),
        };
        self.emit(Line::Record(line)).map_err(Failure::Output)
    }

    /// Writes a line that only people need.
    pub fn heading(&mut self, line: &str) -> Result<(), Failure> {
        if self.json { Ok(()) } else { self.print(line) }
    }

    /// Writes lines that are fit for a terminal as they are.
    pub fn print(&mut self, lines: &str) -> Result<(), Failure> {
        self.emit(Line::Record(lines.into())).map_err(Failure::Output)
    }

    fn emit(&mut self, line: Line) -> io::Result<()> {
        let Some(turn) = &mut self.turn else { return self.console.write(&[line]) };
        let (Line::Record(text) | Line::Note(text)) = &line;
        turn.size += text.len();
        turn.lines.push(line);
        if turn.size < MOST_HELD {
            return Ok(());
        }
        turn.size = 0;
        self.console.write_in_turn(turn.number, &mem::take(&mut turn.lines))
    }

    pub fn finding(&mut self, path: &Path, finding: &Finding) -> Result<(), Failure> {
        self.raise(Status::Findings);
        self.remark(path, finding)
    }

    /// A finding that does not affect the exit status.
    pub fn remark(&mut self, path: &Path, finding: &Finding) -> Result<(), Failure> {
        if self.is_silent {
            return Ok(());
        }
        let Finding { place: Place { line, column, offset }, reason } = finding;
        let text = || {
            let name = name(path);
            match (line, column, offset) {
                (Some(line), Some(column), _) => format!("{name}:{line}:{column}: {reason}"),
                (Some(line), None, _) => format!("{name}:{line}: {reason}"),
                (None, _, Some(offset)) => format!("{name}: offset {offset}: {reason}"),
                (None, _, None) => format!("{name}: {reason}"),
            }
        };
        self.record(path, text, || {
            json!({
                "type": "finding", "line": line, "column": column, "offset": offset,
                "reason": reason,
            })
        })
    }

    pub fn trouble(&mut self, path: &Path, error: &io::Error) {
        self.raise(Status::Trouble);
        self.say(&format!("{}: {}", name(path), cause(error)));
    }

    pub fn note(&mut self, path: &Path, message: &str) {
        if !self.is_silent {
            self.say(&format!("{}: {message}", name(path)));
        }
    }

    /// Ends a run over a tree.
    pub fn totals(&mut self, line: &str) -> Result<(), Failure> {
        self.console.flush().map_err(Failure::Output)?;
        if !self.is_silent {
            self.say(line);
        }
        Ok(())
    }

    fn say(&mut self, message: &str) {
        // Only records can fail, and the next one will again.
        let _ = self.emit(Line::Note(visible(message.as_bytes())));
    }

    /// Reports what ended the whole run.
    fn give_up(&mut self, failure: Failure) {
        let message = match failure {
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return,
            Failure::Output(error) => format!("cannot write the output: {}", cause(&error)),
            Failure::File(error) => cause(&error),
            Failure::Text(Finding { reason, .. }) | Failure::Usage(reason) => reason,
            Failure::Skipped(why) => why.into(),
        };
        self.raise(Status::Trouble);
        self.say(&message);
    }

    /// Ends the run, whose work had this `result`.
    pub fn finish(mut self, result: Result<(), Failure>) -> Status {
        if let Err(failure) = result.and(self.console.flush().map_err(Failure::Output)) {
            self.give_up(failure);
        }
        self.status
    }
}

/// `fields` and the path as one line of JSON that is fit for a terminal.
pub fn json_line(path: &Path, mut fields: Value) -> String {
    fields["path"] = path.to_str().map_or_else(|| name(path), String::from).into();
    if path.to_str().is_none() {
        fields["path_bytes"] = hex(path.as_os_str().as_encoded_bytes()).into();
    }
    // JSON itself allows DEL, the C1 controls and the direction controls to stay raw.
    let mut line = String::new();
    for c in fields.to_string().chars() {
        let _ = if is_unsafe(c) { write!(line, "\\u{:04x}", c as u32) } else { line.write_char(c) };
    }
    line
}
