//! Finds rows whose unique keys become equal.
//!
//! One pass hashes the key of each row. Only if a hash repeats, another pass fetches the values.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;

use u8x::charset::Charset;
use u8x::column::{Judgement, ServerCharset};

use super::collation::{self, rules};
use super::decision::Decision;
use super::duplicates::Duplicates;
use super::equality::Equality;
use super::plan::Entry;
use super::remark::{Level, Remark, counted, quoted};
use super::schema::{Key, KeyKind, Table};

/// How many groups of equal rows are shown for a key.
const EXAMPLES: usize = 3;

/// A table and the number of one of its keys.
type KeyId = (u32, u32);

#[derive(Default)]
pub struct Collisions {
    /// The rows that are equal to an earlier one.
    counts: BTreeMap<KeyId, u64>,
    /// The first rows with each of a few repeated hashes.
    examples: BTreeMap<u128, Vec<Example>>,
}

struct Example {
    line: u64,
    shown: Vec<String>,
    /// What is compared, if no collation has a say.
    exact: Vec<u8>,
}

pub enum KeyCheck {
    Hashing(Duplicates),
    Fetching(Collisions),
}

fn id_of(hash: u128) -> KeyId {
    ((hash >> 96) as u32, (hash >> 64) as u32)
}

impl KeyCheck {
    pub fn finish(self) -> io::Result<Collisions> {
        let duplicates = match self {
            Self::Hashing(duplicates) => duplicates,
            Self::Fetching(collisions) => return Ok(collisions),
        };
        let mut found = Collisions::default();
        duplicates.finish(|hash| {
            let count = found.counts.entry(id_of(hash)).or_default();
            *count += 1;
            if *count <= EXAMPLES as u64 {
                found.examples.entry(hash).or_default();
            }
        })?;
        Ok(found)
    }
}

/// A column's place in a watched key.
struct Part {
    key: usize,
    prefix: Option<u64>,
    equality: Equality,
}

/// The key of the current row, as far as it has been read.
struct Gathered {
    number: usize,
    parts: usize,
    seen: usize,
    /// A sum, as an `INSERT` may list the columns in any order.
    hash: u64,
    example: Example,
}

/// The keys of one table that a conversion could make equal.
pub struct Watch {
    table: usize,
    keys: Vec<Gathered>,
    by_column: Vec<Vec<Part>>,
    buffer: Vec<u8>,
}

/// Whether two different values of a column could come out equal.
fn is_at_risk(old: &Table, new: &Table, column: usize, decision: Option<&Decision>) -> bool {
    let Some(decision) = decision else { return false };
    let (old, new) = (&old.columns[column], &new.columns[column]);
    let (before, after) = (Equality::of(&old.encoding), Equality::of(&new.encoding));
    let sole = decision.reading().sole_charset();
    let keeps_text = sole == Some(Charset::Binary)
        || sole.is_some() && decision.options.policy() == u8x::Policy::Strict;
    let keeps_rules = match decision.judgement {
        _ if !new.kind.is_text() || new.charset() == Some(ServerCharset::BINARY) => true,
        _ if !old.kind.is_text() => false,
        Judgement::Ascii => before.is_exact() <= after.is_exact(),
        _ if after.is_exact() => true,
        _ => {
            sole == Some(Charset::Utf8)
                && old.width() > 1
                && rules(&old.encoding) == rules(&new.encoding)
        }
    };
    !(keeps_text && keeps_rules) || decision.options.entities == Some(true)
}

impl Watch {
    pub fn new(table: usize, (old, new): (&Table, &Table), decisions: &[Option<Decision>]) -> Self {
        let by_column = new.columns.iter().map(|_| Vec::new()).collect();
        let mut watch = Self { table, keys: Vec::new(), by_column, buffer: Vec::new() };
        for (number, key) in new.keys.iter().enumerate() {
            let has_risk = key.columns().any(|at| is_at_risk(old, new, at, decisions[at].as_ref()));
            if key.kind != KeyKind::Unique || !has_risk || is_computed(new, key) {
                continue;
            }
            for (at, prefix) in
                key.parts.iter().filter_map(|part| Some((part.column?, part.prefix)))
            {
                let column = &new.columns[at];
                let equality = if column.kind.is_text() {
                    Equality::of(&column.encoding)
                } else {
                    Equality::BYTES
                };
                watch.by_column[at].push(Part { key: watch.keys.len(), prefix, equality });
            }
            let example = Example { line: 0, shown: Vec::new(), exact: Vec::new() };
            watch.keys.push(Gathered { number, parts: key.parts.len(), seen: 0, hash: 0, example });
        }
        watch
    }

    /// Takes a value that is not `NULL`, as it comes out.
    #[inline]
    pub fn add(&mut self, column: usize, value: &[u8], check: &KeyCheck) {
        for Part { key, prefix, equality } in &self.by_column[column] {
            let end = prefix.and_then(|prefix| match *equality == Equality::BYTES {
                true => Some(value.len().min(prefix as usize)),
                false => u8x::slice::index_to_offset(value, prefix as isize),
            });
            let (value, gathered) = (&value[..end.unwrap_or(value.len())], &mut self.keys[*key]);
            self.buffer.clear();
            equality.write_key(value, &mut self.buffer);
            let hash =
                BuildHasherDefault::<DefaultHasher>::default().hash_one((column, &self.buffer));
            (gathered.hash, gathered.seen) = (gathered.hash.wrapping_add(hash), gathered.seen + 1);
            if let KeyCheck::Fetching(_) = check {
                gathered.example.shown.push(quoted(value));
                gathered.example.exact.extend(equality.compared(value).iter().chain(b"\xFF"));
            }
        }
    }

    pub fn end_row(&mut self, line: u64, check: &mut KeyCheck) -> io::Result<()> {
        for key in &mut self.keys {
            let blank = Example { line, shown: Vec::new(), exact: Vec::new() };
            let example = Example { line, ..std::mem::replace(&mut key.example, blank) };
            let hash = (self.table as u128) << 96
                | (key.number as u128) << 64
                | u128::from(std::mem::take(&mut key.hash));
            // A NULL is equal to nothing.
            if std::mem::take(&mut key.seen) < key.parts {
                continue;
            }
            match check {
                KeyCheck::Hashing(duplicates) => duplicates.add(hash)?,
                KeyCheck::Fetching(found) => {
                    let group = found.examples.get_mut(&hash).filter(|group| group.len() < 2);
                    group
                        .into_iter()
                        .zip([example])
                        .for_each(|(group, example)| group.push(example));
                }
            }
        }
        Ok(())
    }
}

fn is_computed(table: &Table, key: &Key) -> bool {
    key.parts.iter().any(|part| part.column.is_none_or(|at| table.columns[at].is_generated))
}

/// For keys whose values the dump does not have.
pub fn unchecked(old: &Table, new: &Table) -> impl Iterator<Item = Remark> {
    let has_changed = old
        .columns
        .iter()
        .zip(&new.columns)
        .any(|(old, new)| old.kind.is_text() && old.encoding != new.encoding);
    let computed = new
        .keys
        .iter()
        .filter(move |key| has_changed && key.kind == KeyKind::Unique && is_computed(new, key));
    computed.map(|key| {
        let text = format!(
            "unique key {} is computed, so only the server can tell if its values stay apart",
            key.name
        );
        Remark::new(Level::Warning, new.line, new.full_name(), text)
    })
}

impl Collisions {
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    pub fn remarks(&self, tables: &[Table], decisions: &[Vec<Option<Decision>>]) -> Vec<Remark> {
        let mut groups = HashMap::<KeyId, Vec<(&Example, &Example)>>::new();
        for (&hash, group) in &self.examples {
            if let [first, second] = &group[..] {
                groups.entry(id_of(hash)).or_default().push((first, second));
            }
        }
        let remark = |(&id, &count): (&KeyId, &u64)| {
            let (table, decisions) = (&tables[id.0 as usize], &decisions[id.0 as usize]);
            Some(collision(table, &table.keys[id.1 as usize], decisions, count, groups.get(&id)?))
        };
        self.counts.iter().filter_map(remark).collect()
    }
}

fn collision(
    table: &Table,
    key: &Key,
    decisions: &[Option<Decision>],
    count: u64,
    pairs: &[(&Example, &Example)],
) -> Remark {
    let show = |(first, second): &(&Example, &Example)| {
        format!("{} and {}", first.shown.join("+"), second.shown.join("+"))
    };
    let shown: Vec<_> = pairs.iter().map(show).collect();
    let text = format!(
        "unique key {} would have {} equal to another: {}",
        key.name,
        counted(count, "row"),
        shown.join("; ")
    );
    let remark = |level, note| {
        Remark::new(level, pairs[0].1.line, table.full_name(), format!("{text} ({note})"))
    };
    let is_lenient = |&at: &usize| {
        table.columns[at].kind.is_text() && !Equality::of(&table.columns[at].encoding).is_exact()
    };
    let lenient = key.columns().filter(is_lenient).filter_map(|at| decisions[at].as_ref());
    let is_certain = pairs.iter().any(|(first, second)| first.exact == second.exact);
    let open = lenient.filter(|decision| decision.options.collation.is_none());
    let estimate = "an estimate: the server's collation decides";
    match open.min_by_key(|it| it.judgement == Judgement::Ascii) {
        _ if is_certain => {
            remark(Level::Problem, "certain: they come out the same; change or delete one of each")
        }
        // Whoever names a collation in the plan has had the last word.
        None => remark(Level::Warning, estimate),
        Some(decision) => {
            let exact = Entry {
                collation: Some(collation::utf8mb4(collation::BINARY)),
                ..Entry::default()
            };
            Remark {
                remedy: Some((decision.name.clone(), exact)),
                ..remark(Level::Problem, estimate)
            }
        }
    }
}
