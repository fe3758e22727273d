//! Keeps a table within the server's limits on rows and keys, which count four bytes to a character.
//!
//! Only changes that lose nothing are made. Where one would, as in shortening a unique key, that
//! is a problem for the plan to settle.

use super::plan::Entry;
use super::remark::{Level, Remark};
use super::schema::{Column, ColumnType, Key, KeyKind, Table};

const MAX_ROW: u64 = 65_535;
/// InnoDB keeps a row within half of its usual page.
const MAX_ROW_IN_PAGE: u64 = 8_126;
/// The header, transaction and row numbers of a row in a page.
const ROW_HEADER: u64 = 24;
/// A longer column can be moved out of the page.
const MAX_SHORT_COLUMN: u64 = 255;
/// What it leaves there in the `DYNAMIC` format, and in the older ones.
const POINTER: u64 = 22;
const PREFIX_AND_POINTER: u64 = 790;
const MAX_COMPACT_KEY_PART: u64 = 767;
const MAX_INNODB_KEY: u64 = 3_072;

struct Fitting<'a> {
    table: &'a mut Table,
    /// Whether the plan has set the type of a column.
    is_fixed: &'a dyn Fn(usize) -> bool,
    remarks: &'a mut Vec<Remark>,
}

pub fn fit(
    old: &Table,
    table: &mut Table,
    is_fixed: &dyn Fn(usize) -> bool,
    remarks: &mut Vec<Remark>,
) {
    let is_same =
        |(old, new): (&Column, &Column)| old.kind == new.kind && old.width() == new.width();
    if old.columns.iter().zip(&table.columns).all(is_same) {
        return;
    }
    let mut fitting = Fitting { table, is_fixed, remarks };
    fitting.fit_row();
    fitting.choose_engine();
    for key in 0..fitting.table.keys.len() {
        fitting.fit_key(key);
    }
    if matches!(fitting.table.engine.as_deref(), None | Some("innodb")) {
        fitting.fit_page();
    }
}

fn bytes(column: &Column) -> u64 {
    column.kind.bytes(column.width())
}

/// With the bytes that hold its length.
fn bytes_in_row(column: &Column) -> u64 {
    let is_variable = column.kind.name.starts_with("var");
    bytes(column) + u64::from(is_variable) * if bytes(column) > MAX_SHORT_COLUMN { 2 } else { 1 }
}

impl Fitting<'_> {
    fn remark(&mut self, level: Level, subject: String, text: String) {
        self.remarks.push(Remark::new(level, self.table.line, subject, text));
    }

    fn null_flags(&self) -> u64 {
        (self.table.columns.len() as u64).div_ceil(8)
    }

    /// Turns columns into `TEXT`, which is stored apart, until the row fits.
    fn fit_row(&mut self) {
        let mut size = self.null_flags() + self.table.columns.iter().map(bytes_in_row).sum::<u64>();
        if size <= MAX_ROW {
            return;
        }
        let text = format!("a row would be too long: {size} bytes, past the limit of {MAX_ROW}");
        let columns = &self.table.columns;
        let is_in = |column, is_kind: fn(&KeyKind) -> bool| {
            self.table
                .keys
                .iter()
                .any(|key| is_kind(&key.kind) && key.columns().any(|it| it == column))
        };
        let is_movable = |&at: &usize| {
            let needs_whole =
                is_in(at, |kind| matches!(kind, KeyKind::Unique | KeyKind::Foreign { .. }));
            columns[at].kind.is_sized()
                && bytes(&columns[at]) > POINTER
                && !needs_whole
                && !(self.is_fixed)(at)
        };
        let mut movable: Vec<_> = (0..columns.len()).filter(is_movable).collect();
        // A default or a key on TEXT is awkward, but a column that is too long by itself must go.
        movable.sort_by_cached_key(|&at| {
            let is_free = !columns[at].has_default && !is_in(at, |kind| *kind == KeyKind::Plain);
            (bytes_in_row(&columns[at]) > MAX_ROW, is_free, bytes(&columns[at]))
        });
        let is_in_memory = matches!(self.table.engine.as_deref(), Some("memory" | "heap"));
        while let Some(at) = movable.pop().filter(|_| size > MAX_ROW && !is_in_memory) {
            let column = &mut self.table.columns[at];
            let large = ColumnType::large_for(bytes(column), column.kind.is_binary());
            let change = format!("{text}; {} becomes {large}", column.kind);
            size -= bytes_in_row(column);
            column.kind = large;
            size += bytes_in_row(column);
            self.remark(Level::Change, self.table.name_of(at), change);
        }
        if size > MAX_ROW {
            let advice = "give its columns a shorter `type` in the plan";
            self.remark(Level::Problem, self.table.full_name(), format!("{text}; {advice}"));
        }
    }

    fn key_limit(&self) -> u64 {
        match self.table.engine.as_deref() {
            Some("myisam" | "mrg_myisam") => 1_000,
            Some("aria") => 2_000,
            _ => MAX_INNODB_KEY,
        }
    }

    /// The bytes of each part, if no string had more than `cap` characters in the key.
    fn part_sizes(&self, key: &Key, cap: u64) -> impl Iterator<Item = u64> {
        key.parts.iter().map(move |part| {
            let Some(column) = part.column.map(|at| &self.table.columns[at]) else { return 0 };
            match characters_in_key(column, part.prefix) {
                Some(characters) => characters.min(cap) * column.width(),
                None => bytes(column),
            }
        })
    }

    fn key_size(&self, key: &Key, cap: u64) -> u64 {
        let is_limited = matches!(key.kind, KeyKind::Unique | KeyKind::Plain) && !key.is_hashed;
        if is_limited { self.part_sizes(key, cap).sum() } else { 0 }
    }

    /// MyISAM's limit is passed by a `varchar(255)`, and InnoDB's is not.
    fn choose_engine(&mut self) {
        let Table { keys, columns, engine, .. } = &*self.table;
        let unique = keys.iter().filter(|key| key.kind == KeyKind::Unique);
        let Some(longest) = unique.max_by_key(|key| self.key_size(key, u64::MAX)) else { return };
        let (size, limit) = (self.key_size(longest, u64::MAX), self.key_limit());
        // Only MyISAM counts within each value of the columns before.
        let leads_a_key = |at| keys.iter().any(|key| key.columns().next() == Some(at));
        let can_move = (0..columns.len())
            .all(|at| !columns[at].is_auto_increment || leads_a_key(at))
            && matches!(engine.as_deref(), Some("myisam" | "aria"));
        if can_move && (limit + 1..=MAX_INNODB_KEY).contains(&size) {
            let text = format!("{}; the table becomes InnoDB", too_long(longest, size, limit));
            self.table.engine = Some("innodb".into());
            self.table.row_format = Some("dynamic".into());
            self.remark(Level::Change, self.table.full_name(), text);
        }
    }

    fn fit_key(&mut self, number: usize) {
        let (key, limit) = (self.table.keys[number].clone(), self.key_limit());
        if key.kind == KeyKind::Fulltext
            && key.columns().any(|at| !self.table.columns[at].kind.is_text())
        {
            let text = format!("the FULLTEXT key {} cannot be on a binary column", key.name);
            return self.remark(Level::Problem, self.table.full_name(), text);
        }
        let size = self.key_size(&key, u64::MAX);
        if size <= limit {
            return;
        }
        let cap = (1..=limit).rfind(|&cap| self.key_size(&key, cap) <= limit).unwrap_or(1);
        let is_long =
            |at: usize, prefix| characters_in_key(&self.table.columns[at], prefix) > Some(cap);
        let long = key.parts.iter().enumerate().filter_map(|(part, it)| {
            it.column.filter(|&at| is_long(at, it.prefix)).map(|column| (part, column))
        });
        for (part, column) in long.collect::<Vec<_>>() {
            let (name, text) = (self.table.name_of(column), too_long(&key, size, limit));
            if key.kind == KeyKind::Plain {
                self.table.keys[number].parts[part].prefix = Some(cap);
                self.remark(
                    Level::Change,
                    name,
                    format!("{text}; it takes the first {cap} characters"),
                );
            } else {
                let kind = if self.table.columns[column].kind.is_binary() {
                    "varbinary"
                } else {
                    "varchar"
                };
                let shorter =
                    Entry { kind: Some(ColumnType::new(kind, Some(cap))), ..Entry::default() };
                let text = format!("{text}, and as it is unique, a prefix will not do");
                self.remarks.push(
                    Remark::new(Level::Problem, self.table.line, name, text).settled_by(shorter),
                );
            }
        }
    }

    fn size_in_page(&self, moved_out: u64) -> u64 {
        let in_page = |column: &Column| match column.kind.is_large() || column.kind.is(&["json"]) {
            true => moved_out,
            false if bytes(column) > MAX_SHORT_COLUMN => moved_out.min(bytes(column) + 2),
            false => bytes(column) + u64::from(column.kind.is_sized()),
        };
        ROW_HEADER + self.null_flags() + self.table.columns.iter().map(in_page).sum::<u64>()
    }

    fn fit_page(&mut self) {
        let has_long_part = self.table.keys.iter().any(|key| {
            self.key_size(key, u64::MAX) > 0
                && self.part_sizes(key, u64::MAX).any(|it| it > MAX_COMPACT_KEY_PART)
        });
        if matches!(self.table.row_format.as_deref(), Some("compact" | "redundant"))
            && (has_long_part || self.size_in_page(PREFIX_AND_POINTER) > MAX_ROW_IN_PAGE)
        {
            let what = if has_long_part { "a key" } else { "a row" };
            let text =
                format!("{what} would be too long for its ROW_FORMAT, which becomes DYNAMIC");
            self.table.row_format = Some("dynamic".into());
            self.remark(Level::Change, self.table.full_name(), text);
        }

        let mut size = self.size_in_page(POINTER);
        let text = format!(
            "a row would be too long for InnoDB's page: about {size} bytes, past {MAX_ROW_IN_PAGE}"
        );
        let columns = &self.table.columns;
        let is_short = |&at: &usize| {
            let is_text = columns[at].kind.is_sized() && columns[at].width() > 1;
            is_text
                && (2 * POINTER..=MAX_SHORT_COLUMN).contains(&bytes(&columns[at]))
                && !(self.is_fixed)(at)
        };
        let is_in_key = |at| self.table.keys.iter().any(|key| key.columns().any(|it| it == at));
        let mut short: Vec<_> =
            (0..columns.len()).filter(|at| is_short(at) && !is_in_key(*at)).collect();
        short.sort_by_key(|&at| bytes(&columns[at]));
        while let Some(at) = short.pop().filter(|_| size >= MAX_ROW_IN_PAGE) {
            let column = &mut self.table.columns[at];
            let long =
                ColumnType::new(&column.kind.name, Some(MAX_SHORT_COLUMN / column.width() + 1));
            let change =
                format!("{text}; {} becomes {long}, which can be stored apart", column.kind);
            size -= bytes(column) + 1 - POINTER;
            column.kind = long;
            self.remark(Level::Change, self.table.name_of(at), change);
        }
        if size >= MAX_ROW_IN_PAGE {
            let text = format!("{text} (an estimate: the server's page size decides)");
            self.remark(Level::Warning, self.table.full_name(), text);
        }
    }
}

/// `None` if the column is no string.
fn characters_in_key(column: &Column, prefix: Option<u64>) -> Option<u64> {
    let whole = column.kind.room()?;
    Some(prefix.map_or(whole, |prefix| prefix.min(whole)))
}

fn too_long(key: &Key, size: u64, limit: u64) -> String {
    format!("key {} would be too long: {size} bytes, past the limit of {limit}", key.name)
}
