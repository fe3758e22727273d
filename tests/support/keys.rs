//! Keys made the slow way, from the definitions and other people's code.

use icu_casemap::CaseMapper;
use u8x::ffi::*;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class as class, compose};

use crate::support::{Rng, std_pieces};

pub const EQUIVALENCES: u32 = U8X_CANONICAL | U8X_COMPATIBLE | U8X_IGNORE_ACCENTS;

pub fn random_flags(rng: &mut Rng) -> u32 {
    rng.pick(&[0, U8X_IGNORE_CASE, U8X_IGNORE_CASE, U8X_IGNORE_CASE | U8X_SIMPLE])
        | rng.pick(&[0, U8X_CANONICAL, U8X_COMPATIBLE])
        | rng.pick(&[0, 0, U8X_LANG_TR, U8X_LANG_RU])
        | rng.pick(&[0, 0, 0, U8X_IGNORE_ACCENTS])
}

fn fold(text: &str, flags: u32) -> String {
    let mapper = CaseMapper::new();
    match (flags & U8X_SIMPLE != 0, flags & U8X_LANG_TR != 0) {
        _ if flags & U8X_IGNORE_CASE == 0 => text.to_owned(),
        (false, false) => mapper.fold_string(text).into_owned(),
        (false, true) => mapper.fold_turkic_string(text).into_owned(),
        (true, false) => text.chars().map(|c| mapper.simple_fold(c)).collect(),
        (true, true) => text.chars().map(|c| mapper.simple_fold_turkic(c)).collect(),
    }
}

/// Each starter of decomposed text with its marks.
fn sequences(text: &str) -> Vec<Vec<char>> {
    let chars: Vec<char> = text.chars().collect();
    chars.chunk_by(|_, &next| class(next) != 0).map(<[char]>::to_vec).collect()
}

/// Where the first mark above is, if it is `mark`.
fn first_above(sequence: &[char], mark: char) -> Option<usize> {
    sequence.iter().position(|&c| class(c) == 230).filter(|&index| sequence[index] == mark)
}

fn with_turkish_i(decomposed: &str) -> String {
    let mut sequences = sequences(decomposed);
    for sequence in sequences.iter_mut().filter(|sequence| sequence[0] == 'I') {
        let is_accented = sequence.iter().any(|&mark| compose('I', mark).is_some());
        sequence[0] = if is_accented { 'i' } else { 'ı' };
        first_above(sequence, '\u{307}').map(|index| sequence.remove(index));
    }
    sequences.concat().into_iter().collect()
}

fn without_yo(decomposed: &str) -> String {
    let mut sequences = sequences(decomposed);
    for sequence in sequences.iter_mut().filter(|sequence| matches!(sequence[0], 'е' | 'Е')) {
        while let Some(index) = first_above(sequence, '\u{308}') {
            sequence.remove(index);
        }
    }
    sequences.concat().into_iter().collect()
}

/// Goes by what the library makes of one character or one pair, which `accents.rs` holds to ICU.
fn without_accents(decomposed: &str) -> String {
    let bare = |text: String| {
        let comparison = u8x::compare::Comparison::default().ignoring_accents();
        let key = u8x::collect(8, |out| comparison.key(text.as_bytes(), u8x::Policy::Strict, out));
        String::from_utf8(key.unwrap()).unwrap()
    };
    let (mut result, mut base, mut classes) = (String::new(), ' ', Vec::new());
    for c in decomposed.chars() {
        let alone = bare(c.into());
        if class(c) != 0 {
            let is_apart = || bare(String::from_iter([base, c])) != bare(base.into());
            result.extend(
                (!alone.is_empty() || !classes.contains(&class(c)) && is_apart()).then_some(c),
            );
            classes.push(class(c));
        } else if !alone.is_empty() {
            (base, classes) = (c, Vec::new());
            result += &alone;
        }
    }
    result
}

pub fn reference_key(text: &str, flags: u32) -> String {
    let is_russian = flags & U8X_LANG_RU != 0;
    if flags & EQUIVALENCES == 0 {
        let folded = fold(text, flags);
        return if is_russian { folded.replace('ё', "е").replace('Ё', "Е") } else { folded };
    }
    let is_compatible = flags & U8X_COMPATIBLE != 0;
    let decompose = |text: &str| -> String {
        if is_compatible { text.nfkd().collect() } else { text.nfd().collect() }
    };
    let mut key: String = text.nfd().collect();
    let is_turkish = flags & U8X_LANG_TR != 0 && flags & U8X_IGNORE_CASE != 0;
    if flags & U8X_IGNORE_ACCENTS != 0 {
        key = decompose(&key);
        key = without_accents(&if is_turkish { with_turkish_i(&key) } else { key });
    } else if is_turkish {
        key = with_turkish_i(&decompose(&key.replace('\u{345}', "ι")));
    }
    // D146, which without compatibility is D145 done twice.
    key = decompose(&fold(&decompose(&fold(&key, flags)), flags));
    if is_russian { without_yo(&key) } else { key }.nfc().collect()
}

/// Ill-formed bytes pass through, and part the text around them. An accent stays to part them.
pub fn reference_key_of_bytes(text: &[u8], flags: u32) -> Vec<u8> {
    let (mut key, mut last_bad) = (Vec::new(), &[][..]);
    for chunk in text.utf8_chunks() {
        let mut valid = reference_key(chunk.valid(), flags);
        let joined = [last_bad, chunk.invalid()].concat();
        if valid.is_empty() && !last_bad.is_empty() && std_pieces(&joined)[0] != last_bad {
            valid.extend(chunk.valid().chars().next());
        }
        last_bad = chunk.invalid();
        key.extend([valid.as_bytes(), last_bad].concat());
    }
    key
}

/// Another spelling of `text`, which under some flags is equal to it.
pub fn respelled(rng: &mut Rng, text: &[u8]) -> Vec<u8> {
    let flags = random_flags(rng);
    let way = rng.below(6);
    let of_chunk = |chunk: std::str::Utf8Chunk| {
        let valid: String = match way {
            0 => chunk.valid().nfd().collect(),
            1 => chunk.valid().nfkc().collect(),
            2 => chunk.valid().chars().map(|c| CaseMapper::new().simple_uppercase(c)).collect(),
            3 => chunk.valid().to_owned(),
            _ => reference_key(chunk.valid(), flags),
        };
        [valid.as_bytes(), chunk.invalid()].concat()
    };
    text.utf8_chunks().flat_map(of_chunk).collect()
}
