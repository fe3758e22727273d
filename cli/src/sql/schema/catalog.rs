//! Keeps the databases and tables that a dump has defined so far.

use std::collections::HashMap;

use super::super::dump::{Fault, Statement};
use super::column::Encoding;
use super::key::Key;
use super::table::{Table, TableSyntax};

type Name = (Option<String>, String);

#[derive(Default)]
pub struct Catalog {
    /// In the order of their definitions, so that every pass numbers them alike.
    pub tables: Vec<Table>,
    by_name: HashMap<Name, usize>,
    databases: HashMap<Option<String>, Encoding>,
    current: Option<String>,
}

/// Where the values of an `INSERT` go.
pub struct Insert {
    pub table: usize,
    /// The column of each value in a row.
    pub columns: Vec<usize>,
}

impl Catalog {
    /// Takes in what `statement` defines. Returns its parts if it is about a table.
    pub fn run(&mut self, statement: &Statement) -> Result<Option<TableSyntax>, Fault> {
        let object_at = statement.after(1, &["OR REPLACE", "TEMPORARY"]);
        let name_at = statement.after(object_at + 1, &["IF NOT EXISTS"]);
        let is_create = statement.is(0, "CREATE");
        if statement.is(0, "USE") {
            self.current = Some(statement.name(1));
        } else if is_create && statement.is_any(object_at, &["DATABASE", "SCHEMA"]) {
            let (encoding, _) = Encoding::read(statement, name_at + 1..statement.body().end)?;
            self.databases.insert(Some(statement.name(name_at)), encoding);
        } else if is_create && statement.is(object_at, "TABLE") {
            return self.create(statement, name_at);
        } else if statement.is(0, "ALTER TABLE") {
            return self.alter(statement);
        }
        Ok(None)
    }

    fn create(&mut self, statement: &Statement, at: usize) -> Result<Option<TableSyntax>, Fault> {
        let (name, open) = self.name_at(statement, at);
        if statement.bracketed_list(open).is_empty() {
            return Ok(None);
        }
        let inherited = self.databases.get(&name.0).cloned().unwrap_or_default();
        let (table, syntax) = Table::read(statement, name.clone(), open, &inherited)?;
        let number = self.tables.len();
        self.by_name.insert(name, number);
        self.tables.push(table);
        Ok(Some(TableSyntax { table: number, ..syntax }))
    }

    fn alter(&mut self, statement: &Statement) -> Result<Option<TableSyntax>, Fault> {
        let (name, at) = self.name_at(statement, 2);
        let Some(&table) = self.by_name.get(&name) else { return Ok(None) };
        let changes = statement.list(at..statement.body().end).into_iter();
        let added =
            changes.filter(|it| statement.is(it.start, "ADD")).map(|it| it.start + 1..it.end);
        let keys = added.filter(|it| Key::or_constraint_is_at(statement, it.start)).collect();
        let mut syntax = TableSyntax { table, ..TableSyntax::default() };
        self.tables[table].add_keys(statement, keys, &mut syntax)?;
        Ok(Some(syntax))
    }

    /// The name of a table, with or without its database, and the place after it.
    fn name_at(&self, statement: &Statement, at: usize) -> (Name, usize) {
        match statement.is(at + 1, ".") {
            true => ((Some(statement.name(at)), statement.name(at + 2)), at + 3),
            false => ((self.current.clone(), statement.name(at)), at + 1),
        }
    }

    pub fn find(&self, database: Option<String>, name: &str) -> Option<usize> {
        self.by_name.get(&(database, name.into())).copied()
    }

    pub fn insert(&self, head: &Statement) -> Result<Insert, Fault> {
        let at = head.after(1, &["LOW_PRIORITY", "DELAYED", "HIGH_PRIORITY", "IGNORE", "INTO"]);
        let (name, open) = self.name_at(head, at);
        let number = *self.by_name.get(&name).ok_or_else(|| {
            let advice = "dump the definitions with the rows, as they say what each column is";
            Fault::at(
                head.line,
                format!("no CREATE TABLE for {} before its rows; {advice}", name.1),
            )
        })?;
        let (table, listed) = (&self.tables[number], head.bracketed_list(open));
        if listed.is_empty() {
            return Ok(Insert { table: number, columns: (0..table.columns.len()).collect() });
        }
        let columns = listed.into_iter().map(|place| {
            let column = head.name(place.start);
            let missing = || Fault::at(head.line, format!("{} has no column {column}", table.name));
            table.column_named(&column).ok_or_else(missing)
        });
        Ok(Insert { table: number, columns: columns.collect::<Result<_, _>>()? })
    }
}
