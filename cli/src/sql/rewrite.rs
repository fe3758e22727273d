//! The second pass: writes the dump in `utf8mb4`, and tallies what it meets on the way.

use std::io::{self, BufWriter, Read, Write};

use u8x::Policy;
use u8x::column::ServerCharset;

use super::cell::{Cell, CellWriter, write_bytes};
use super::decision::Decision;
use super::declarations::{redefine, rename_charsets};
use super::dump::{
    Dialect, Fault, Item, Literal, Origin, Reader, RowVisitor, Statement, write_quoted,
};
use super::editor::Editor;
use super::keys::{KeyCheck, Watch};
use super::passage::{Passage, client_charset, column_literals, passages};
use super::schema::{Catalog, Table, TableSyntax};
use super::stored::Form;
use super::tally::Tally;
use super::value::Converter;

/// All that was settled before the pass.
#[derive(Clone, Copy)]
pub struct Orders<'a> {
    pub old: &'a [Table],
    pub new: &'a [Table],
    /// By table and column.
    pub columns: &'a [Vec<Option<Decision>>],
    pub passages: &'a [Decision],
    pub collation: Option<&'a str>,
    pub lacks_charset: bool,
}

#[derive(Default)]
pub struct Tallies {
    pub rows: Vec<u64>,
    /// By table and column.
    pub columns: Vec<Vec<Tally>>,
    pub passages: Vec<Tally>,
    /// The bytes of the longest `INSERT`, and its line.
    pub longest_insert: (u64, u64),
}

impl Tallies {
    pub fn new(tables: &[Table], passages: usize) -> Self {
        let blank = |count| std::iter::repeat_with(Tally::default).take(count).collect();
        let columns = tables.iter().map(|table| blank(table.columns.len())).collect();
        Self {
            rows: vec![0; tables.len()],
            columns,
            passages: blank(passages),
            longest_insert: (0, 0),
        }
    }
}

struct Counting<'a> {
    out: &'a mut dyn Write,
    count: u64,
}

impl Write for Counting<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&count| self.count += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

struct Pass<'a> {
    orders: Orders<'a>,
    tallies: Tallies,
    check: &'a mut KeyCheck,
    cells: CellWriter,
    out: BufWriter<Counting<'a>>,
}

pub fn rewrite(
    dump: impl Read,
    orders: Orders,
    check: &mut KeyCheck,
    out: &mut dyn Write,
) -> Result<Tallies, Fault> {
    let mut pass = Pass {
        orders,
        tallies: Tallies::new(orders.old, orders.passages.len()),
        check,
        cells: CellWriter::default(),
        out: BufWriter::with_capacity(1 << 16, Counting { out, count: 0 }),
    };
    if orders.lacks_charset {
        pass.out.write_all(b"/*!40101 SET NAMES utf8mb4 */;\n").map_err(Fault::Output)?;
    }
    let (mut reader, mut catalog) = (Reader::open(dump)?, Catalog::default());
    let mut watch: Option<(usize, Watch)> = None;
    while let Some(item) = reader.next_item()? {
        match item {
            Item::Filler(text) => {
                let text = pass.recode_comment(&text, reader.dialect());
                pass.out.write_all(&text).map_err(Fault::Output)?;
            }
            Item::Statement(statement) => {
                let syntax = catalog.run(&statement)?;
                if syntax.as_ref().is_some_and(|it| {
                    !is_as_before(&catalog.tables[it.table], orders.old.get(it.table))
                }) {
                    return Err(Fault::at(
                        statement.line,
                        "the dump has changed while it was being read",
                    ));
                }
                pass.statement(&statement, syntax.as_ref()).map_err(Fault::Output)?;
            }
            Item::Insert(head) => {
                let (insert, start) = (catalog.insert(&head)?, pass.written());
                let (table, columns) = (insert.table, &insert.columns[..]);
                pass.statement(&head, None).map_err(Fault::Output)?;
                watch.take_if(|(watched, _)| *watched != table);
                let (_, watch) = watch.get_or_insert_with(|| {
                    (
                        table,
                        Watch::new(
                            table,
                            (&orders.old[table], &orders.new[table]),
                            &orders.columns[table],
                        ),
                    )
                });
                let mut rows = Rows {
                    pass: &mut pass,
                    watch,
                    table,
                    columns,
                    dialect: head.dialect,
                    line: head.line,
                };
                let rest = reader.rows(columns.len(), &mut rows)?;
                pass.statement(&rest, None).map_err(Fault::Output)?;
                let size = (pass.written() - start, head.line);
                pass.tallies.longest_insert = pass.tallies.longest_insert.max(size);
            }
        }
    }
    pass.out.flush().map_err(Fault::Output)?;
    Ok(pass.tallies)
}

fn is_as_before(table: &Table, before: Option<&Table>) -> bool {
    before.is_some_and(|before| {
        before.columns == table.columns && before.keys.starts_with(&table.keys)
    })
}

impl Pass<'_> {
    fn written(&self) -> u64 {
        self.out.get_ref().count + self.out.buffer().len() as u64
    }

    fn statement(&mut self, statement: &Statement, syntax: Option<&TableSyntax>) -> io::Result<()> {
        let mut editor = Editor::new(statement);
        if let Some(syntax) = syntax {
            self.convert_column_literals(&mut editor, syntax)?;
            redefine(
                &mut editor,
                syntax,
                &self.orders.old[syntax.table],
                &self.orders.new[syntax.table],
            );
        }
        for passage in passages(statement, syntax) {
            self.convert_passage(&mut editor, passage)?;
        }
        rename_charsets(&mut editor, self.orders.collation);
        let mut text = Vec::new();
        editor.write(|gap| self.recode_comment(gap, statement.dialect), &mut text)?;
        self.out.write_all(&text)
    }

    fn convert_column_literals(
        &mut self,
        editor: &mut Editor,
        syntax: &TableSyntax,
    ) -> io::Result<()> {
        let statement = editor.statement;
        for (column, at) in column_literals(syntax) {
            let Some((mut literal, end)) = statement.literal(at) else { continue };
            let (original, mut text, mut is_same) = (literal.clone(), Vec::new(), false);
            let see =
                |value: &[u8]| is_same = value == original.bytes && str::from_utf8(value).is_ok();
            let place = (syntax.table, column);
            match cell(self.orders, &mut self.tallies, place, statement.dialect, statement.line) {
                Some(cell) => self.cells.write(&mut literal, cell, see, &mut text)?,
                None if original.bytes.is_ascii() => is_same = true,
                None => write_bytes(&literal.bytes, &literal, statement.dialect, &mut text)?,
            }
            if !is_same || original.origin != Origin::Client {
                editor.replace(
                    at..end,
                    if text.is_empty() { statement.span(at..end) } else { &text },
                );
            }
        }
        Ok(())
    }

    fn convert_passage(&mut self, editor: &mut Editor, passage: Passage) -> io::Result<()> {
        let Passage { tokens, literal, charset, is_comment } = passage;
        let (statement, mut text) = (editor.statement, Vec::new());
        if charset == ServerCharset::BINARY {
            if str::from_utf8(&literal.bytes).is_err() {
                write_bytes(&literal.bytes, &literal, statement.dialect, &mut text)?;
                editor.replace(tokens, text);
            }
            return Ok(());
        }
        if literal.origin != Origin::Client
            && literal.origin != Origin::Introduced(ServerCharset::UTF8MB4)
        {
            editor.replace(tokens.start..tokens.start + 1, "_utf8mb4");
        }
        let known = self.orders.passages.iter().position(|decision| decision.declared == charset);
        let Some(known) = known.filter(|_| !literal.bytes.is_ascii()) else { return Ok(()) };
        let tally = &mut self.tallies.passages[known];
        match Converter::default().convert(
            &literal.bytes,
            Form::Stored,
            &self.orders.passages[known],
        ) {
            // It was judged binary, and the server takes no hexadecimal for a comment.
            Ok(value) if str::from_utf8(value.text).is_err() => {
                tally.add(&value, statement.line);
                if is_comment {
                    let comment = self.recode_comment(&literal.bytes, statement.dialect);
                    write_quoted([&comment[..]], statement.dialect, &mut text)?;
                } else {
                    write_bytes(&literal.bytes, &literal, statement.dialect, &mut text)?;
                }
                editor.replace(tokens, text);
            }
            Ok(value) => {
                tally.add(&value, statement.line);
                if value.text != literal.bytes || charset != ServerCharset::UTF8MB4 {
                    write_quoted([value.text], statement.dialect, &mut text)?;
                    editor.replace(tokens.end - 1..tokens.end, text);
                }
            }
            Err(why) => tally.add_unreadable(why, &literal.bytes, statement.line),
        }
        Ok(())
    }

    /// Nothing depends on a comment, so it is converted as well as can be, and never refused.
    fn recode_comment(&self, text: &[u8], dialect: Dialect) -> Vec<u8> {
        if str::from_utf8(text).is_ok() {
            return text.into();
        }
        let client = client_charset(dialect);
        let reading =
            self.orders.passages.iter().find(|it| it.declared == client).map(Decision::reading);
        let recoded = u8x::collect(3 * text.len(), |out| {
            match reading.filter(|it| it.has_legacy() && !it.has_binary()) {
                Some(reading) => reading.convert(text, client, Policy::Replace, out).map(drop),
                None => client.decode(text, Policy::Replace, out),
            }
        });
        // A stray lead byte must not swallow the end of the comment.
        let recoded = recoded
            .ok()
            .filter(|recoded| recoded.iter().filter(is_syntax).eq(text.iter().filter(is_syntax)));
        String::from_utf8_lossy(recoded.as_deref().unwrap_or(text)).into_owned().into()
    }
}

fn is_syntax(byte: &&u8) -> bool {
    matches!(byte, b'\n' | b'*' | b'/')
}

fn cell<'a>(
    orders: Orders<'a>,
    tallies: &'a mut Tallies,
    (table, column): (usize, usize),
    dialect: Dialect,
    line: u64,
) -> Option<Cell<'a>> {
    let decision = orders.columns[table][column].as_ref()?;
    let is_binary_column =
        orders.new[table].columns[column].charset() == Some(ServerCharset::BINARY);
    Some(Cell {
        decision,
        tally: &mut tallies.columns[table][column],
        is_binary_column,
        dialect,
        line,
    })
}

struct Rows<'a, 'b> {
    pass: &'a mut Pass<'b>,
    watch: &'a mut Watch,
    table: usize,
    columns: &'a [usize],
    dialect: Dialect,
    line: u64,
}

impl RowVisitor for Rows<'_, '_> {
    #[inline]
    fn punctuation(&mut self, text: &[u8]) -> Result<(), Fault> {
        match text {
            [_] => self.pass.out.write_all(text),
            _ => self.pass.out.write_all(&self.pass.recode_comment(text, self.dialect)),
        }
        .map_err(Fault::Output)
    }

    fn expression(&mut self, index: usize, text: &[u8]) -> Result<(), Fault> {
        if !text.eq_ignore_ascii_case(b"NULL") {
            self.watch.add(self.columns[index], text, self.pass.check);
        }
        self.pass.out.write_all(text).map_err(Fault::Output)
    }

    fn literal(&mut self, index: usize, literal: &mut Literal) -> Result<(), Fault> {
        let Pass { orders, tallies, check, cells, out } = &mut *self.pass;
        let column = self.columns[index];
        let mut see = |value: &[u8]| self.watch.add(column, value, check);
        match cell(*orders, tallies, (self.table, column), self.dialect, self.line) {
            Some(cell) => cells.write(literal, cell, see, out),
            // MariaDB dumps what it computed, and computes it again on loading.
            None if orders.old[self.table].columns[column].is_generated => {
                out.write_all(b"DEFAULT")
            }
            None => {
                see(&literal.bytes);
                write_bytes(&literal.bytes, literal, self.dialect, out)
            }
        }
        .map_err(Fault::Output)
    }

    fn start_row(&mut self, line: u64) {
        self.line = line;
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        self.pass.tallies.rows[self.table] += 1;
        self.watch.end_row(self.line, self.pass.check).map_err(Fault::Output)
    }
}
