//! Decomposition tags and one-step mappings, which only UnicodeData.txt has.

use unicode_normalization::UnicodeNormalization;

use crate::emit::{array, data};

fn parse_char(hex: &str) -> char {
    u32::from_str_radix(hex, 16).ok().and_then(char::from_u32).expect("a scalar value in hex")
}

fn literal(c: char) -> String {
    format!("'{}'", c.escape_unicode())
}

pub fn generate() -> String {
    let mut tag_runs: Vec<(char, String)> = Vec::new();
    let (mut steps, mut parts) = (Vec::new(), String::new());
    for line in data("ucd/UnicodeData.txt").lines() {
        let fields: Vec<&str> = line.split(';').collect();
        if fields[5].is_empty() {
            continue;
        }
        let c = parse_char(fields[0]);
        let tagged = fields[5].strip_prefix('<').and_then(|field| field.split_once("> "));
        let mapping: String =
            tagged.map_or(fields[5], |(_, hex)| hex).split(' ').map(parse_char).collect();
        if let Some((tag, _)) = tagged {
            let variant = tag[..1].to_uppercase() + &tag[1..];
            if tag_runs.last().is_none_or(|(_, last)| *last != variant) {
                tag_runs.push((c, variant));
            }
        }
        let full: String = if tagged.is_some() { c.nfkd().collect() } else { c.nfd().collect() };
        if mapping != full {
            steps.push(format!("({},{},{})", literal(c), parts.len(), parts.len() + mapping.len()));
            parts += &mapping;
        }
    }

    let escaped: Vec<String> = parts.chars().map(|c| c.escape_unicode().to_string()).collect();
    let lines: Vec<String> = escaped.chunks(12).map(<[String]>::concat).collect();
    format!(
        "use crate::normalize::DecompositionType::{{self, *}};\n\n\
         /// The tag of the compatibility characters from each of these on.\n{}\
         /// Each mapping that is not yet a full decomposition, as a range of `STEP_PARTS`.\n{}\
         pub(crate) static STEP_PARTS: &str = \"\\\n{}\";\n",
        array(
            "TAG_RUNS",
            "(char, DecompositionType)",
            tag_runs.iter().map(|(c, tag)| format!("({},{tag})", literal(*c)))
        ),
        array("STEPS", "(char, u16, u16)", steps),
        lines.join("\\\n"),
    )
}
