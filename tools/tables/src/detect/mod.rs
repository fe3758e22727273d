//! The text model behind charset detection and repair, trained on the test data's `sentences/`.

mod bigrams;
mod symbols;

use std::collections::HashMap;

use crate::emit;
use bigrams::{Alphabet, Language};

const fn language(files: &'static [&'static str]) -> Language {
    Language { files, related_letters: "", related_words: &[], borrows_from: None }
}

// The order of the languages is that of the lanes in src/detect/model.rs.
const CYRILLIC: Alphabet = Alphabet {
    name: "CYRILLIC",
    letters: "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѓќѕәғқңөұүһ",
    languages: &[
        Language { borrows_from: Some("bg"), ..language(&["ru"]) },
        language(&["uk"]),
        language(&["be"]),
        language(&["bg"]),
        language(&["sr"]),
        language(&["mk"]),
        Language { borrows_from: Some("ru"), ..language(&["kk"]) },
    ],
};

const LATIN: Alphabet = Alphabet {
    name: "LATIN",
    letters: "abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþßœčďěňřšťůžąćęłńśźżğış",
    languages: &[
        // Stands in for Italian, Portuguese, Dutch and the Nordic languages too.
        Language {
            related_letters: "àáâãäåæçèéêëìíðòóôõöøùúüœ",
            related_words: &["è", "é", "på", "não"],
            ..language(&["fr", "de", "es"])
        },
        language(&["cs"]),
        language(&["pl"]),
        language(&["tr"]),
    ],
};

const GREEK: Alphabet = Alphabet {
    name: "GREEK",
    letters: "αβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋΐ",
    languages: &[language(&["el"])],
};

const LATIN_STEP: u8 = 10;

/// The training text, by language.
type Sentences = HashMap<&'static str, String>;

pub fn generate() -> String {
    let alphabets = [&CYRILLIC, &LATIN, &GREEK];
    let languages = alphabets.iter().flat_map(|alphabet| alphabet.languages);
    let sentences = (languages.flat_map(|language| language.files))
        .map(|&name| (name, emit::data(&format!("sentences/{name}.txt"))))
        .collect::<Sentences>();
    let mut source = String::from(
        "// Letter statistics of sentences by Mozilla Common Voice contributors (CC0) and of\n\
         // ELTeC-srp (ed. Cvetana Krstev, public domain).\n\n\
         use crate::detect::symbol::{Kind::*, Symbol, lower, other, upper};\n\n",
    );
    source += &symbol_tables();
    const EXACT: &str = "Costs in eighths of a bit";
    source += &pair_table(&CYRILLIC, EXACT, &CYRILLIC.train(&sentences));
    source += &pair_table(&GREEK, EXACT, &GREEK.train(&sentences));
    source += &pair_table(&LATIN, "Costs in steps, two to a byte", &pack(&LATIN.train(&sentences)));
    source += &format!(
        "/// Eighths of a bit in a step.\npub(crate) const LATIN_STEP: u8 = {LATIN_STEP};\n"
    );
    source
}

fn symbol_tables() -> String {
    let (stand_ins, _) = emit::intern(emit::all_chars().map(symbols::stand_in));
    let (symbols, places) = emit::intern(stand_ins.iter().map(|&c| symbols::symbol(c)));
    let place_of: HashMap<char, usize> = stand_ins.into_iter().zip(places).collect();
    format!(
        "/// Each character's place in `SYMBOLS`.\n{}{}",
        emit::char_map("SYMBOL_INDEX", "u16", |c| place_of[&symbols::stand_in(c)]),
        emit::array("SYMBOLS", "Symbol", symbols),
    )
}

/// Halves a table by rounding its costs. Latin charsets differ too much for that to matter.
fn pack(costs: &[u8]) -> Vec<u8> {
    let steps = |cost: u8| ((cost + LATIN_STEP / 2) / LATIN_STEP).min(15);
    costs.chunks(2).map(|two| steps(two[0]) | steps(two[1]) << 4).collect()
}

fn pair_table(alphabet: &Alphabet, unit: &str, costs: &[u8]) -> String {
    let classes = alphabet.class_count();
    let lanes = costs.len() / (classes * classes);
    let row = |row: &[u8]| emit::list(row.chunks(lanes).map(emit::list));
    let table = emit::array(
        &format!("{}_PAIRS", alphabet.name),
        &format!("[[u8; {lanes}]; {classes}]"),
        costs.chunks(classes * lanes).map(row),
    );
    format!("/// {unit}, by previous class, class and language.\n{table}")
}
