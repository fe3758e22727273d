//! Reads the definition of a key.

use std::ops::Range;

use super::super::dump::Statement;
use super::column::Column;

#[derive(Clone, Debug, PartialEq)]
pub enum KeyKind {
    Unique,
    Plain,
    Fulltext,
    /// Refers to these columns of a table in the same database.
    Foreign {
        table: String,
        columns: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyPart {
    /// `None` for an expression.
    pub column: Option<usize>,
    pub prefix: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub name: String,
    pub kind: KeyKind,
    pub parts: Vec<KeyPart>,
    /// MariaDB keeps a long unique key as a hash, which has no limit.
    pub is_hashed: bool,
}

#[rustfmt::skip]
const STARTS: &[&str] = &[
    "CONSTRAINT", "PRIMARY", "UNIQUE", "KEY", "INDEX", "FULLTEXT", "SPATIAL", "FOREIGN", "CHECK",
    "PERIOD FOR", "VECTOR KEY", "VECTOR INDEX", "LIKE",
];

impl Key {
    /// Whether the element of a table at `at` is something else than a column.
    pub(super) fn or_constraint_is_at(statement: &Statement, at: usize) -> bool {
        statement.is_any(at, STARTS)
    }

    /// The key in `range` with the tokens of each part, if it is of a kind that a charset affects.
    pub(super) fn read(
        statement: &Statement,
        range: Range<usize>,
        columns: &[Column],
    ) -> Option<(Self, Vec<Range<usize>>)> {
        let find = |words: &[&str]| {
            statement.outermost(range.clone()).find(|&at| statement.is_any(at, words))
        };
        let open = find(&["("])?;
        let kind_at = find(&STARTS[1..]).filter(|&at| at < open)?;
        let names =
            |list: Vec<Range<usize>>| list.iter().map(|it| statement.name(it.start)).collect();
        let kind = match statement.lowercase(kind_at).as_str() {
            "primary" | "unique" => KeyKind::Unique,
            "key" | "index" => KeyKind::Plain,
            "fulltext" => KeyKind::Fulltext,
            "foreign" => {
                let table_at = find(&["REFERENCES"])? + 1;
                let columns = names(statement.bracketed_list(table_at + 1));
                KeyKind::Foreign { table: statement.name(table_at), columns }
            }
            _ => return None,
        };
        let places = statement.bracketed_list(open);
        let part = |place: &Range<usize>| KeyPart {
            column: position(columns, &statement.name(place.start)),
            prefix: statement
                .number(place.start + 2)
                .filter(|_| statement.is(place.start + 1, "(")),
        };
        let name_at = statement.after(kind_at + 1, &["KEY", "INDEX"]);
        let name = match statement.is(kind_at, "PRIMARY") {
            true => "PRIMARY".into(),
            false if name_at < open => statement.name(name_at),
            false if kind_at > range.start + 1 => statement.name(kind_at - 1),
            false => statement.name(open + 1),
        };
        let is_hashed = kind == KeyKind::Unique && find(&["USING HASH"]).is_some();
        Some((Self { name, kind, parts: places.iter().map(part).collect(), is_hashed }, places))
    }

    /// The key that the definition of column `index` declares by the way.
    pub(super) fn read_inline(
        statement: &Statement,
        range: Range<usize>,
        index: usize,
    ) -> Option<Self> {
        let name = statement.name(range.start);
        statement.outermost(range).find(|&at| statement.is_any(at, &["PRIMARY KEY", "UNIQUE"]))?;
        let parts = vec![KeyPart { column: Some(index), prefix: None }];
        Some(Self { name, kind: KeyKind::Unique, parts, is_hashed: false })
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter_map(|part| part.column)
    }
}

/// The names of columns are the same in either case.
pub(super) fn position(columns: &[Column], name: &str) -> Option<usize> {
    columns.iter().position(|column| column.name.eq_ignore_ascii_case(name))
}
