//! `u8x inspect`: a row for each character, with its bytes, code point and properties.

use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use serde_json::{Value, json};
use u8x::case::{self, Case};
use u8x::char_info::CharInfo;
use u8x::{normalize, utf8, width};

use crate::arguments::Inspect;
use crate::blocks::{Blocks, Cursor};
use crate::input::{self, Content};
use crate::report::{Failure, Report, Status, hex, name};
use crate::terminal::visible;
use crate::walk::{self, Origin};

const HEADING: &str = "offset  line:col  bytes        code point  char      facts";
const SAMPLE_COLUMNS: usize = 8;

pub fn run(arguments: &Inspect, report: &mut Report) -> Result<(), Failure> {
    if let Some(text) = &arguments.text {
        return inspect(Path::new("-"), text.as_bytes(), report);
    }
    let sources = walk::list(&arguments.sources, report).sources;
    input::for_each(&sources, report, |input, report| {
        let source = input.source;
        if input.content == Content::Binary && source.origin == Origin::Directory {
            return Err(Failure::BINARY);
        }
        if let Some(objection) = input.content.objection() {
            report.note(&source.path, &objection.reason);
        }
        if sources.len() > 1 || source.origin == Origin::Directory {
            report.heading(&format!("{}:", name(&source.path)))?;
        }
        inspect(&source.path, input, report)
    })
}

fn inspect(path: &Path, text: impl Read, report: &mut Report) -> Result<(), Failure> {
    report.heading(HEADING)?;
    let mut blocks = Blocks::new(text);
    while let Some((start, block)) = blocks.next()? {
        let mut cursor = Cursor::new(start, block);
        for (offset, unit) in utf8::units(block) {
            let (at, bytes) = (cursor.move_to(offset), hex(&block[offset..][..unit.len]));
            let facts = unit.value.map(Facts::of);
            if facts.is_err() {
                report.raise(Status::Findings);
            }
            let text = || {
                let about = match &facts {
                    Ok(facts) => facts.row(),
                    Err(why) => format!("{:22}{why}", "ill-formed"),
                };
                let place = format!("{}:{}", at.line, at.column);
                format!("{:6}  {place:8}  {bytes:11}  {about}", at.offset)
            };
            report.record(path, text, || {
                let mut fields = match &facts {
                    Ok(facts) => facts.fields(),
                    Err(why) => json!({"type": "ill-formed", "reason": why.message()}),
                };
                (fields["offset"], fields["bytes"]) = (json!(at.offset), json!(bytes));
                (fields["line"], fields["column"]) = (json!(at.line), json!(at.column));
                fields
            })?;
        }
    }
    Ok(())
}

struct Facts {
    c: char,
    category: &'static str,
    script: &'static str,
    width: usize,
    combining_class: u8,
    /// What the character becomes in each mapping that changes it.
    mappings: Vec<(&'static str, String)>,
}

impl Facts {
    fn of(c: char) -> Self {
        let info = CharInfo::from(c);
        let text = c.to_string().into_bytes();
        let in_case =
            |to| u8x::collect(16, |out| case::convert(&text, to, Default::default(), out));
        let in_form = |form| {
            u8x::collect(16, |out| normalize::normalize(&text, normalize::Options::new(form), out))
        };
        let (nfd, nfkd) = (in_form(normalize::Form::Nfd), in_form(normalize::Form::Nfkd));
        let mappings = [
            ("lower", in_case(Case::Lower).ok()),
            ("upper", in_case(Case::Upper).ok()),
            ("nfd", nfd.clone().ok()),
            ("nfkd", (nfkd != nfd).then_some(nfkd).and_then(Result::ok)),
        ];
        let changed = |(name, mapped): (_, Option<Vec<u8>>)| {
            Some((name, String::from_utf8(mapped.filter(|mapped| *mapped != text)?).ok()?))
        };
        Self {
            c,
            category: info.category(),
            script: info.script(),
            width: width::columns(&text),
            combining_class: normalize::combining_class(c),
            mappings: mappings.into_iter().filter_map(changed).collect(),
        }
    }

    /// Marks get a base to sit on, and what would not be seen is spelt out.
    fn sample(&self) -> String {
        match self.category.as_bytes() {
            [b'M', _] => format!("◌{}", self.c),
            b"Cc" | b"Zl" | b"Zp" => visible(self.c.to_string().as_bytes()),
            [b'C', _] => self.c.escape_unicode().to_string(),
            b"Zs" => format!("'{}'", self.c),
            _ => self.c.into(),
        }
    }

    fn row(&self) -> String {
        let sample = self.sample();
        let padding = SAMPLE_COLUMNS.saturating_sub(width::columns(sample.as_bytes()));
        let mut row = format!(
            "{:10}  {sample}{:padding$}  {}, {}, width {}",
            code_point(self.c),
            "",
            self.category,
            self.script,
            self.width
        );
        if self.combining_class != 0 {
            row += &format!(", combining class {}", self.combining_class);
        }
        for (name, mapped) in &self.mappings {
            let code_points: Vec<_> = mapped.chars().map(code_point).collect();
            row += &format!(", {name} {}", code_points.join(" "));
        }
        row
    }

    fn fields(&self) -> Value {
        let mut fields = json!({
            "type": "character", "character": self.c, "code_point": u32::from(self.c),
            "category": self.category, "script": self.script, "width": self.width,
            "combining_class": self.combining_class,
        });
        for (name, mapped) in &self.mappings {
            fields[name] = json!(mapped);
        }
        fields
    }
}

fn code_point(c: char) -> String {
    format!("U+{:04X}", u32::from(c))
}
