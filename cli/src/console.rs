//! Writes lines to standard output and standard error, those of several threads in a fixed order.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};

pub enum Line {
    /// A result: for standard output, unless the text goes there.
    Record(String),
    /// A message for standard error.
    Note(String),
}

pub struct Console {
    state: Mutex<State>,
    turn_passed: Condvar,
}

struct State {
    records: BufWriter<Box<dyn Write + Send>>,
    /// Whether each record is wanted at once.
    is_live: bool,
    wants_progress: bool,
    progress: ProgressBar,
    /// The number of the source whose lines come next.
    turn: usize,
    /// The lines of later sources that are done.
    waiting: BTreeMap<usize, Vec<Line>>,
}

impl Console {
    pub fn new() -> Self {
        let state = State {
            records: BufWriter::with_capacity(64 * 1024, Box::new(io::stdout())),
            is_live: io::stdout().is_terminal(),
            wants_progress: io::stderr().is_terminal(),
            progress: ProgressBar::hidden(),
            turn: 0,
            waiting: BTreeMap::new(),
        };
        Self { state: Mutex::new(state), turn_passed: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves the records to standard error.
    pub fn leave_standard_output(&self) {
        let mut state = self.state();
        state.records = BufWriter::new(Box::new(io::stderr()));
        state.wants_progress &= !state.is_live;
        state.is_live = true;
    }

    /// Holds no record back, so that an interruption loses none.
    pub fn go_live(&self) {
        self.state().is_live = true;
    }

    /// Shows a bar on a terminal. Without a `total`, the input may be typed there.
    pub fn start_progress(&self, total: impl FnOnce() -> Option<u64>) -> Option<ProgressBar> {
        let mut state = self.state();
        let total = state.wants_progress.then(total)??;
        let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
        state.progress = ProgressBar::new(total).with_style(style.ok()?);
        Some(state.progress.clone())
    }

    pub fn write(&self, lines: &[Line]) -> io::Result<()> {
        self.state().write(lines)
    }

    /// Writes `lines` once all the sources before `turn` are done.
    pub fn write_in_turn(&self, turn: usize, lines: &[Line]) -> io::Result<()> {
        let state = self.turn_passed.wait_while(self.state(), |state| state.turn != turn);
        state.unwrap_or_else(PoisonError::into_inner).write(lines)
    }

    /// Takes the last lines of source number `turn`, and writes all that is now due.
    pub fn end_turn(&self, turn: usize, lines: Vec<Line>) -> io::Result<()> {
        let state = &mut *self.state();
        state.waiting.insert(turn, lines);
        let mut written = Ok(());
        while let Some(lines) = state.waiting.remove(&state.turn) {
            written = written.and(state.write(&lines));
            state.turn += 1;
        }
        self.turn_passed.notify_all();
        written
    }

    /// Clears the bar, and writes the records that were held back.
    pub fn flush(&self) -> io::Result<()> {
        let mut state = self.state();
        state.progress.finish_and_clear();
        state.records.flush()
    }
}

impl State {
    fn write(&mut self, lines: &[Line]) -> io::Result<()> {
        let Self { records, is_live, progress, .. } = self;
        let mut write = || {
            for line in lines {
                match line {
                    Line::Record(text) => {
                        records.write_all(text.as_bytes())?;
                        records.write_all(b"\n")?;
                    }
                    // A failure to flush comes again with the next record. If standard error is
                    // gone, the exit status must do.
                    Line::Note(text) => {
                        let _ = records.flush();
                        let _ = io::stderr().write_all(format!("u8x: {text}\n").as_bytes());
                    }
                }
            }
            if *is_live { records.flush() } else { Ok(()) }
        };
        if self.wants_progress && !lines.is_empty() { progress.suspend(write) } else { write() }
    }
}
