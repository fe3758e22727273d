//! Charsets that a program or a configuration names. What they mean there only a person can tell.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;
use u8x::charset::Charset;

use super::label::pattern;

/// How far before a name the word that shows it to be a setting may be.
const REACH: usize = 24;

/// The names of charsets in `text` that stand in quotes or after a word such as "charset".
pub fn mentions(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Charset)> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"\b(?:(?:windows|win|cp|ibm)[-_]?\d{3,4}|iso[-_]?8859[-_]\d\d?|iso[-_]2022[-_]jp",
            r"|koi8(?:[-_]?[ru])?|latin[-_]?\d\d?|euc[-_]?(?:jp|kr|cn)|shift[-_]jis|sjis|gbk|gb2312",
            r"|gb18030|big5|tis-?620|utf-?8(?:mb[34])?)\b",
        ))
    });
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r#"(?:(?:charset|coding|code_?page|character[ _-]set|set\s+names)[\w-]*[ \t=:(>]*"#,
            r#"|["'\[]|\b[a-z]{2}_[a-z]{2}\.)\z"#,
        ))
    });
    NAME.find_iter(text).filter_map(|name| {
        let charset = Charset::from_label(name.as_bytes())?;
        let before = &text[name.start().saturating_sub(REACH)..name.start()];
        SETTING.is_match(before).then(|| (name.range(), charset))
    })
}
