//! Chooses the collations of `utf8mb4`.

use std::collections::BTreeSet;

use u8x::column::ServerCharset;

use super::remark::{Level, Remark};
use super::schema::{Encoding, Table};
use super::stored::is_unicode;

/// The best that every server since MySQL 5.5 has.
pub const DEFAULT: &str = "utf8mb4_unicode_ci";
pub const BINARY: &str = "utf8mb4_bin";

pub fn utf8mb4(collation: &str) -> Encoding {
    Encoding { charset: Some(ServerCharset::UTF8MB4), collation: Some(collation.into()) }
}

/// What follows the name of the charset, such as `general_ci`.
pub fn rules(encoding: &Encoding) -> &str {
    let name = encoding.collation.as_deref().unwrap_or_default();
    name.split_once('_').map_or("", |(_, rules)| rules)
}

/// What takes the place of `old`. `chosen` is the user's collation for all that ignores case.
pub fn successor(old: &Encoding, chosen: Option<&str>) -> Encoding {
    let (rules, usual) = (rules(old), chosen.unwrap_or(DEFAULT));
    let is_sensitive = rules.ends_with("bin") || rules.ends_with("_cs");
    let is_utf8mb4 = old.charset == Some(ServerCharset::UTF8MB4);
    if old.charset == Some(ServerCharset::BINARY)
        || is_utf8mb4 && (is_sensitive || chosen.is_none())
    {
        return old.clone();
    }
    // Unicode charsets share the rules of languages, and those were chosen on purpose.
    let is_shared = old.charset.is_some_and(is_unicode)
        && !["general", "tolower", "myanmar"].iter().any(|it| rules.starts_with(it))
        && !rules.is_empty();
    match usual.strip_suffix("_ai_ci") {
        _ if rules.ends_with("bin") || is_shared && (is_sensitive || chosen.is_none()) => {
            utf8mb4(&format!("utf8mb4_{rules}"))
        }
        Some(family) if is_sensitive => utf8mb4(&format!("{family}_as_cs")),
        None if is_sensitive && !usual.ends_with("_cs") => utf8mb4(BINARY),
        _ => utf8mb4(usual),
    }
}

/// Warns if a column gets other rules than one that was `utf8mb4` already. The server compared the
/// two while their charsets differed, and now refuses to.
pub fn mixed_collations(old: &[Table], new: &[Table]) -> Option<Remark> {
    let columns = old.iter().zip(new).flat_map(|(old, new)| {
        old.columns.iter().zip(&new.columns).map(move |(was, is)| (new, was, is))
    });
    let caseless = columns.filter_map(|(table, was, is)| {
        let collation = is.encoding.collation.as_deref().filter(|name| name.ends_with("_ci"))?;
        Some((table, was.charset() == Some(ServerCharset::UTF8MB4), collation))
    });
    let kept: BTreeSet<_> = caseless.clone().filter(|it| it.1).map(|it| it.2).collect();
    caseless.filter(|it| !it.1).find_map(|(table, _, collation)| {
        let other = kept.iter().find(|&&other| other != collation)?;
        let text = format!(
            "comes out in {collation}, which cannot be compared with the columns that stay in \
             {other}; --collation gives all the same"
        );
        Some(Remark::new(Level::Warning, table.line, table.full_name(), text))
    })
}
