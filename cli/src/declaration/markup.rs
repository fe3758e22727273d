//! HTML's `<meta charset>` and `<meta http-equiv>`, where they are markup and not a program's text.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::label::pattern;

/// Pages and templates, which need not start with a tag.
const EXTENSIONS: &str = "htm html shtml xhtml hta php php3 php4 php5 phtml inc tpl tmpl tt twig \
                          latte erb rhtml ejs hbs mustache jinja j2 vm ftl asp aspx jsp cfm";

/// The labels in the `<meta>` tags of `text`, if the file at `path` is markup.
pub fn in_meta_tags(text: &[u8], path: &Path) -> Vec<Range<usize>> {
    // The tags, and all that may hold the look of one. What is not closed goes on to the end.
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?s)<meta[\s/][^<>]*|<\?|<!--.*?(?:-->|\z)|<%.*?(?:%>|\z)|<!\[CDATA\[.*?(?:\]\]>|\z)",
            r"|<script\b.*?(?:</script|\z)|<textarea\b.*?(?:</textarea|\z)",
        ))
    });
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern("charset"));
    let is_listed = |end: &std::ffi::OsStr| {
        EXTENSIONS.split_whitespace().any(|listed| end.eq_ignore_ascii_case(listed))
    };
    let is_markup =
        text.trim_ascii_start().starts_with(b"<") || path.extension().is_some_and(is_listed);
    let (mut labels, mut at) = (Vec::new(), 0);
    // Reading ends with the last tag that could name a charset.
    let words = is_markup.then(|| WORD.find_iter(text)).into_iter().flatten();
    let Some(last) = words.last() else { return labels };
    while let Some(token) = TOKEN.find_at(text, at).filter(|token| token.start() < last.start()) {
        at = token.end();
        match token.as_bytes() {
            b"<?" => at = end_of_program(text, at),
            tag @ [_, b'm' | b'M', ..] => {
                labels.extend(
                    in_tag(tag).map(|label| token.start() + label.start..token.start() + label.end),
                );
            }
            _ => {}
        }
    }
    labels
}

fn in_tag(tag: &[u8]) -> Option<Range<usize>> {
    static CHARSET: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\bcharset\s*=\s*["']?\s*LABEL"#));
    static SUBJECT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"\s(?:name|property|itemprop|http-equiv)\s*=\s*["']?([\w:-]+)"#)
    });
    let label = CHARSET.captures(tag)?.get(1)?.range();
    let is_about_type =
        |found: regex::bytes::Captures| found[1].eq_ignore_ascii_case(b"content-type");
    SUBJECT.captures(tag).is_none_or(is_about_type).then_some(label)
}

/// Where the PHP that goes on at `at` ends. A `?>` in a string does not end it.
fn end_of_program(text: &[u8], mut at: usize) -> usize {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r#"(?s)\?>|'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|/\*.*?(?:\*/|\z)"#,
            r#"|(?://|#)[^\n]*?(?:\n|\?>|\z)|<<<[ \t]*["']?\w+"#,
        ))
    });
    while let Some(token) = TOKEN.find_at(text, at) {
        at = token.end();
        match token.as_bytes() {
            [b'?', ..] | [b'/', b'/', .., b'?', b'>'] | [b'#', .., b'?', b'>'] => return at,
            heredoc @ [b'<', ..] => {
                let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
                let name = heredoc.rsplit(|byte| !is_name(byte)).next().unwrap_or_default();
                let mut lines = text[at..].split_inclusive(|&byte| byte == b'\n');
                at += lines.next().map_or(0, <[u8]>::len);
                let body = lines.take_while(|line| !line.trim_ascii_start().starts_with(name));
                at += body.map(<[u8]>::len).sum::<usize>();
            }
            _ => {}
        }
    }
    text.len()
}
