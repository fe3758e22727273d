//! `u8x inspect`: a row for each character, with its bytes, code point and properties.

use std::io::Read;
use std::path::Path;

use serde_json::{Value, json};
use u8x::case::{self, Case};
use u8x::char_info::CharInfo;
use u8x::{ErrorKind, normalize, utf8, width};

use crate::arguments::Inspect;
use crate::blocks::Blocks;
use crate::content::Content;
use crate::finding::{Failure, hex, name};
use crate::input::Input;
use crate::position::Position;
use crate::report::{Report, Status, json_line};
use crate::terminal::visible;
use crate::tree::{self, Fate};
use crate::walk::{self, Origin};

const HEADING: &str = "offset  line:col  bytes        code point  char      facts";
const SAMPLE_COLUMNS: usize = 8;
/// How many bytes of rows are written at once.
const BATCH: usize = 128 * 1024;
/// How many characters are remembered. Those of one script have places of their own.
const REMEMBERED: usize = 1 << 14;

pub fn run(arguments: &Inspect, report: &mut Report) -> Result<(), Failure> {
    if let Some(text) = &arguments.text {
        return inspect(Path::new("-"), text.as_encoded_bytes(), report);
    }
    let listing = walk::list(&arguments.sources, report)?;
    tree::in_order(&listing, report, |source, report| {
        let input = Input::open(source, report)?;
        if input.content == Content::Binary && source.origin == Origin::Tree {
            return Err(Failure::BINARY);
        }
        if let Some(objection) = input.content.objection() {
            report.note(&source.path, &objection.reason);
        }
        if listing.sources.len() > 1 || listing.is_tree {
            report.heading(&format!("{}:", name(&source.path)))?;
        }
        inspect(&source.path, input, report).map(|()| Fate::Fine)
    })
}

fn inspect(path: &Path, text: impl Read, report: &mut Report) -> Result<(), Failure> {
    report.heading(HEADING)?;
    let is_json = report.is_json();
    let mut descriptions = Descriptions::default();
    let mut rows = String::new();
    let mut blocks = Blocks::new(text);
    while let Some(block) = blocks.next()? {
        let mut cursor = block.cursor();
        for (offset, unit) in utf8::units(block.bytes) {
            if unit.value.is_err() {
                report.raise(Status::Findings);
            }
            let bytes = &block.bytes[offset..][..unit.len];
            write_place(cursor.move_to(offset), is_json, &mut rows);
            rows += descriptions.of(bytes, unit.value, || match is_json {
                true => json_line(path, fields(bytes, unit.value)).split_off("{".len()),
                false => row(bytes, unit.value),
            });
            if rows.len() >= BATCH || offset + unit.len == block.bytes.len() {
                report.print(&rows)?;
                rows.clear();
            } else {
                rows.push('\n');
            }
        }
    }
    Ok(())
}

/// All of a row but its place, which is the same wherever the character is.
#[derive(Default)]
struct Descriptions(Vec<Option<(Key, String)>>);

/// The bytes as a number, and what they are.
type Key = (u32, Result<char, ErrorKind>);

impl Descriptions {
    fn of(
        &mut self,
        bytes: &[u8],
        value: Result<char, ErrorKind>,
        describe: impl FnOnce() -> String,
    ) -> &str {
        let key = (bytes.iter().fold(0, |packed, &byte| packed << 8 | u32::from(byte)), value);
        let index = value.map_or(key.0, u32::from) as usize % REMEMBERED;
        if index >= self.0.len() {
            self.0.resize(index + 1, None);
        }
        let slot = &mut self.0[index];
        slot.take_if(|(known, _)| *known != key);
        &slot.get_or_insert_with(|| (key, describe())).1
    }
}

/// `format!` would take most of the command's time here.
fn write_place(at: Position, is_json: bool, rows: &mut String) {
    const BLANKS: &str = "        ";
    let [first, second, third] = &mut [itoa::Buffer::new(); 3];
    let (offset, line, column) =
        (first.format(at.offset), second.format(at.line), third.format(at.column));
    let blanks = |width: usize, used| &BLANKS[..width.saturating_sub(used)];
    if is_json {
        rows.extend([r#"{"offset":"#, offset, r#","line":"#, line, r#","column":"#, column, ","]);
    } else {
        let (before, after) = (blanks(6, offset.len()), blanks(7, line.len() + column.len()));
        rows.extend([before, offset, "  ", line, ":", column, after, "  "]);
    }
}

fn row(bytes: &[u8], value: Result<char, ErrorKind>) -> String {
    let about = match value {
        Ok(c) => Facts::of(c).row(),
        Err(why) => format!("{:22}{why}", "ill-formed"),
    };
    visible(format!("{:11}  {about}", hex(bytes)).as_bytes())
}

fn fields(bytes: &[u8], value: Result<char, ErrorKind>) -> Value {
    let mut fields = match value {
        Ok(c) => Facts::of(c).fields(),
        Err(why) => json!({"type": "ill-formed", "reason": why.message()}),
    };
    fields["bytes"] = json!(hex(bytes));
    fields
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
