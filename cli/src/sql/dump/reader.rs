//! Gathers tokens into statements.

use std::io::Read;

use super::lexer::{Lexeme, Lexer, MAX_DELIMITER};
use super::rows::{RowVisitor, read_rows};
use super::session::{Dialect, Session};
use super::source::{Fault, Source};
use super::statement::{Kind, Statement, Token};

/// The longest statement, not counting the rows of an `INSERT`.
const MAX_TOKENS: usize = 250_000;
const MAX_BYTES: usize = 16 << 20;

#[rustfmt::skip]
const VERBS: &[&str] = &[
    "ALTER", "ANALYZE", "BEGIN", "CALL", "CHANGE", "COMMIT", "CREATE", "DEALLOCATE", "DELETE", "DO",
    "DROP", "EXECUTE", "FLUSH", "GRANT", "IF", "INSERT", "INSTALL", "LOCK", "OPTIMIZE", "PREPARE",
    "RENAME", "REPLACE", "RESET", "REVOKE", "SELECT", "SET", "START", "STOP", "TRUNCATE", "UNLOCK",
    "UPDATE", "USE",
];

pub enum Item {
    /// White space, a comment, or a `DELIMITER` line.
    Filler(Vec<u8>),
    Statement(Statement),
    /// An `INSERT` up to its `VALUES`. [`Reader::rows`] must be called next.
    Insert(Statement),
}

pub struct Reader<R> {
    lexer: Lexer<R>,
    session: Session,
    /// The line of the last thing that was no white space.
    last_line: u64,
}

impl<R: Read> Reader<R> {
    pub fn open(input: R) -> Result<Self, Fault> {
        let lexer = Lexer::new(Source::open(input)?);
        Ok(Self { lexer, session: Session::default(), last_line: 1 })
    }

    pub fn dialect(&self) -> Dialect {
        self.lexer.dialect
    }

    /// `None` at the end of a whole dump.
    pub fn next_item(&mut self) -> Result<Option<Item>, Fault> {
        let mut statement = self.new_statement();
        let first = self.lexer.next(&mut statement.text, true)?;
        if !statement.text.trim_ascii().is_empty() {
            self.last_line = statement.line;
        }
        match first {
            Lexeme::End => return self.session.finish(self.last_line).map(|()| None),
            Lexeme::Filler => self.session.see_comment(&statement.text),
            _ if statement.text.eq_ignore_ascii_case(b"DELIMITER") => {
                self.change_delimiter(&mut statement)?;
            }
            _ => {
                let has_rows = self.read_statement(&mut statement, first)?;
                self.session.run(&statement)?;
                self.lexer.dialect = self.session.dialect;
                let item = if has_rows { Item::Insert } else { Item::Statement };
                return Ok(Some(item(statement)));
            }
        }
        Ok(Some(Item::Filler(statement.text)))
    }

    /// Shows `visitor` the rows, each of `width` values. Returns the rest of the statement.
    pub fn rows(
        &mut self,
        width: usize,
        visitor: &mut impl RowVisitor,
    ) -> Result<Statement, Fault> {
        read_rows(&mut self.lexer, width, visitor)?;
        let mut rest = self.new_statement();
        self.last_line = rest.line;
        loop {
            let start = rest.text.len();
            let lexeme = self.lexer.next(&mut rest.text, false)?;
            if add(&mut rest, lexeme, start)? == Some(Kind::Delimiter) {
                return Ok(rest);
            }
            if !rest.tokens.is_empty() && !rest.is_any(0, &["ON", "AS"]) {
                let reason = format!("expected ',' or ';' after a row, not '{}'", start_of(&rest));
                return Err(Fault::at(rest.line, reason));
            }
        }
    }

    fn new_statement(&mut self) -> Statement {
        let (line, dialect) = (self.lexer.source.line(), self.lexer.dialect);
        Statement { text: Vec::new(), tokens: Vec::new(), line, dialect }
    }

    /// Reads on to the delimiter, or to the rows; returns whether it was the rows.
    fn read_statement(&mut self, statement: &mut Statement, first: Lexeme) -> Result<bool, Fault> {
        let (mut lexeme, mut start, mut may_have_rows) = (first, 0, false);
        loop {
            match (add(statement, lexeme, start)?, statement.tokens.len()) {
                (None, _) => {}
                (Some(Kind::Delimiter), _) => return Ok(false),
                (Some(_), 1) if !statement.is_any(0, VERBS) => return Err(self.foreign(statement)),
                (Some(_), 1) => may_have_rows = statement.is_any(0, &["INSERT", "REPLACE"]),
                (Some(_), count) if may_have_rows => {
                    if statement.is_any(count - 1, &["VALUES", "VALUE"]) && self.row_follows()? {
                        return Ok(true);
                    }
                    may_have_rows = !statement.is_any(count - 1, &["SELECT", "SET"]);
                }
                (Some(_), _) => {}
            }
            start = statement.text.len();
            lexeme = self.lexer.next(&mut statement.text, false)?;
        }
    }

    /// A column may be called `value`; a comma or a bracket closes it then.
    fn row_follows(&mut self) -> Result<bool, Fault> {
        let ahead = self.lexer.source.ahead(MAX_DELIMITER)?;
        Ok(!matches!(ahead.trim_ascii_start().first(), Some(b',' | b')')))
    }

    fn foreign(&mut self, statement: &Statement) -> Fault {
        if self.lexer.source.ahead(1).is_ok_and(<[u8]>::is_empty) {
            return Fault::cut_off(statement.line, "inside the statement that starts here");
        }
        Fault::at(statement.line, format!("no SQL statement starts with '{}'", start_of(statement)))
    }

    fn change_delimiter(&mut self, line: &mut Statement) -> Result<(), Fault> {
        let start = line.text.len();
        self.lexer.rest_of_line(&mut line.text)?;
        match line.text[start..].trim_ascii().split(u8::is_ascii_whitespace).next() {
            Some(word) if (1..=MAX_DELIMITER).contains(&word.len()) && word.is_ascii() => {
                self.lexer.delimiter = word.into();
                Ok(())
            }
            _ if !line.text.ends_with(b"\n") => Err(Fault::cut_off(line.line, "after DELIMITER")),
            _ => Err(Fault::at(line.line, "DELIMITER needs 1 to 16 ASCII characters after it")),
        }
    }
}

/// Records the lexeme that was read from `start` on, and returns its kind if it is a token.
fn add(statement: &mut Statement, lexeme: Lexeme, start: usize) -> Result<Option<Kind>, Fault> {
    if statement.tokens.len() > MAX_TOKENS || statement.text.len() > MAX_BYTES {
        let reason = "the statement is too long: only an INSERT may pass 16 MiB or 250,000 tokens";
        return Err(Fault::at(statement.line, reason));
    }
    match lexeme {
        Lexeme::End => Err(Fault::cut_off(statement.line, "inside the statement that starts here")),
        Lexeme::Filler | Lexeme::Gate => Ok(None),
        Lexeme::Token(kind) => {
            statement.tokens.push(Token { kind, span: start..statement.text.len() });
            Ok(Some(kind))
        }
    }
}

fn start_of(statement: &Statement) -> String {
    statement.name(0).chars().take(20).collect()
}
