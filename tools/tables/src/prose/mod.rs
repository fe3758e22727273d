//! The model of written language behind detection and repair, trained on the test data.

mod east_asian;
pub mod languages;
mod pairs;
mod symbols;
mod texts;
mod triples;

use std::collections::HashMap;

use crate::emit::{self, array, list};
use languages::{
    ALPHABETS, Alphabet, CYRILLIC, EAST_ASIAN, GREEK, LATIN, OTHER_LETTER, WIDTH, lane_of,
};
use pairs::{CONTEXT_FREE_SHARE, Library, Statistics, cost};

const CREDIT: &str = "\
// Counts of letters and of their pairs, from: sentences by Mozilla Common Voice contributors (CC0);
// ELTeC-srp, -hrv, -slv and -lit (public domain); the Danish, Hebrew, Icelandic, Lithuanian and
// Norwegian treebanks of Universal Dependencies (CC BY-SA 4.0); songys/Chatbot_data (MIT); and an
// article of the English Wikipedia (CC BY-SA).\n\n";

/// A pair of Latin letters has a row of its own if it has this share in some language.
const RAREST_PAIR: f64 = 1.0 / 12_000.0;
/// The characters before this one are looked up directly.
const FIRST_FAR: char = '\u{680}';
/// What a lane without a language costs, in bits.
const NEVER: i16 = 200;

pub fn generate() -> String {
    // Rows are read a whole half at a time, so the table has a margin at both ends.
    let mut table = vec![0; WIDTH];
    let (mut alphabets, mut latin_rows, mut triples) = (Vec::new(), Vec::new(), String::new());
    for alphabet in ALPHABETS {
        let mut library = Library::new();
        let train = |language| pairs::train(alphabet, language, &mut library);
        let trained: Vec<_> = alphabet.languages.iter().map(train).collect();
        if alphabet.kind == CYRILLIC.kind {
            triples = triples::tables(&alphabet.languages[0], &trained[0], &library);
        }
        let mut rows = rows(alphabet, &trained);
        if alphabet.kind == LATIN.kind {
            (rows, latin_rows) = emit::intern(rows);
        }
        alphabets.push(describe(alphabet, table.len()));
        table.extend(rows.concat());
    }
    let (ideograph_rows, ranks) = emit::intern(east_asian::ideograph_costs());
    let ideographs = (table.len() - first_lane(&EAST_ASIAN) % WIDTH, EAST_ASIAN.languages.len());
    table.extend(ideograph_rows.concat());
    table.extend([0; WIDTH]);

    let habit = |(_, names, bits): (&str, &str, i16)| {
        lanes(|language| if names.split(' ').any(|name| name == language.name) { 0 } else { bits })
    };
    let parts = [
        CREDIT.into(),
        "use super::lanes::{Alphabet, Half, Lanes};\nuse super::symbol::{Kind::*, Symbol, s};\n\n"
            .into(),
        format!("pub(super) const ENGLISH: usize = {};\n", lane_of("en")),
        format!("pub(super) const RUSSIAN: usize = {};\n", lane_of("ru") % WIDTH),
        format!("pub(super) const FIRST_ACCENTED_GREEK: u8 = {};\n", GREEK.class_of('ά')),
        format!("pub(super) const LAST_ASCII_CLASS: u8 = {};\n", LATIN.class_of('z')),
        format!("pub(super) const IDEOGRAPH_ROWS: (usize, usize) = {ideographs:?};\n\n"),
        format!("pub(super) static ANY_LANGUAGE: Lanes = {};\n\n", lanes(|language| language.bits)),
        array("HABITS", "Lanes", symbols::HABITS.map(habit)),
        array("ALPHABETS", "Alphabet", alphabets),
        abbreviations(),
        triples,
        symbol_table(),
        array("IDEOGRAPH_RANKS", "u8", ranks),
        array("HANGUL_COSTS", "u8", east_asian::syllable_costs()),
        array("LATIN_ROWS", "u16", latin_rows),
        array("PAIRS", "u8", table),
    ];
    parts.concat()
}

/// The Rust expression of the `Lanes` that hold these bits.
pub fn lanes(bits: impl Fn(&languages::Language) -> i16) -> String {
    let mut costs: Vec<i16> = languages::all().map(|language| 8 * bits(language)).collect();
    costs.resize(2 * WIDTH, 8 * NEVER);
    list(costs.chunks(WIDTH).map(|half| half_of(|lane| half[lane])))
}

fn half_of(cost: impl Fn(usize) -> i16) -> String {
    let eight = |first: usize| list((first..first + 8).map(&cost));
    format!("Half({})", list((0..WIDTH).step_by(8).map(eight)))
}

fn first_lane(alphabet: &Alphabet) -> usize {
    lane_of(alphabet.languages[0].name)
}

/// The Rust expression of an `Alphabet` whose rows start at `offset`.
fn describe(alphabet: &Alphabet, offset: usize) -> String {
    let (half, first) = (first_lane(alphabet) / WIDTH, first_lane(alphabet) % WIDTH);
    let (languages, classes) = (alphabet.languages.len(), alphabet.class_count());
    let is_own = |lane| (first..first + languages).contains(&lane);
    let start = half_of(|lane| if is_own(lane) { 0 } else { i16::MAX });
    let (offset, start) = (offset - first, format!("start: {start}"));
    format!(
        "Alphabet {{ half: {half}, offset: {offset}, languages: {languages}, classes: {classes}, {start} }}"
    )
}

/// For each pair of classes, its cost in each language.
fn rows(alphabet: &Alphabet, languages: &[Statistics]) -> Vec<Vec<u8>> {
    let classes = alphabet.class_count();
    let row = |pair: usize| -> Vec<u8> {
        let (previous, next) = (pair / classes, pair % classes);
        let is_rare = |language: &Statistics| language.shares[previous][next] < RAREST_PAIR;
        let shares_a_row = alphabet.kind == LATIN.kind
            && previous.min(next) >= OTHER_LETTER
            && languages.iter().all(is_rare);
        let probability = |language: &Statistics| match next {
            languages::LONE | languages::ABBREVIATION => 1.0,
            _ if shares_a_row => 1.5 * CONTEXT_FREE_SHARE * language.alone[next],
            _ => language.pairs[previous][next],
        };
        languages.iter().map(probability).map(cost).collect()
    };
    (0..classes * classes).map(row).collect()
}

/// In order: the kind of each abbreviation, its classes a byte each, and the lane of its language.
fn abbreviations() -> String {
    let mut entries = Vec::new();
    for (kind, alphabet) in ALPHABETS.iter().enumerate() {
        for language in alphabet.languages {
            for word in language.abbreviations.split_whitespace() {
                let classes = pairs::classes_of(word).iter().fold(0, |all, class| all << 8 | class);
                entries.push((kind, classes, lane_of(language.name) % WIDTH));
            }
        }
    }
    entries.sort();
    array("ABBREVIATIONS", "(u8, u32, u8)", entries.iter().map(|entry| format!("{entry:?}")))
}

fn symbol_table() -> String {
    let kana_costs = east_asian::kana_costs();
    let (stand_ins, _) = emit::intern(emit::all_chars().map(symbols::stand_in));
    let (symbols, places) =
        emit::intern(stand_ins.iter().map(|&c| symbols::symbol(c, &kana_costs)));
    let place_of: HashMap<char, usize> = stand_ins.into_iter().zip(places).collect();
    emit::char_map("SYMBOL_INDEX", "u16", |c| place_of[&symbols::stand_in(c)])
        + &array("NEAR_SYMBOLS", "u16", ('\0'..FIRST_FAR).map(|c| place_of[&c]))
        + &array("SYMBOLS", "Symbol", symbols)
}
