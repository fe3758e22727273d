//! The damaged samples that repair is measured on, shared by the tests and the benchmark.

use crate::accuracy_rows::{Codec, cut, held_out};
use crate::world_rows::USUAL;

const LENGTH: usize = 24;

const CYRILLIC: &str = "ru uk be bg sr mk";
const CENTRAL: &str = "cs sk pl hu sl hr";
const WESTERN: &str = "fr de es it pt ca nl da nb sv fi is";

/// The charsets that UTF-8 is taken for.
const READERS: &str = "ISO-8859-1 CP1252 CP1250 CP1251 CP1253 CP1254 CP1255 CP1256 CP1257 CP874 \
    ISO-8859-2 ISO-8859-5 ISO-8859-7 ISO-8859-15 KOI8-R CP866 CP437 CP850 CP852 CP855 MACINTOSH \
    MAC-CYRILLIC";

/// Languages, the charset that they were written in, and the one that it was taken for.
const LEGACY_MISTAKES: [(&str, &str, &str); 11] = [
    (CYRILLIC, "CP1251", "ISO-8859-1"),
    (CYRILLIC, "CP1251", "CP1252"),
    (CYRILLIC, "CP1251", "KOI8-R"),
    (CYRILLIC, "CP1251", "CP866"),
    ("ru bg", "KOI8-R", "CP1251"),
    ("ru bg", "KOI8-R", "CP1252"),
    ("ru bg", "CP866", "CP1251"),
    ("ru bg", "CP866", "CP1252"),
    ("ru bg", "CP866", "CP437"),
    (CENTRAL, "ISO-8859-2", "ISO-8859-1"),
    (WESTERN, "CP1252", "ISO-8859-1"),
];

pub struct Sample {
    pub damaged: String,
    pub repaired: String,
}

pub struct Kind {
    pub name: String,
    pub samples: Vec<Sample>,
}

impl Kind {
    /// The percentage of samples for which `results`, in their order, are right.
    pub fn accuracy(&self, results: impl Iterator<Item = String>) -> f64 {
        let right = self.samples.iter().zip(results).filter(|(it, result)| it.repaired == *result);
        100.0 * right.count() as f64 / self.samples.len() as f64
    }
}

/// A function that makes the mistake, if the first charset can hold the text.
pub fn damager(written_in: &'static str, read_as: &'static str) -> impl Fn(&str) -> Option<String> {
    let writer = (written_in != "UTF-8").then(|| Codec::new(written_in));
    let reader = Codec::new(read_as);
    move |text| {
        let bytes = writer.as_ref().map_or(Some(text.into()), |writer| writer.encode(text))?;
        Some(reader.decode(&bytes))
    }
}

/// The first `count` stretches with a character beyond ASCII, of each language's held-out sentences.
pub fn texts(languages: &str, count: usize) -> Vec<String> {
    let of = |language| cut(&[held_out(language).join(" ")], LENGTH, 1).into_iter().take(count);
    languages.split(' ').flat_map(of).collect()
}

pub fn all_languages() -> String {
    USUAL.map(|(language, _)| language).join(" ")
}

/// `damage` gives a text damaged, and what is left of it once that is repaired.
fn lossy_kind(
    name: &str,
    texts: &[String],
    damage: impl Fn(&str) -> Option<(String, String)>,
) -> Kind {
    let sample = |text: &String| {
        let (damaged, repaired) = damage(text).filter(|(damaged, _)| damaged != text)?;
        Some(Sample { damaged, repaired })
    };
    let samples: Vec<_> = texts.iter().filter_map(sample).collect();
    assert!(samples.len() >= 50, "too few samples for {name}");
    Kind { name: name.into(), samples }
}

fn kind(name: &str, texts: &[String], damage: impl Fn(&str) -> Option<String>) -> Kind {
    lossy_kind(name, texts, |text| Some((damage(text)?, text.into())))
}

/// UTF-8 read as Windows-1252, and then made worse.
fn further_damage(texts: &[String]) -> Vec<Kind> {
    let western = Codec::new("CP1252");
    let misread = |text: &str| western.decode(text.as_bytes());
    let in_part = |text: &str, count: usize| {
        let (start, _) = text.char_indices().skip(LENGTH / 2).find(|(_, c)| !c.is_ascii())?;
        let (good, rest) = text.split_at(start);
        let part: String = rest.chars().take(count).collect();
        Some(format!("{good}{}{}", misread(&part), &rest[part.len()..]))
    };
    let without_a0 = |text: &str| {
        Some(misread(text)).filter(|it| it.contains('\u{A0}')).map(|it| it.replace('\u{A0}', " "))
    };
    // Windows-1252 has no character for five bytes, which come out as controls here.
    let with_losses = |text: &str| {
        let is_lost = |c: char| misread(&c.to_string()).contains(char::is_control);
        let lose = |text: &str, is_lost: &dyn Fn(char) -> bool| text.replace(is_lost, "\u{FFFD}");
        text.contains(is_lost)
            .then(|| (lose(&misread(text), &char::is_control), lose(text, &is_lost)))
    };
    let cut_off = |text: &str| {
        let start = text.strip_suffix(|c: char| !c.is_ascii())?;
        Some((western.decode(&text.as_bytes()[..text.len() - 1]), format!("{start}\u{FFFD}")))
    };
    let stacked =
        |depth| move |text: &str| Some((0..depth).fold(text.into(), |it: String, _| misread(&it)));
    vec![
        kind("A0 became a space", texts, without_a0),
        kind("Damage glued to good text", texts, |text| in_part(text, LENGTH)),
        kind("A single garbled letter", texts, |text| in_part(text, 1)),
        lossy_kind("A byte was lost", texts, with_losses),
        lossy_kind("The last byte was cut off", texts, cut_off),
        kind("Two layers", texts, stacked(2)),
        kind("Four layers", texts, stacked(4)),
    ]
}

/// Each kind of damage, done to `count` texts of each language that it can befall.
pub fn kinds(count: usize) -> Vec<Kind> {
    let world = texts(&all_languages(), count);
    let misread =
        |reader| kind(&format!("UTF-8 read as {reader}"), &world, damager("UTF-8", reader));
    let legacy = |(languages, written_in, read_as)| {
        let name = format!("{written_in} read as {read_as}");
        kind(&name, &texts(languages, 5 * count), damager(written_in, read_as))
    };
    let mut kinds: Vec<_> = READERS.split(' ').map(misread).collect();
    kinds.extend(LEGACY_MISTAKES.map(legacy));
    kinds.extend(further_damage(&world));
    kinds
}
