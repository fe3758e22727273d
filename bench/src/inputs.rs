//! The texts, and how each becomes the calls of a row.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use encoding_rs::WINDOWS_1251;
use unicode_normalization::UnicodeNormalization;

use crate::contender::{Answer, Contender, Scratch};
use crate::job::{Job, Shape};
use crate::peers::crates::caseless_regex;
use crate::rows::{Group, Operation, Preparation, Row};

/// Enough different strings that the branch predictor cannot learn them.
const SHORT_STRINGS: usize = 16_384;
const BULK_NEEDLES: usize = 4;

static CP1251_REPERTOIRE: LazyLock<HashSet<char>> = LazyLock::new(|| {
    let every_byte: Vec<u8> = (0..=u8::MAX).collect();
    let (repertoire, _) = WINDOWS_1251.decode_without_bom_handling(&every_byte);
    // The web's variant fills the one undefined byte with a C1 control.
    repertoire.chars().filter(|c| c.is_ascii() || !c.is_control()).collect()
});

pub struct Input {
    /// The name on the command line.
    pub key: String,
    pub description: String,
    pub group: Group,
    /// Measured only when asked for by name.
    pub is_extra: bool,
    shape: Shape,
    files: Vec<PathBuf>,
}

/// Every input under the data folder.
pub fn all(data: &Path) -> Result<Vec<Input>, String> {
    let corpus = text_files(&data.join("corpus"))?;
    let sentences = text_files(&data.join("sentences"))?;
    let article: Vec<PathBuf> =
        corpus.iter().filter(|path| stem(path).starts_with("mars-")).cloned().collect();
    let input = |key: &str, description: String, group, shape, files| Input {
        key: key.into(),
        description,
        group,
        is_extra: false,
        shape,
        files,
    };

    let mixed = format!("Mixed corpus: one Wikipedia article in {} languages", article.len());
    let prose = format!("Sentences in {} languages, with little ASCII", sentences.len());
    let mut inputs = vec![
        input("mixed", mixed, Group::Bulk, Shape::Bulk, article),
        input("sentences", prose, Group::Bulk, Shape::Bulk, sentences.clone()),
    ];
    for bytes in [16, 64] {
        let description = format!("Russian strings of about {bytes} bytes");
        let files = vec![data.join("sentences/ru.txt")];
        inputs.push(input(
            &format!("short{bytes}"),
            description,
            Group::Short,
            Shape::Short(bytes),
            files,
        ));
    }
    let alone = |key: &str, path: &PathBuf| {
        input(key, key.into(), Group::Language, Shape::Bulk, vec![path.clone()])
    };
    inputs.extend(corpus.iter().map(|path| alone(stem(path).trim_start_matches("mars-"), path)));
    inputs.extend(sentences.iter().map(|path| Input { is_extra: true, ..alone(stem(path), path) }));
    Ok(inputs)
}

fn text_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = fs::read_dir(folder).map_err(|error| {
        format!("cannot read {} (U8X_TEST_DATA names the data folder): {error}", folder.display())
    })?;
    let mut files: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
        .collect();
    files.sort();
    Ok(files)
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

impl Input {
    /// The files joined, or the Russian ones among them.
    pub fn read(&self, russian_only: bool) -> Result<String, String> {
        self.files
            .iter()
            .filter(|path| !russian_only || stem(path) == "ru" || stem(path).ends_with("-russian"))
            .map(|path| {
                fs::read_to_string(path)
                    .map_err(|error| format!("cannot read {}: {error}", path.display()))
            })
            .collect()
    }

    /// The work of `row` on this input, or `None` if the row does not apply to it.
    /// `ours` is the library's side of the row.
    pub fn job(&self, row: &Row, ours: &Contender) -> Result<Option<Job>, String> {
        let text = self.read(row.is_russian_only())?;
        // A guess from a few letters is a matter of accuracy, which has its own table.
        if text.is_empty() || (row.operation == Operation::Detect && self.shape != Shape::Bulk) {
            return Ok(None);
        }
        let pieces = match self.shape {
            Shape::Bulk => vec![text.as_str()],
            Shape::Short(bytes) => short_strings(&text, bytes),
        };
        let mut job = Job::new(self.shape);
        for (number, &piece) in pieces.iter().enumerate() {
            let needles = match (row.operation, self.shape) {
                (Operation::Find, Shape::Bulk) => absent_needles(piece),
                // Every other needle is found, at the end of its string.
                (Operation::Find, Shape::Short(_)) => {
                    vec![last_letters(pieces[(number + number % 2) % pieces.len()])]
                }
                _ => vec![String::new()],
            };
            job.push(&prepare(piece, row.preparation, ours), needles);
        }
        Ok(Some(job))
    }
}

fn prepare(text: &str, preparation: Preparation, ours: &Contender) -> Vec<u8> {
    let fitting = || text.replace(|c| !CP1251_REPERTOIRE.contains(&c), "");
    match preparation {
        Preparation::None => text.into(),
        Preparation::Composed => text.nfc().collect::<String>().into(),
        Preparation::Decomposed => text.nfd().collect::<String>().into(),
        Preparation::Printable => text
            .replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
            .into(),
        Preparation::Clean => rewritten(text, ours),
        Preparation::FitsCp1251 => fitting().into(),
        Preparation::InCp1251 => WINDOWS_1251.encode(&fitting()).0.into(),
    }
}

fn rewritten(text: &str, rewriter: &Contender) -> Vec<u8> {
    let job = Job::of(text.as_bytes(), String::new());
    let calls = job.calls();
    let mut scratch = Scratch::for_calls(&calls);
    rewriter.choose_backend();
    match rewriter.run(&calls, &mut scratch) {
        Answer::Bytes(length @ 0..) => scratch.bytes[..length.cast_unsigned()].to_vec(),
        // The same failure is reported when the row's results are checked.
        _ => text.into(),
    }
}

/// Different strings that start at a word, stay within a line, and are within a quarter of
/// `bytes` long: a fixed length would be learnt too.
fn short_strings(text: &str, bytes: usize) -> Vec<&str> {
    let mut seen = HashSet::new();
    let starts = text.lines().flat_map(|line| {
        let later_words = line.match_indices(' ').map(|(space, _)| &line[space + 1..]);
        std::iter::once(line).chain(later_words)
    });
    starts
        .enumerate()
        .filter_map(|(number, rest)| {
            let scattered = (number as u32).wrapping_mul(0x9E37_79B9) >> 16;
            let length = bytes - bytes / 4 + scattered as usize % (bytes / 2 + 1);
            rest.get(..length).or_else(|| rest.get(..length + 1))
        })
        .filter(|&piece| seen.insert(piece))
        .take(SHORT_STRINGS)
        .collect()
}

fn last_letters(text: &str) -> String {
    let start = text.char_indices().rev().take(4).last().map_or(0, |(offset, _)| offset);
    text[start..].to_uppercase()
}

/// Words of the text, spelt backwards: they have its scripts and letter frequencies, but are
/// not found, so the whole text is searched. All but the first have a letter beyond ASCII.
fn absent_needles(text: &str) -> Vec<String> {
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= 5).collect();
    let mut needles: Vec<String> = (0..BULK_NEEDLES)
        .filter_map(|number| {
            words[words.len() * number / BULK_NEEDLES..]
                .iter()
                .filter(|word| number == 0 || !word.is_ascii())
                .map(|word| word.chars().rev().take(10).collect::<String>())
                .find(|needle| !caseless_regex(needle).is_match(text))
        })
        .collect();
    if needles.is_empty() {
        needles.push("Olympus".into());
    }
    needles
}
