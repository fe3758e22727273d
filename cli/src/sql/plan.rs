//! The plan: what a person has settled, a line for each column.
//!
//! ```toml
//! "users.name" = { holds = "windows-1251", collation = "utf8mb4_bin" }
//! ```

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, de};
use u8x::Policy;
use u8x::column::{Reading, ServerCharset};

use super::inventory::judged_column;
use super::passage::PASSAGES;
use super::schema::{ColumnType, Encoding, Table};

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(deny_unknown_fields, expecting = "options in braces, such as { holds = \"windows-1251\" }")]
pub struct Entry {
    #[serde(default, deserialize_with = "reading")]
    pub holds: Option<Reading>,
    /// What to do with bytes that are no character.
    pub bad: Option<Loss>,
    /// Whether to decode `&#1241;` and the like.
    pub entities: Option<bool>,
    #[serde(default, rename = "type", deserialize_with = "column_type")]
    pub kind: Option<ColumnType>,
    #[serde(default, deserialize_with = "collation")]
    pub collation: Option<Encoding>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Loss {
    Replace,
    Drop,
}

fn parsed<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: impl FnOnce(&str) -> Option<T>,
    expected: &'static str,
) -> Result<Option<T>, D::Error> {
    let words = String::deserialize(deserializer)?;
    let unexpected = || de::Error::invalid_value(de::Unexpected::Str(&words), &expected);
    parse(&words).map(Some).ok_or_else(unexpected)
}

fn reading<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Reading>, D::Error> {
    let expected = "a charset, \"binary\", \"UTF-8 or CHARSET\" or \"CHARSET read as CHARSET\"";
    parsed(from, |words| Reading::from_words(words.as_bytes()), expected)
}

fn column_type<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ColumnType>, D::Error> {
    parsed(from, ColumnType::from_words, "a type of strings, such as \"varchar(191)\" or \"text\"")
}

fn collation<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Encoding>, D::Error> {
    let is_fit =
        |it: &Encoding| it.charset.is_some_and(|it| matches!(it.name(), "utf8mb4" | "ascii"));
    parsed(from, |name| Encoding::collated(name).filter(is_fit), "a collation of utf8mb4 or ascii")
}

impl Entry {
    pub fn policy(&self) -> Policy {
        match self.bad {
            None => Policy::Strict,
            Some(Loss::Replace) => Policy::Replace,
            Some(Loss::Drop) => Policy::Drop,
        }
    }

    /// These options, and those of `other` where it has none.
    pub fn or(self, other: &Self) -> Self {
        Self {
            holds: self.holds.or(other.holds),
            bad: self.bad.or(other.bad),
            entities: self.entities.or(other.entities),
            kind: self.kind.or_else(|| other.kind.clone()),
            collation: self.collation.or_else(|| other.collation.clone()),
        }
    }

    /// Its line in a plan, for the column `name`.
    pub fn line(&self, name: &str) -> String {
        let loss = |loss| if loss == Loss::Drop { "drop" } else { "replace" };
        let collation = self.collation.as_ref().and_then(|it| it.collation.as_ref());
        let options = [
            self.holds.map(|holds| format!("holds = \"{holds}\"")),
            self.bad.map(|bad| format!("bad = \"{}\"", loss(bad))),
            self.entities.map(|entities| format!("entities = {entities}")),
            self.kind.as_ref().map(|kind| format!("type = \"{kind}\"")),
            collation.map(|collation| format!("collation = \"{collation}\"")),
        ];
        let options: Vec<_> = options.into_iter().flatten().collect();
        let key = toml_writer::TomlKeyBuilder::new(name).as_basic();
        format!("{} = {{ {} }}", toml_writer::ToTomlKey::to_toml_key(&key), options.join(", "))
    }
}

#[derive(Default)]
pub struct Plan {
    entries: BTreeMap<String, Entry>,
}

impl Plan {
    /// The error has the line of the fault, if that is known.
    pub fn from_toml(text: &str) -> Result<Self, (Option<usize>, String)> {
        let entries = toml::from_str(text).map_err(|error| {
            let line = error.span().map(|span| 1 + text[..span.start].matches('\n').count());
            let is_unquoted = error.message().starts_with("unknown field");
            let hint = if is_unquoted {
                "; a column's name goes in quotes, as \"table.column\""
            } else {
                ""
            };
            (line, format!("{}{hint}", error.message()))
        })?;
        Ok(Self { entries })
    }

    /// The entry for a column under the name that the plan has for it, with or without its database.
    pub fn for_column(&self, table: &Table, column: usize) -> (String, Entry) {
        let short = format!("{}.{}", table.name, table.columns[column].name);
        let full = table.name_of(column);
        let name = if self.entries.contains_key(&short) && !self.entries.contains_key(&full) {
            short
        } else {
            full
        };
        let entry = self.named(&name);
        (name, entry)
    }

    pub fn named(&self, name: &str) -> Entry {
        self.entries.get(name).cloned().unwrap_or_default()
    }

    /// The first name that is not of a string column in `tables`.
    pub fn stray_name(&self, tables: &[Table]) -> Option<&str> {
        let mut stray: BTreeSet<_> = self.entries.keys().map(String::as_str).collect();
        for table in tables.iter().filter(|_| !self.entries.is_empty()) {
            for (index, column) in
                table.columns.iter().enumerate().filter(|(_, it)| judged_column(it).is_some())
            {
                stray.remove(table.name_of(index).as_str());
                stray.remove(format!("{}.{}", table.name, column.name).as_str());
            }
        }
        let charset =
            |name: &str| ServerCharset::from_name(name.strip_prefix(PASSAGES)?.as_bytes());
        stray.into_iter().find(|name| charset(name).is_none())
    }
}
