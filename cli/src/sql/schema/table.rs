//! Reads `CREATE TABLE`, and the keys that phpMyAdmin adds afterwards.

use std::ops::Range;

use memchr::memmem;
use u8x::column::ServerCharset;

use super::super::dump::{Fault, Statement};
use super::column::{Column, ColumnSyntax, Encoding};
use super::key::{Key, position};

/// Stands before the columns of a table that a plan was applied to. What a person settled could
/// not be told from its values, so a second run must know to leave them alone.
pub const SETTLED_MARK: &str = "/* converted by a u8x plan */";

/// The server's limits.
const MAX_COLUMNS: usize = 4096;
const MAX_KEYS: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub database: Option<String>,
    pub name: String,
    pub line: u64,
    pub columns: Vec<Column>,
    pub keys: Vec<Key>,
    pub encoding: Encoding,
    /// In lower case.
    pub engine: Option<String>,
    pub row_format: Option<String>,
    pub is_settled: bool,
}

/// Where the parts of a table are among the tokens of one statement.
#[derive(Default)]
pub struct TableSyntax {
    pub table: usize,
    /// The brackets around the columns, unless the statement only adds keys.
    pub brackets: Option<(usize, usize)>,
    pub columns: Vec<ColumnSyntax>,
    /// The number of each key in its table, and its parts.
    pub keys: Vec<(usize, Vec<Range<usize>>)>,
    pub clauses: Vec<Range<usize>>,
    pub engine: Option<usize>,
    pub row_format: Option<usize>,
}

impl Table {
    /// Reads the definition whose bracket is at `open`.
    pub(super) fn read(
        statement: &Statement,
        (database, name): (Option<String>, String),
        open: usize,
        inherited: &Encoding,
    ) -> Result<(Self, TableSyntax), Fault> {
        let options = statement.after_group(open)..statement.body().end;
        let count =
            |bracket| (open..options.end).filter(|&at| statement.raw(at) == bracket).count();
        if count(b"(") != count(b")") {
            return Err(Fault::at(statement.line, "the brackets of the table do not match"));
        }
        let (encoding, clauses) = Encoding::read(statement, options.clone())?;
        let option = |name| {
            let at = statement.outermost(options.clone()).find(|&at| statement.is(at, name))?;
            Some(statement.after(at + 1, &["="])).filter(|&at| at < options.end)
        };
        let (engine, row_format) = (option("ENGINE"), option("ROW_FORMAT"));
        let mut table = Self {
            database,
            name,
            line: statement.line,
            columns: Vec::new(),
            keys: Vec::new(),
            encoding: encoding.or(inherited),
            engine: engine.map(|at| statement.lowercase(at)),
            row_format: row_format.map(|at| statement.lowercase(at)),
            is_settled: memmem::find(statement.gap_before(open), SETTLED_MARK.as_bytes()).is_some(),
        };
        let brackets = Some((open, options.start - 1));
        let mut syntax =
            TableSyntax { brackets, clauses, engine, row_format, ..Default::default() };

        // Where nothing names a charset, the values are most likely in that of the dump.
        let client = statement.dialect.client.filter(|&client| client != ServerCharset::BINARY);
        let assumed = Encoding { charset: client.or(Some(ServerCharset::LATIN1)), collation: None };
        let of_columns = table.encoding.clone().or(&assumed);
        let elements = statement.bracketed_list(open).into_iter();
        let (keys, columns): (Vec<_>, Vec<_>) =
            elements.partition(|element| Key::or_constraint_is_at(statement, element.start));
        if columns.len() > MAX_COLUMNS {
            return Err(Fault::at(
                statement.line,
                "the table has more columns than a server allows",
            ));
        }
        for (index, element) in columns.into_iter().enumerate() {
            let (column, places) = Column::read(statement, element.clone(), &of_columns)?;
            table.columns.push(column);
            table.keys.extend(Key::read_inline(statement, element, index));
            syntax.columns.push(places);
        }
        table.add_keys(statement, keys, &mut syntax)?;
        Ok((table, syntax))
    }

    pub(super) fn add_keys(
        &mut self,
        statement: &Statement,
        elements: Vec<Range<usize>>,
        syntax: &mut TableSyntax,
    ) -> Result<(), Fault> {
        if self.keys.len() + elements.len() > MAX_KEYS {
            return Err(Fault::at(statement.line, "the table has more keys than a server allows"));
        }
        for element in elements {
            if let Some((key, parts)) = Key::read(statement, element, &self.columns) {
                syntax.keys.push((self.keys.len(), parts));
                self.keys.push(key);
            }
        }
        Ok(())
    }

    pub fn column_named(&self, name: &str) -> Option<usize> {
        position(&self.columns, name)
    }

    /// With its database, if the dump names one.
    pub fn full_name(&self) -> String {
        match &self.database {
            Some(database) => format!("{database}.{}", self.name),
            None => self.name.clone(),
        }
    }

    pub fn name_of(&self, column: usize) -> String {
        format!("{}.{}", self.full_name(), self.columns[column].name)
    }
}
