//! Reads the definition of a column.

use std::fmt;
use std::ops::Range;

use u8x::column::ServerCharset;

use super::super::dump::{Fault, Statement};
use super::column_type::ColumnType;

/// A charset with its collation, as far as they are declared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Encoding {
    pub charset: Option<ServerCharset>,
    /// In lower case; `None` for the charset's default.
    pub collation: Option<String>,
}

impl Encoding {
    /// Reads the `CHARACTER SET` and `COLLATE` clauses in `range`, and says where they are.
    pub fn read(
        statement: &Statement,
        range: Range<usize>,
    ) -> Result<(Self, Vec<Range<usize>>), Fault> {
        let (mut encoding, mut clauses) = (Self::default(), Vec::<Range<usize>>::new());
        for at in statement.outermost(range.clone()) {
            let is_charset = statement.is_any(at, &["CHARACTER SET", "CHARSET"]);
            if !is_charset && !statement.is(at, "COLLATE") {
                continue;
            }
            let name_at = statement.after(at + 1, &["SET", "="]);
            let name = statement.lowercase(name_at);
            let charset =
                Self::charset_named(&name).filter(|_| name_at < range.end).ok_or_else(|| {
                    Fault::at(
                        statement.line,
                        format!("the server has no charset or collation '{name}'"),
                    )
                })?;
            encoding.charset = Some(charset);
            if !is_charset {
                encoding.collation = Some(name);
            }
            let has_default = at > range.start && statement.is(at - 1, "DEFAULT");
            clauses.push(at - usize::from(has_default)..name_at + 1);
        }
        Ok((encoding, clauses))
    }

    /// The collation called `name`, with its charset.
    pub fn collated(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let charset = Self::charset_named(&name).filter(|_| name.contains('_'))?;
        Some(Self { charset: Some(charset), collation: Some(name) })
    }

    /// This, or if it declares nothing, that of the table or database around it.
    pub fn or(self, inherited: &Self) -> Self {
        if self.charset.is_some() { self } else { inherited.clone() }
    }

    /// The charset that a charset's or a collation's name starts with.
    pub fn charset_named(name: &str) -> Option<ServerCharset> {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        ServerCharset::from_name(name.split('_').next()?.as_bytes()).filter(|_| is_plain)
    }
}

/// As a clause of a definition.
impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "CHARACTER SET {}", self.charset.map_or("", ServerCharset::name))?;
        self.collation.iter().try_for_each(|collation| write!(formatter, " COLLATE {collation}"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub kind: ColumnType,
    /// For text: its own, or else that of its table.
    pub encoding: Encoding,
    pub inherits_encoding: bool,
    pub is_generated: bool,
    pub has_default: bool,
    pub is_auto_increment: bool,
}

/// Where the parts of a definition are among the tokens.
pub struct ColumnSyntax {
    pub kind: Range<usize>,
    pub clauses: Vec<Range<usize>>,
    /// The starts of the members of an `ENUM` or a `SET`.
    pub members: Vec<usize>,
    /// The place after `DEFAULT`.
    pub default: Option<usize>,
}

impl Column {
    pub(super) fn read(
        statement: &Statement,
        range: Range<usize>,
        table: &Encoding,
    ) -> Result<(Self, ColumnSyntax), Fault> {
        let (name, type_at) = (statement.name(range.start), range.start + 1);
        let is_synonym = ["nchar", "nvarchar", "national", "character", "long"];
        if type_at >= range.end || statement.is_any(type_at, &is_synonym) {
            return Err(Fault::at(
                statement.line,
                format!("cannot read the type of column {name}"),
            ));
        }
        let arguments = statement.bracketed_list(type_at + 1);
        let type_end =
            if arguments.is_empty() { type_at + 1 } else { statement.after_group(type_at + 1) };
        let length = arguments.first().and_then(|first| statement.number(first.start));
        let kind = ColumnType::new(&statement.lowercase(type_at), length);

        let rest = type_end..range.end;
        let find = |words| statement.outermost(rest.clone()).find(|&at| statement.is(at, words));
        let (own, mut clauses) = Encoding::read(statement, rest.clone())?;
        let mut encoding = own.or(table);
        if let Some(at) = find("BINARY").filter(|_| kind.is_text()) {
            let charset = encoding.charset.unwrap_or(ServerCharset::LATIN1);
            encoding.collation = Some(format!("{}_bin", charset.name()));
            clauses.push(at..at + 1);
        }
        let default = find("DEFAULT").map(|at| at + 1).filter(|&at| !statement.is(at, "NULL"));
        let members = arguments.iter().filter(|_| kind.has_members()).map(|it| it.start).collect();
        let column = Self {
            name,
            kind,
            encoding,
            inherits_encoding: clauses.is_empty(),
            is_generated: find("AS (").is_some(),
            has_default: default.is_some(),
            is_auto_increment: find("AUTO_INCREMENT").is_some(),
        };
        Ok((column, ColumnSyntax { kind: type_at..type_end, clauses, members, default }))
    }

    /// The charset of its values; `None` for numbers, dates, bits and shapes.
    pub fn charset(&self) -> Option<ServerCharset> {
        match self.kind.name.as_str() {
            "json" => Some(ServerCharset::UTF8MB4),
            _ if self.kind.is_binary() => Some(ServerCharset::BINARY),
            _ if self.kind.is_text() => self.encoding.charset,
            _ => None,
        }
    }

    /// The most bytes in one of its characters.
    pub fn width(&self) -> u64 {
        self.charset().map_or(1, |charset| charset.max_char_len() as u64)
    }
}
