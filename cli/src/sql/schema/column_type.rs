//! The type of a column, and the room that it takes.

use std::fmt;

/// The types that count bytes, smallest first: text, binary, and the most bytes in a value.
const LARGE_OBJECTS: [(&str, &str, u64); 4] = [
    ("tinytext", "tinyblob", (1 << 8) - 1),
    ("text", "blob", (1 << 16) - 1),
    ("mediumtext", "mediumblob", (1 << 24) - 1),
    ("longtext", "longblob", (1 << 32) - 1),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnType {
    /// In lower case.
    pub name: String,
    /// The first number in its brackets.
    pub length: Option<u64>,
}

impl ColumnType {
    pub fn new(name: &str, length: Option<u64>) -> Self {
        Self { name: name.into(), length }
    }

    /// Reads a type of strings, such as `varchar(191)` or `mediumblob`.
    pub fn from_words(words: &str) -> Option<Self> {
        let words = words.trim().to_ascii_lowercase();
        let found = match words.strip_suffix(')').and_then(|start| start.split_once('(')) {
            Some((name, length)) => Self::new(name, Some(length.parse::<u16>().ok()?.into())),
            None => Self::new(&words, None),
        };
        let is_whole = if found.length.is_some() { found.is_sized() } else { found.is_large() };
        is_whole.then_some(found)
    }

    /// The smallest large type that holds `bytes`.
    pub fn large_for(bytes: u64, is_binary: bool) -> Self {
        let mut fitting = LARGE_OBJECTS.into_iter().filter(|&(.., capacity)| capacity >= bytes);
        let (text, blob, _) = fitting.next().unwrap_or(LARGE_OBJECTS[3]);
        Self::new(if is_binary { blob } else { text }, None)
    }

    pub fn is(&self, names: &[&str]) -> bool {
        names.contains(&self.name.as_str())
    }

    /// The most that it holds, in the unit of its length; `None` if it is no string.
    pub fn room(&self) -> Option<u64> {
        self.large_capacity().or(self.is_sized().then(|| self.characters()))
    }

    /// Whether its length counts characters, or in the binary ones bytes.
    pub fn is_sized(&self) -> bool {
        self.is(&["char", "varchar", "binary", "varbinary"])
    }

    pub fn is_large(&self) -> bool {
        self.large_capacity().is_some()
    }

    pub fn has_members(&self) -> bool {
        self.is(&["enum", "set"])
    }

    pub fn is_binary(&self) -> bool {
        self.name.ends_with("blob") || self.name.ends_with("binary")
    }

    /// Whether it takes a charset and a collation.
    pub fn is_text(&self) -> bool {
        self.has_members() || (self.is_sized() || self.is_large()) && !self.is_binary()
    }

    /// The most bytes in a value of a large type.
    pub fn large_capacity(&self) -> Option<u64> {
        let known = LARGE_OBJECTS.into_iter().find(|&(text, blob, _)| self.is(&[text, blob]));
        known.map(|(.., capacity)| capacity)
    }

    /// The most characters in a value of a sized type.
    pub fn characters(&self) -> u64 {
        self.length.unwrap_or(1)
    }

    /// The most bytes that a value takes in a row or a key, with `width` bytes to a character.
    /// A large one is stored apart, and takes only a pointer.
    pub fn bytes(&self, width: u64) -> u64 {
        match self.name.as_str() {
            _ if self.is_sized() => self.characters() * width,
            "tinyint" | "bool" | "boolean" | "year" => 1,
            "smallint" | "enum" => 2,
            "mediumint" | "date" => 3,
            "int" | "integer" | "float" | "inet4" => 4,
            "bit" => self.characters().div_ceil(8),
            "time" => 3 + self.length.unwrap_or(0).div_ceil(2),
            "timestamp" => 4 + self.length.unwrap_or(0).div_ceil(2),
            "datetime" => 5 + self.length.unwrap_or(0).div_ceil(2),
            "bigint" | "double" | "real" | "set" => 8,
            "decimal" | "numeric" => self.length.unwrap_or(10) / 2 + 1,
            "uuid" | "inet6" => 16,
            _ => 12,
        }
    }
}

impl fmt::Display for ColumnType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        self.length.map_or(Ok(()), |length| write!(formatter, "({length})"))
    }
}
