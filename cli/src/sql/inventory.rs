//! The first pass: finds the tables, and judges what each column holds.

use std::collections::HashMap;
use std::io::Read;

use memchr::{memchr, memmem};
use u8x::charset::Charset;
use u8x::column::{Judgement, ServerCharset, Survey, Verdict};
use u8x::validate::is_ascii;

use super::dump::{Dialect, Fault, Item, Literal, Reader, RowVisitor, Statement};
use super::passage::{column_literals, passages};
use super::schema::{Catalog, Column, Table, TableSyntax};
use super::stored::{
    Form, Restorer, converted_to, judged_charset, may_lose_bytes, with_lost_bytes,
};

/// Past this many, the surveys of finished tables are judged, to free their memory.
const MAX_OPEN_SURVEYS: usize = 512;

/// What was seen of one column.
#[derive(Default)]
pub struct Evidence {
    survey: Option<Box<Survey>>,
    /// `None` if it has no value.
    pub verdict: Option<Verdict>,
    /// The members of an `ENUM` or a `SET`.
    pub members: Vec<(Vec<u8>, Form)>,
    /// Whether it has values in [`Form::Text`], which are not judged.
    pub has_text: bool,
    /// The charset that the server converted its values to.
    pub converted_to: Option<ServerCharset>,
    /// The converted values with a `?`, and those with two in a row.
    pub with_question_mark: u64,
    pub with_question_marks: u64,
}

/// What was seen of the passages in one charset.
pub struct Passages {
    pub charset: ServerCharset,
    survey: Box<Survey>,
    /// Where the first is.
    pub line: u64,
    /// Whether all are comments, and valid as declared.
    pub may_stay: bool,
}

#[derive(Default)]
pub struct Inventory {
    pub catalog: Catalog,
    /// By table and column.
    pub evidence: Vec<Vec<Evidence>>,
    pub passages: Vec<Passages>,
    /// Whether anything comes before the dump names its charset.
    pub lacks_charset: bool,
    /// What columns were proved to hold in spite of their declaration, by database and charset.
    lies: HashMap<(Option<String>, &'static str), Charset>,
    /// The columns that have a survey.
    open: Vec<(usize, usize)>,
    restorer: Restorer,
}

impl Inventory {
    pub fn take(dump: impl Read) -> Result<Self, Fault> {
        let (mut inventory, mut reader) = (Self::default(), Reader::open(dump)?);
        while let Some(item) = reader.next_item()? {
            match item {
                Item::Filler(_) => {}
                Item::Statement(statement) => inventory.add_statement(&statement)?,
                Item::Insert(head) => {
                    let insert = inventory.catalog.insert(&head)?;
                    inventory.lacks_charset |= head.dialect.client.is_none();
                    inventory.make_room(insert.table);
                    let (table, columns) = (insert.table, &insert.columns[..]);
                    let (dialect, line) = (head.dialect, head.line);
                    let mut rows =
                        Rows { inventory: &mut inventory, table, columns, dialect, line };
                    let rest = reader.rows(columns.len(), &mut rows)?;
                    inventory.add_statement(&rest)?;
                }
            }
        }
        inventory.close_surveys(None);
        Ok(inventory)
    }

    fn add_statement(&mut self, statement: &Statement) -> Result<(), Fault> {
        self.lacks_charset |= statement.dialect.client.is_none() && statement.is(0, "CREATE");
        let syntax = self.catalog.run(statement)?;
        if let Some(syntax) = syntax.as_ref().filter(|syntax| syntax.brackets.is_some()) {
            self.add_table(statement, syntax);
        }
        for passage in passages(statement, syntax.as_ref()) {
            let (charset, text) = (passage.charset, passage.literal.bytes);
            if is_ascii(&text) || charset == ServerCharset::BINARY {
                continue;
            }
            let at =
                self.passages.iter().position(|known| known.charset == charset).unwrap_or_else(
                    || {
                        let (survey, line) = (Box::new(Survey::new(charset)), statement.line);
                        self.passages.push(Passages { charset, survey, line, may_stay: true });
                        self.passages.len() - 1
                    },
                );
            let known = &mut self.passages[at];
            known.survey.add(&text);
            known.may_stay &= passage.is_comment && str::from_utf8(&text).is_ok();
        }
        Ok(())
    }

    fn add_table(&mut self, statement: &Statement, syntax: &TableSyntax) {
        self.evidence.push(syntax.columns.iter().map(|_| Evidence::default()).collect());
        self.make_room(syntax.table);
        for (column, at) in column_literals(syntax) {
            let Some((mut literal, _)) = statement.literal(at) else { continue };
            let form = self.add_value((syntax.table, column), &mut literal, statement.dialect);
            if let Some(form) = form.filter(|_| syntax.columns[column].default != Some(at)) {
                self.evidence[syntax.table][column].members.push((literal.bytes, form));
            }
        }
    }

    /// Leaves `literal` as it was stored. `None` if the column is not one to judge.
    fn add_value(
        &mut self,
        (table, column): (usize, usize),
        literal: &mut Literal,
        dialect: Dialect,
    ) -> Option<Form> {
        let declared = judged_column(&self.catalog.tables[table].columns[column])?;
        let (evidence, value) = (&mut self.evidence[table][column], &mut literal.bytes);
        let charset = literal.origin.charset(dialect);
        let form = self.restorer.restore(value, charset, declared);
        let mut has_lost_bytes = false;
        if let Some(charset) = converted_to(charset, declared)
            && memchr(b'?', value).is_some()
        {
            evidence.converted_to = Some(charset);
            evidence.with_question_mark += 1;
            evidence.with_question_marks += u64::from(memmem::find(value, b"??").is_some());
            has_lost_bytes = may_lose_bytes(Some(charset), declared);
        }
        let survey = evidence.survey.get_or_insert_with(|| {
            self.open.push((table, column));
            Box::new(Survey::new(judged_charset(declared)))
        });
        match (form, has_lost_bytes.then(|| with_lost_bytes(value)).flatten()) {
            (Form::Stored, None) => survey.add(value),
            (Form::Stored, Some((whole, true))) => survey.add(&whole),
            _ => evidence.has_text = true,
        }
        Some(form)
    }

    fn make_room(&mut self, current: usize) {
        if self.open.len() > MAX_OPEN_SURVEYS {
            self.close_surveys(Some(current));
        }
    }

    /// Judges the columns of all other tables: each by itself, and then the weak ones beside
    /// what the rest have proved.
    fn close_surveys(&mut self, current: Option<usize>) {
        let finished = self.open.extract_if(.., |&mut (table, _)| Some(table) != current);
        let mut judged = Vec::new();
        for (table, column) in finished {
            let Some(survey) = self.evidence[table][column].survey.take() else { continue };
            let (verdict, place) =
                (survey.judge(None), place_of(&self.catalog.tables[table], column));
            let is_lie = verdict.judgement == Judgement::Other && place.1 != "binary";
            if let Some(charset) = verdict.reading.legacy_charset().filter(|_| is_lie) {
                self.lies.entry(place.clone()).or_insert(charset);
            }
            judged.push((table, column, survey, verdict, place));
        }
        for (table, column, survey, mut verdict, place) in judged {
            let is_weak = matches!(
                verdict.judgement,
                Judgement::Assumed | Judgement::Doubtful | Judgement::Declared
            );
            if let Some(&lie) = self.lies.get(&place).filter(|_| is_weak) {
                verdict = survey.judge(Some(lie));
            }
            let earlier = &mut self.evidence[table][column].verdict;
            *earlier = Some(earlier.map_or(verdict, |earlier| earlier.and(verdict)));
        }
    }

    /// Definitions came through the same connection as the values, and are misread alike.
    pub fn judge(&self, passages: &Passages) -> Verdict {
        let is_utf8 = passages.charset == ServerCharset::UTF8MB4;
        let declared = if is_utf8 { ServerCharset::LATIN1 } else { passages.charset };
        let lies = self.lies.iter().filter(|((_, name), _)| *name == declared.name());
        passages.survey.judge(lies.map(|(_, &charset)| charset).min())
    }
}

/// The declared charset of a column whose values are converted. The server computes generated
/// ones, and `BINARY` is for hashes and the like.
pub fn judged_column(column: &Column) -> Option<ServerCharset> {
    column.charset().filter(|_| !column.is_generated && !column.kind.is(&["binary"]))
}

fn place_of(table: &Table, column: usize) -> (Option<String>, &'static str) {
    (table.database.clone(), table.columns[column].charset().map_or("", ServerCharset::name))
}

struct Rows<'a> {
    inventory: &'a mut Inventory,
    table: usize,
    columns: &'a [usize],
    dialect: Dialect,
    line: u64,
}

impl RowVisitor for Rows<'_> {
    fn punctuation(&mut self, _: &[u8]) -> Result<(), Fault> {
        Ok(())
    }

    fn expression(&mut self, index: usize, text: &[u8]) -> Result<(), Fault> {
        // A function may hide bytes that nothing would convert: UNHEX('E0').
        let (table, column) = (&self.inventory.catalog.tables[self.table], self.columns[index]);
        if text.ends_with(b")") && !text.ends_with(b"()") && table.columns[column].kind.is_text() {
            let reason =
                format!("a value of {} is computed, so it cannot be judged", table.name_of(column));
            return Err(Fault::at(self.line, reason));
        }
        Ok(())
    }

    fn literal(&mut self, index: usize, literal: &mut Literal) -> Result<(), Fault> {
        self.inventory.add_value((self.table, self.columns[index]), literal, self.dialect);
        Ok(())
    }

    fn start_row(&mut self, line: u64) {
        self.line = line;
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}
