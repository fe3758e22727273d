//! Collects changes to the tokens of a statement, and writes it out with them.

use std::io::{self, Write};
use std::ops::Range;

use super::dump::{Kind, Statement};

#[derive(Clone, Default)]
struct Edit {
    before: String,
    /// What stands for the token. Nothing takes the space before it along.
    replacement: Option<Vec<u8>>,
    after: String,
}

pub struct Editor<'a> {
    pub statement: &'a Statement,
    edits: Vec<Edit>,
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

impl<'a> Editor<'a> {
    pub fn new(statement: &'a Statement) -> Self {
        Self { statement, edits: vec![Edit::default(); statement.tokens.len()] }
    }

    pub fn is_replaced(&self, at: usize) -> bool {
        self.edits.get(at).is_none_or(|edit| edit.replacement.is_some())
    }

    pub fn replace(&mut self, tokens: Range<usize>, text: impl Into<Vec<u8>>) {
        let mut text = Some(text.into());
        for edit in self.edits.iter_mut().take(tokens.end).skip(tokens.start) {
            edit.replacement = Some(text.take().unwrap_or_default());
        }
    }

    /// Settles that the tokens stay as they are.
    pub fn keep(&mut self, tokens: Range<usize>) {
        tokens.for_each(|at| self.replace(at..at + 1, self.statement.raw(at)));
    }

    pub fn remove(&mut self, tokens: Range<usize>) {
        self.replace(tokens, "");
    }

    pub fn insert_before(&mut self, at: usize, text: &str) {
        self.edits.get_mut(at).into_iter().for_each(|edit| edit.before += text);
    }

    pub fn insert_after(&mut self, at: usize, text: &str) {
        self.edits.get_mut(at).into_iter().for_each(|edit| edit.after += text);
    }

    /// `recode` takes a gap, which may hold comments, to UTF-8.
    pub fn write(&self, recode: impl Fn(&[u8]) -> Vec<u8>, out: &mut Vec<u8>) -> io::Result<()> {
        let statement = self.statement;
        for (at, edit) in self.edits.iter().enumerate() {
            let (gap, raw) = (statement.gap_before(at), statement.raw(at));
            if edit.replacement.as_ref().is_none_or(|text| !text.is_empty()) || gap != b" " {
                out.write_all(&recode(gap))?;
            }
            out.write_all(edit.before.as_bytes())?;
            // Quotes need no space around them, but the hexadecimal that replaces them does.
            let touches_string = (at.saturating_sub(1)..=at)
                .any(|at| self.is_replaced(at) && statement.kind(at) == Some(Kind::String));
            let first = edit.replacement.as_deref().unwrap_or(raw).first();
            if touches_string && [out.last(), first].iter().all(|byte| byte.is_some_and(is_in_word))
            {
                out.push(b' ');
            }
            match (&edit.replacement, statement.kind(at)) {
                (Some(text), _) => out.write_all(text),
                _ if str::from_utf8(raw).is_ok() => out.write_all(raw),
                (_, Some(Kind::QuotedName)) => {
                    write!(out, "`{}`", statement.name(at).replace('`', "``"))
                }
                _ => out.write_all(statement.name(at).as_bytes()),
            }?;
            out.write_all(edit.after.as_bytes())?;
        }
        out.write_all(&recode(statement.gap_before(self.edits.len())))
    }
}
