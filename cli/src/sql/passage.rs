//! Finds the text in definitions: comments of tables and columns, and the strings in views,
//! triggers, routines and expressions.

use std::collections::HashSet;
use std::ops::Range;

use u8x::column::ServerCharset;
use u8x::validate::validate;

use super::dump::{Dialect, Kind, Literal, Origin, Statement};
use super::schema::TableSyntax;
use super::stored::is_unicode;

/// A string that is no value of a column.
pub struct Passage {
    /// With its introducer.
    pub tokens: Range<usize>,
    pub literal: Literal,
    /// The charset that it is declared in. All passages in one are judged together.
    pub charset: ServerCharset,
    /// Whether it follows `COMMENT`, so that nothing depends on it.
    pub is_comment: bool,
}

/// The members and the default of each column that are literals: the column, and where they start.
pub fn column_literals(syntax: &TableSyntax) -> impl Iterator<Item = (usize, usize)> {
    syntax.columns.iter().enumerate().flat_map(|(column, places)| {
        places.members.iter().chain(&places.default).map(move |&at| (column, at))
    })
}

/// The charset that statements are declared to be in, with one name for all of Unicode.
pub fn client_charset(dialect: Dialect) -> ServerCharset {
    let is_legacy =
        |&client: &ServerCharset| client != ServerCharset::BINARY && !is_unicode(client);
    dialect.client.filter(is_legacy).unwrap_or(ServerCharset::UTF8MB4)
}

/// Strings in hexadecimal are left out: they mean the same to every client.
pub fn passages(statement: &Statement, syntax: Option<&TableSyntax>) -> Vec<Passage> {
    let values: HashSet<_> =
        syntax.into_iter().flat_map(column_literals).map(|(_, at)| at).collect();
    let (mut passages, mut at) = (Vec::new(), 0);
    while at < statement.tokens.len() {
        let may_start = statement.kind(at) == Some(Kind::String)
            || statement.kind(at + 1) == Some(Kind::String);
        let Some((literal, end)) = may_start.then(|| statement.literal(at)).flatten() else {
            at += 1;
            continue;
        };
        let is_comment = at > 0 && statement.is(at - 1, "COMMENT")
            || at > 1 && statement.is(at - 2, "COMMENT =");
        let charset = match literal.origin {
            Origin::Introduced(named) if is_unicode(named) => ServerCharset::UTF8MB4,
            Origin::Introduced(named) => named,
            // The server keeps a routine's comment in UTF-8, whatever its body is in.
            _ if is_comment && validate(&literal.bytes).is_ok() => ServerCharset::UTF8MB4,
            _ => client_charset(statement.dialect),
        };
        if !literal.is_hex && !values.contains(&at) {
            passages.push(Passage { tokens: at..end, literal, charset, is_comment });
        }
        at = end;
    }
    passages
}

/// What a plan calls the passages in `charset`.
pub fn name_of_passages(charset: ServerCharset) -> String {
    format!("{PASSAGES}{}", charset.name())
}

pub const PASSAGES: &str = "definitions in ";
