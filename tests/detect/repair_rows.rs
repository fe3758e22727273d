//! The damaged samples that repair is measured on, shared by the tests and the benchmark.

use crate::accuracy_rows::{Codec, Row, article, cut, held_out};

/// The charset that text was written in, and the one that it was taken for.
pub const MISTAKES: [(&str, &str); 9] = [
    ("UTF-8", "ISO-8859-1"),
    ("UTF-8", "CP1252"),
    ("UTF-8", "CP1251"),
    ("UTF-8", "KOI8-R"),
    ("UTF-8", "CP866"),
    ("CP1251", "ISO-8859-1"),
    ("CP1251", "CP1252"),
    ("KOI8-R", "CP1251"),
    ("CP1251", "KOI8-R"),
];

/// A function that makes the mistake, if the first charset can hold the text.
pub fn damager(
    (written_in, read_as): (&'static str, &'static str),
) -> impl Fn(&str) -> Option<String> {
    let writer = (written_in != "UTF-8").then(|| Codec::new(written_in));
    let reader = Codec::new(read_as);
    move |text| {
        let bytes = writer.as_ref().map_or(Some(text.into()), |writer| writer.encode(text))?;
        Some(reader.decode(&bytes))
    }
}

/// For each mistake, Russian samples of 24 characters with their damaged form in UTF-8.
pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for (source, lines) in [("sentences", held_out("ru")), ("article", article("russian"))] {
        let texts = cut(&lines, 24, 12);
        for mistake @ (written_in, read_as) in MISTAKES {
            let damage = damager(mistake);
            let sample = |text: &String| Some((text.clone(), damage(text)?.into_bytes()));
            rows.push(Row {
                name: format!("{written_in} read as {read_as}, {source}"),
                target: Some(99.0),
                domain: "ru",
                samples: texts.iter().filter_map(sample).collect(),
            });
        }
    }
    rows
}
