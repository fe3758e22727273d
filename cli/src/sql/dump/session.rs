//! Follows the settings that decide how a dump is read, and what it has opened and must close.

use std::collections::HashMap;
use std::ops::Range;

use u8x::charset::Charset;
use u8x::column::ServerCharset;

use super::source::Fault;
use super::statement::{Kind, Statement};

/// What the meaning of a statement's bytes depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dialect {
    /// `None` until the dump names it.
    pub client: Option<ServerCharset>,
    no_backslash_escapes: bool,
    ansi_quotes: bool,
}

impl Dialect {
    pub(super) fn is_name_quote(self, quote: u8) -> bool {
        quote == b'`' || quote == b'"' && self.ansi_quotes
    }

    pub(super) fn has_escapes_in(self, quote: u8) -> bool {
        !self.no_backslash_escapes && !self.is_name_quote(quote)
    }

    pub(super) fn has_ascii_trail_bytes(self) -> bool {
        use Charset::{Big5, Gb18030, Gbk, ShiftJis};
        matches!(
            self.client.and_then(ServerCharset::standard),
            Some(ShiftJis | Gbk | Gb18030 | Big5)
        )
    }
}

const ANSI_QUOTES_MODES: [&str; 7] =
    ["ansi_quotes", "ansi", "db2", "maxdb", "mssql", "oracle", "postgresql"];

/// mysqldump and its like save these at the top and restore them at the bottom.
const SAVED_BY_MYSQLDUMP: [&str; 3] = ["@old_sql_mode", "@old_sql_notes", "@old_note_verbosity"];
/// phpMyAdmin saves this, and since version 4 restores it.
const SAVED_BY_PHPMYADMIN: &str = "@old_collation_connection";

#[derive(Default)]
pub struct Session {
    pub dialect: Dialect,
    /// The dialect at the time that each user variable was set.
    saved: HashMap<String, Dialect>,
    /// What a whole dump has closed by its end, with the words for its absence.
    open: Vec<(String, String)>,
    is_recent_phpmyadmin: bool,
    has_content: bool,
}

impl Session {
    pub fn see_comment(&mut self, comment: &[u8]) {
        if let Some([b'4'..=b'9', b'.', ..]) = comment.strip_prefix(b"-- version ") {
            self.is_recent_phpmyadmin = true;
        }
        self.has_content |= comment.starts_with(b"-- Dump completed");
    }

    pub fn run(&mut self, statement: &Statement) -> Result<(), Fault> {
        self.has_content |= statement.is_any(0, &["CREATE", "INSERT", "REPLACE"]);
        if statement.is(0, "SET") {
            let assignments = statement.list(1..statement.body().end);
            return assignments.into_iter().try_for_each(|part| self.assign(statement, part));
        }
        for (opener, closer) in [("LOCK", "UNLOCK TABLES"), ("START TRANSACTION", "COMMIT")] {
            if statement.is(0, opener) {
                self.expect(closer, format!("before the {closer} for line {}", statement.line));
            } else if statement.is(0, closer) {
                self.open.retain(|(awaited, _)| awaited != closer);
            }
        }
        Ok(())
    }

    fn expect(&mut self, closer: &str, absence: String) {
        self.open.retain(|(awaited, _)| awaited != closer);
        self.open.push((closer.into(), absence));
    }

    fn assign(&mut self, statement: &Statement, part: Range<usize>) -> Result<(), Fault> {
        let name_at = statement.after(part.start, &["NAMES", "CHARACTER SET", "CHARSET"]);
        if name_at > part.start {
            return self.set_client(statement, name_at);
        }
        let Some(equals) = part.clone().skip(1).find(|&at| statement.is(at, "=")) else {
            return Ok(());
        };
        let mut restored = None;
        for variable in (equals..part.end).map(|at| statement.lowercase(at)) {
            self.open.retain(|(awaited, _)| *awaited != variable);
            restored = restored.or(self.saved.get(&variable).copied());
        }
        let variable = statement.lowercase(equals - 1 - usize::from(statement.is(equals - 1, ":")));
        match (variable.trim_start_matches("@@"), restored) {
            ("character_set_client", Some(saved)) => self.dialect.client = saved.client,
            ("character_set_client", None) => self.set_client(statement, equals + 1)?,
            ("sql_mode", Some(saved)) => {
                self.dialect = Dialect { client: self.dialect.client, ..saved }
            }
            ("sql_mode", None) if statement.kind(equals + 1) == Some(Kind::String) => {
                let modes = statement.lowercase(equals + 1);
                let mut modes = modes.split(',').map(str::trim);
                self.dialect.ansi_quotes = modes.clone().any(|it| ANSI_QUOTES_MODES.contains(&it));
                self.dialect.no_backslash_escapes = modes.any(|it| it == "no_backslash_escapes");
            }
            (user, _) if user.starts_with('@') => self.save(variable, statement.line),
            _ => {}
        }
        Ok(())
    }

    fn save(&mut self, variable: String, line: u64) {
        let is_phpmyadmins = self.is_recent_phpmyadmin && variable == SAVED_BY_PHPMYADMIN;
        if is_phpmyadmins || SAVED_BY_MYSQLDUMP.contains(&variable.as_str()) {
            self.expect(&variable, format!("before it restores the settings saved on line {line}"));
        }
        self.saved.insert(variable, self.dialect);
    }

    fn set_client(&mut self, statement: &Statement, at: usize) -> Result<(), Fault> {
        let name = statement.lowercase(at);
        self.dialect.client = ServerCharset::from_name(name.as_bytes());
        match self.dialect.client {
            None if name == "default" || name.starts_with('@') => Ok(()),
            None => Err(Fault::at(statement.line, format!("the server has no charset '{name}'"))),
            Some(client) if client.standard().is_none() => Err(Fault::at(
                statement.line,
                format!("cannot read {name}; dump again with --default-character-set=utf8mb4"),
            )),
            Some(_) => Ok(()),
        }
    }

    /// A dump that was cut between two statements shows it only by what is missing.
    pub fn finish(&self, last_line: u64) -> Result<(), Fault> {
        match self.open.last() {
            Some((_, absence)) => Err(Fault::cut_off(last_line, absence)),
            None if !self.has_content => Err(Fault::cut_off(last_line, "before its first table")),
            None => Ok(()),
        }
    }
}
