//! Finds where a file names its own charset: XML's declaration, HTML's `<meta>`, CSS's `@charset`,
//! the header of a `.po` file, and the coding lines of Python, Ruby, Emacs, Vim, POD and Texinfo.
//!
//! All of them are ASCII, so they are found alike before and after the text is decoded.

mod label;
mod markup;
mod mention;

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

pub use mention::mentions;
use regex::bytes::Regex;
use u8x::charset::Charset;

use label::{Kind, pattern};

const MARK: &[u8] = "\u{FEFF}".as_bytes();
/// How far from the start of a file a declaration may be.
const HEAD: usize = 64 * 1024;
/// And from its end. Emacs looks at 3,000 characters.
const TAIL: usize = 4096;
/// Python, Ruby and Emacs read this many lines at the start.
const CODING_LINES: usize = 2;
/// Vim reads this many at each end.
const MODELINES: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// Where the charset's name is.
    pub label: Range<usize>,
    /// `None` if the name is unknown.
    pub charset: Option<Charset>,
    kind: Kind,
}

/// Which ends of its file a text has.
#[derive(Clone, Copy)]
pub struct Ends {
    pub start: bool,
    pub end: bool,
}

/// The declarations in `text`, which is from the file at `path`, in their order.
pub fn find(text: &[u8], path: &Path, ends: Ends) -> Vec<Declaration> {
    let mut labels = Vec::new();
    if ends.start {
        let mark = if text.starts_with(MARK) { MARK.len() } else { 0 };
        let head = &text[mark..text.len().min(HEAD)];
        labels.extend(in_head(head, path).into_iter().map(|(kind, at)| (kind, moved(at, mark))));
    }
    if ends.end {
        let start = text.len().saturating_sub(TAIL);
        labels.extend(in_tail(&text[start..]).map(|(kind, at)| (kind, moved(at, start))));
    }
    let read = |(kind, label): (Kind, Range<usize>)| {
        let (length, charset) = label::read(&text[label.clone()], kind)?;
        Some(Declaration { label: label.start..label.start + length, charset, kind })
    };
    let mut declarations: Vec<_> = labels.into_iter().filter_map(read).collect();
    // A line may suit several readers.
    declarations.sort_by_key(|declaration| declaration.label.start);
    declarations.dedup_by(|later, earlier| later.label.start < earlier.label.end);
    declarations
}

/// `text` with `charset` named in each of `declarations`, which are in their order.
pub fn rewrite(text: &[u8], declarations: &[Declaration], charset: Charset) -> Vec<u8> {
    let (mut rewritten, mut copied) = (Vec::with_capacity(text.len()), 0);
    for Declaration { label, kind, .. } in declarations {
        rewritten.extend(&text[copied..label.start]);
        rewritten.extend(label::spell(charset, *kind, &text[label.clone()]).bytes());
        copied = label.end;
    }
    rewritten.extend(&text[copied..]);
    rewritten
}

fn moved(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

/// The labels that `pattern` captures in `text`.
fn labels(pattern: &Regex, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    pattern
        .captures_iter(text)
        .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.range()))
}

fn in_head(head: &[u8], path: &Path) -> Vec<(Kind, Range<usize>)> {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r#"\A\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']LABEL"#,
            r#"|\A(?:\s|/\*(?:[^*]|\*+[^*/])*\*+/)*@charset\s*["']LABEL"#,
        ))
    });
    static CATALOG: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r#"\A(?:\s|#.*\n|domain .*\n)*msgid\s*""\s*msgstr\s*(?:".*"\s*)*?"#,
            r#"".*?Content-Type:[^"\\]*?charset=\s*LABEL"#,
        ))
    });
    static CODING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"-\*-.*?\bcoding:[ \t]*LABEL.*-\*-|(?m:^)[ \t\f]*#.*?coding[ \t]*[:=][ \t]*LABEL")
    });
    static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?m-i:^(?:=encoding|@documentencoding|[ \t]*scriptencoding))[ \t]+LABEL")
    });
    // Looking for a word first spares most files the patterns, and most runs their compiling.
    let has = |word: &str| memchr::memmem::find(head, word.as_bytes()).is_some();
    let first_lines = |count| &head[..length_of_lines(head.split_inclusive(is_line_end), count)];
    let mut found = Vec::new();
    let mut add = |kind, labels: &mut dyn Iterator<Item = Range<usize>>| {
        found.extend(labels.map(|label| (kind, label)));
    };
    if has("<?xml") || has("@charset") || has("<?XML") || has("@CHARSET") {
        add(Kind::Markup, &mut labels(&OPENING, head));
    }
    if has("msgid") {
        add(Kind::Catalog, &mut labels(&CATALOG, head));
    }
    if has("oding") {
        add(Kind::Comment, &mut labels(&CODING, first_lines(CODING_LINES)));
        add(Kind::Comment, &mut labels(&DIRECTIVE, head));
    }
    add(Kind::Comment, &mut in_modelines(first_lines(MODELINES)));
    add(Kind::Markup, &mut markup::in_meta_tags(head, path).into_iter());
    found
}

fn in_tail(tail: &[u8]) -> impl Iterator<Item = (Kind, Range<usize>)> {
    static LOCAL_VARIABLES: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"Local Variables:.*\n(?:.*\n)*?[^\w\n]*(?:\w+ )?coding:[ \t]*LABEL(?s:.)*End:")
    });
    let lines = tail.split_inclusive(is_line_end).rev();
    let last_lines = tail.len() - length_of_lines(lines, MODELINES);
    let for_emacs = memchr::memmem::find(tail, b"coding:").map(|_| labels(&LOCAL_VARIABLES, tail));
    let for_vim = in_modelines(&tail[last_lines..]).map(move |label| moved(label, last_lines));
    for_emacs.into_iter().flatten().chain(for_vim).map(|label| (Kind::Comment, label))
}

fn in_modelines(lines: &[u8]) -> impl Iterator<Item = Range<usize>> {
    static MODELINE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m:^|[ \t])(?:vi|vim[<=>]?\d*|ex):.*"));
    static OPTION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"[ \t:](?:fileencoding|fenc|encoding|enc)=LABEL"));
    let modelines = memchr::memmem::find(lines, b"enc").map(|_| MODELINE.find_iter(lines));
    modelines.into_iter().flatten().flat_map(|line| {
        labels(&OPTION, line.as_bytes()).map(move |label| moved(label, line.start()))
    })
}

fn is_line_end(byte: &u8) -> bool {
    *byte == b'\n'
}

fn length_of_lines<'a>(lines: impl Iterator<Item = &'a [u8]>, count: usize) -> usize {
    lines.take(count).map(<[u8]>::len).sum()
}
