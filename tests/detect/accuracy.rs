//! The share of text that is decoded exactly, and how honest the confidence is.

use u8x::charset::Charset;
use u8x::detect::detect;

use crate::accuracy_rows::{Codec, article, cut, held_out, rows};

fn decode(bytes: &[u8], charset: Charset) -> Option<String> {
    match charset {
        Charset::Utf8 => String::from_utf8(bytes.into()).ok(),
        _ => bytes.iter().map(|&byte| charset.decode_byte(byte)).collect(),
    }
}

#[test]
#[ignore = "needs the test data"]
fn every_row_of_the_accuracy_table_meets_its_target() {
    let mut misses = Vec::new();
    for row in rows().into_iter().flatten() {
        let reached = row.accuracy(|bytes| decode(bytes, detect(bytes, &[]).charset));
        println!("{}: {reached:.2}", row.name);
        if row.target.is_some_and(|target| reached < target) {
            misses.push((row.name, reached));
        }
    }
    assert_eq!(misses, []);
}

#[test]
#[ignore = "needs the test data"]
fn guesses_that_are_not_doubtful_are_almost_never_wrong_and_few_are_doubtful() {
    for row in rows().into_iter().flatten() {
        let (mut doubtful, mut sure_and_wrong) = (0, 0);
        for (text, bytes) in &row.samples {
            let guess = detect(bytes, &[]);
            if guess.is_doubtful() {
                doubtful += 1;
            } else if decode(bytes, guess.charset).as_ref() != Some(text) {
                sure_and_wrong += 1;
            }
        }
        let count = row.samples.len();
        assert!(sure_and_wrong * 500 <= count, "{}: {sure_and_wrong} of {count}", row.name);
        // Spanish has the most: a "¿" that stands alone is "©" in KOI8-R.
        assert!(doubtful * 12 <= count, "{}: {doubtful} of {count} are doubtful", row.name);
    }
}

#[test]
#[ignore = "needs the test data"]
fn charsets_beyond_the_default_ones_are_told_apart_when_they_are_candidates() {
    use Charset::*;
    let candidates =
        [Utf8, Cp1250, Cp1251, Cp1252, Cp1253, Cp1254, Cp1255, Cp1256, Iso8859_2, MacCyrillic];
    for (lines, label, least_beyond_ascii) in [
        (held_out("cs"), "CP1250", 4),
        (held_out("pl"), "ISO-8859-2", 3),
        (held_out("tr"), "CP1254", 4),
        (held_out("el"), "CP1253", 16),
        (held_out("ru"), "MAC-CYRILLIC", 16),
        (article("hebrew"), "CP1255", 16),
        (article("arabic"), "CP1256", 16),
    ] {
        let Some(lines) = lines else { return };
        let codec = Codec::new(label);
        let is_exact = |text: &String| {
            let bytes = codec.encode(text)?;
            Some(decode(&bytes, detect(&bytes, &candidates).charset).as_ref() == Some(text))
        };
        let results: Vec<_> =
            cut(&lines, 40, least_beyond_ascii).iter().filter_map(is_exact).collect();
        let exact = results.iter().filter(|&&is_exact| is_exact).count();
        println!("{label}: {exact} of {}", results.len());
        assert!(results.len() > 50 && exact * 100 >= results.len() * 95, "{label}");
    }
}
