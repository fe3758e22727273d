//! Defines each table anew, in `utf8mb4` and with room for its values.

use std::collections::HashMap;

use u8x::column::ServerCharset;

use super::collation::{self, successor};
use super::decision::Decision;
use super::equality::Equality;
use super::inventory::Evidence;
use super::limits;
use super::plan::Entry;
use super::remark::{Level, Remark, quoted};
use super::schema::{Catalog, Column, ColumnType, Encoding, KeyKind, Table};
use super::stored::is_unicode;
use super::tally::Tally;
use super::value::Converter;

/// What is known of one column.
pub struct Facts<'a> {
    pub decision: &'a Decision,
    pub evidence: &'a Evidence,
    pub tally: &'a Tally,
}

/// `facts` has an item for each column. `chosen` is the user's collation.
pub fn lay_out(
    old: &Table,
    facts: &[Option<Facts>],
    chosen: Option<&str>,
    remarks: &mut Vec<Remark>,
) -> Table {
    let mut new = old.clone();
    if old.is_settled {
        return new;
    }
    new.encoding = successor(&old.encoding, chosen);
    for (index, (column, facts)) in new.columns.iter_mut().zip(facts).enumerate() {
        if column.kind.is_text() {
            let own = successor(&column.encoding, chosen);
            column.encoding = if column.inherits_encoding { new.encoding.clone() } else { own };
            keep_capacity(&old.columns[index], column);
        }
        let Some(facts) = facts else { continue };
        new.is_settled |= facts.decision.is_planned();
        follow_decision(&old.columns[index], column, facts.decision);
        remarks.extend(check_type(column, facts));
        remarks.extend(fit_values(&old.columns[index], column, facts));
        remarks.extend(tell_members_apart(column, facts));
    }
    let is_fixed =
        |column: usize| facts[column].as_ref().is_some_and(|it| it.decision.options.kind.is_some());
    limits::fit(old, &mut new, &is_fixed, remarks);
    new
}

/// These types count bytes. Like the server's own conversion, this keeps their room in characters.
fn keep_capacity(old: &Column, new: &mut Column) {
    let is_legacy = |it| !is_unicode(it) && it != ServerCharset::BINARY && it.name() != "ascii";
    if let Some(capacity) =
        old.kind.large_capacity().filter(|_| old.charset().is_some_and(is_legacy))
    {
        new.kind = ColumnType::large_for(capacity + 1, false);
    }
}

fn follow_decision(old: &Column, new: &mut Column, decision: &Decision) {
    if decision.reading().has_binary()
        && old.kind.is_text()
        && old.charset() != Some(ServerCharset::BINARY)
    {
        new.encoding = Encoding { charset: Some(ServerCharset::BINARY), collation: None };
        new.kind = match old.kind.large_capacity() {
            Some(capacity) => ColumnType::large_for(capacity, true),
            // BINARY would pad with NUL bytes, so CHAR becomes VARBINARY too.
            None if old.kind.is_sized() => {
                ColumnType::new("varbinary", Some(old.kind.bytes(old.width())))
            }
            None => old.kind.clone(),
        };
    }
    let Entry { kind, collation, .. } = &decision.options;
    if let Some(kind) = kind {
        if kind.is_text() && !new.kind.is_text() {
            new.encoding = collation::utf8mb4(collation::DEFAULT);
        }
        new.kind = kind.clone();
    }
    new.encoding = collation.clone().unwrap_or(new.encoding.clone());
}

/// Whether the plan asks for a column that cannot take the values.
fn check_type(new: &Column, Facts { decision, tally, .. }: &Facts) -> Option<Remark> {
    let text = match new.charset().map(ServerCharset::name) {
        Some("binary") => return None,
        _ if decision.reading().has_binary() && tally.has_non_ascii() => {
            "holds binary values, which need a binary type"
        }
        Some("ascii") if tally.has_non_ascii() => {
            "has values beyond ASCII, which need a collation of utf8mb4"
        }
        _ => return None,
    };
    Some(decision.remark(Level::Problem, text))
}

fn fit_values(
    old: &Column,
    new: &mut Column,
    Facts { decision, tally, .. }: &Facts,
) -> Option<Remark> {
    let is_binary = new.charset() == Some(ServerCharset::BINARY);
    let (needed, unit) = match new.kind.is_sized() && !is_binary {
        true => (tally.most_characters, "characters"),
        false => (tally.most_bytes, "bytes"),
    };
    let too_narrow =
        |kind: &ColumnType| format!("{kind} is too narrow for a value of {needed} {unit}");
    if needed <= new.kind.room()? {
        let has_grown =
            old.kind.is_large() && decision.options.kind.is_none() && needed > old.kind.room()?;
        let text = || format!("{}; it becomes {}", too_narrow(&old.kind), new.kind);
        return has_grown.then(|| decision.remark(Level::Change, text()));
    }
    let wider = match new.kind.is_sized() {
        true => ColumnType::new(if is_binary { "varbinary" } else { "varchar" }, Some(needed)),
        false => ColumnType::large_for(needed, new.kind.is_binary()),
    };
    if decision.options.kind.is_some() {
        let remark = decision.remark(Level::Problem, too_narrow(&new.kind));
        return Some(remark.settled_by(Entry { kind: Some(wider), ..Entry::default() }));
    }
    let text = format!("{}; it becomes {wider}", too_narrow(&new.kind));
    new.kind = wider;
    Some(decision.remark(Level::Change, text))
}

/// The server would store the first of two equal members for both.
fn tell_members_apart(
    new: &mut Column,
    Facts { decision, evidence, .. }: &Facts,
) -> Option<Remark> {
    let mut converter = Converter::default();
    let members = evidence.members.iter().map(|(stored, form)| {
        converter
            .convert(stored, *form, decision)
            .map_or_else(|_| stored.clone(), |it| it.text.to_vec())
    });
    let members: Vec<_> = members.collect();
    let equal_under = |encoding: &Encoding| {
        let (equality, mut seen) = (Equality::of(encoding), HashMap::new());
        members.iter().find_map(|member| {
            let mut key = Vec::new();
            equality.write_key(member, &mut key);
            seen.insert(key, member)
                .map(|earlier| format!("{} and {}", quoted(earlier), quoted(member)))
        })
    };
    let (exact, kind) = (collation::utf8mb4(collation::BINARY), new.kind.name.to_uppercase());
    if let Some(pair) = equal_under(&exact).filter(|_| !members.iter().all(|it| it.is_ascii())) {
        return Some(
            decision.remark(Level::Problem, format!("the {kind} members {pair} become the same")),
        );
    }
    let pair = equal_under(&new.encoding).filter(|_| {
        new.encoding.charset != Some(decision.declared)
            || decision.reading().sole_charset().is_none()
    })?;
    let name = new.encoding.collation.as_deref().unwrap_or("utf8mb4");
    let text = format!(
        "the {kind} members {pair} collide in {name} (an estimate: the server's collation decides)"
    );
    if decision.options.collation.is_some() {
        return Some(decision.remark(Level::Warning, text));
    }
    new.encoding = exact;
    Some(decision.remark(Level::Change, format!("{text}; it gets {}", collation::BINARY)))
}

/// The server wants the same collation at both ends of a foreign key.
pub fn check_foreign_keys(catalog: &Catalog, new: &[Table], remarks: &mut Vec<Remark>) {
    for (number, table) in new.iter().enumerate() {
        for key in &table.keys {
            let KeyKind::Foreign { table: parent, columns } = &key.kind else { continue };
            let Some(parent_number) = catalog.find(table.database.clone(), parent) else {
                continue;
            };
            let parent = &new[parent_number];
            for (own, name) in key.columns().zip(columns) {
                let Some(other) = parent.column_named(name) else { continue };
                let encoding =
                    |column: &Column| column.kind.is_text().then(|| column.encoding.clone());
                let agree = |tables: &[Table]| {
                    encoding(&tables[number].columns[own])
                        == encoding(&tables[parent_number].columns[other])
                };
                if agree(&catalog.tables) && !agree(new) {
                    let text = format!(
                        "foreign key {} needs it in the same charset and collation as {}; give both the same in the plan",
                        key.name,
                        parent.name_of(other),
                    );
                    remarks.push(Remark::new(Level::Problem, table.line, table.name_of(own), text));
                }
            }
        }
    }
}
