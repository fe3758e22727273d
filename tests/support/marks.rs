//! Random text that is hard to normalize, fold and search.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use crate::support::{Rng, all_chars};

/// Characters that interact with one another.
const FAMILIES: &[&str] = &[
    "aeoAE éêếệÅ\u{212B}ơờ\u{300}\u{301}\u{302}\u{30A}\u{31B}\u{323}\u{327}\u{331}\u{334}\u{340}\u{344}",
    "iIİıîÎịỊìjǰⅠＩⓘᴵ\u{302}\u{307}\u{301}\u{323}\u{328}\u{331}",
    "sSſßẞfFtiﬁﬀﬃﬅkK\u{212A}hẖẛṩ\u{307}\u{323}\u{331}",
    "еЕёЁиИйЙѐвВᲀдᲁ 𞀵\u{308}\u{306}\u{300}\u{323}\u{344}",
    "αΑάιΙιΐᾳᾼᾴᾷᾈͺσςΣΩΩµμ῭´ﾞ\u{345}\u{301}\u{308}\u{313}\u{342}\u{331}",
    "가각힣하ㄱㅏㄳ㉮\u{1100}\u{1112}\u{1113}\u{1161}\u{1175}\u{11A7}\u{11A8}\u{11C2}\u{3164}\u{301}",
    "かがはぱｶﾞﾟ゛㌀，（\u{3099}\u{309A}\u{334}\u{F900}\u{2F800}",
    "नकऩक़ाেোৌෙේොෝ\u{93C}\u{94D}\u{951}\u{9BE}\u{9D7}\u{DCA}\u{DCF}",
    "กำ\u{E38}\u{E48}\u{F71}\u{F72}\u{F73}\u{F74}\u{F77}\u{F80}\u{F81}\u{FB2}",
    "اأآويשׁ\u{FB2C}ﷺﹱ\u{653}\u{654}\u{655}\u{64E}\u{651}\u{5BC}\u{5C1}",
    "\u{1611E}\u{1611F}\u{16121}\u{16123}\u{16129}\u{16D63}\u{16D67}\u{16D68}\u{113C2}\u{113C5}\u{113B8}\u{1138B}\u{1D15E}\u{1D165}",
    "oøØœŒæłŁlŀđиЙ\u{306}\u{338}\u{902}\u{20DD}\u{94D}",
    "a=<≠m²⁵½㎡Ⅸ5…\u{A0}\u{AD}\u{200D}\u{34F}\u{FE0F}\u{338}\u{301}\u{FFFD}\r\n\0🇷🇺",
];

/// Every character that has a class, a decomposition or a case folding, but few of the syllables.
static UNUSUAL: LazyLock<Vec<char>> = LazyLock::new(|| {
    let folds = |c: char| icu_casemap::CaseMapper::new().simple_fold(c) != c;
    let is_unusual = |&c: &char| canonical_combining_class(c) != 0 || c.nfkd().ne([c]) || folds(c);
    all_chars().filter(|c| !('걀'..'하').contains(c)).filter(is_unusual).collect()
});

/// Up to `most` characters, mostly of one family, and now and then a stretch of other text.
pub fn tricky_text(rng: &mut Rng, most: usize) -> String {
    if most > 20 && rng.one_in(12) {
        return long_run(rng);
    }
    let mut family: Vec<char> = rng.pick(FAMILIES).chars().collect();
    if rng.one_in(2) {
        family = (0..4).map(|_| rng.pick(&family)).collect();
    }
    let mut text = String::new();
    for _ in 0..rng.below(most + 1) {
        match rng.below(40) {
            0 => text.push(rng.pick(&UNUSUAL)),
            1 => text.extend(rng.pick(&UNUSUAL).nfd()),
            2 => {
                let other: Vec<char> = rng.pick(FAMILIES).chars().collect();
                text.push(rng.pick(&other));
            }
            3 if most > 20 => {
                let len = rng.below(90);
                text += &rng.text(len);
            }
            _ => text.push(rng.pick(&family)),
        }
    }
    text
}

/// A letter or two and many marks, among them all that hide a mark or are deleted.
fn long_run(rng: &mut Rng) -> String {
    static MARKS: LazyLock<Vec<char>> = LazyLock::new(|| {
        UNUSUAL.iter().copied().filter(|&c| canonical_combining_class(c) != 0).collect()
    });
    let odd: Vec<char> =
        "\u{301}\u{306}\u{307}\u{308}\u{323}\u{31B}\u{344}\u{345}\u{F73}\u{F81}\u{FF9E}\u{AD}\u{34F}\u{902}"
            .chars()
            .collect();
    let odd: Vec<char> = (0..4).map(|_| rng.pick(&odd)).collect();
    let mut text = String::new();
    for _ in 0..2 {
        text += rng.pick(&["", "o", "I", "е", "и", "ᾳ", "ͺ", "か", "\u{FDFA}", "ß"]);
        for _ in 0..rng.below(40) {
            let source = if rng.one_in(3) { &odd } else { &*MARKS };
            text.push(rng.pick(source));
        }
    }
    text
}

/// As [`tricky_text`], usually with some ill-formed bytes put in.
pub fn tricky_bytes(rng: &mut Rng, most: usize) -> Vec<u8> {
    let damage: [&[u8]; 6] = [b"\xFF", b"\x81", b"\xCC", b"\xE2\x80", b"\xAE", b"\xF0\x9F\x87"];
    let mut bytes = tricky_text(rng, most).into_bytes();
    for _ in 0..rng.below(4) {
        let at = rng.below(bytes.len() + 1);
        bytes.splice(at..at, rng.pick(&damage).iter().copied());
    }
    bytes
}
