//! The languages of the model, what each is trained on, and the alphabets that they share.

/// One lane of the model.
#[derive(Clone, Copy)]
pub struct Language {
    pub name: &'static str,
    /// How unusual it is, in bits, for text of which nothing else is known.
    pub bits: i16,
    /// Its training texts, each with its share. Sentences have few names and loan words, so a
    /// neighbour's words stand in for those.
    pub texts: &'static [(&'static str, f64)],
    /// Letters that it has, or the languages that it stands in for have, and its texts lack.
    pub more_letters: &'static str,
    /// Units and abbreviations, which sentences spell out.
    pub abbreviations: &'static str,
    /// It is stored from left to right, as old Hebrew pages are.
    pub is_reversed: bool,
}

const fn language(
    name: &'static str,
    bits: i16,
    texts: &'static [(&'static str, f64)],
) -> Language {
    Language { name, bits, texts, more_letters: "", abbreviations: "", is_reversed: false }
}

impl Language {
    const fn letters(self, more_letters: &'static str) -> Self {
        Self { more_letters, ..self }
    }

    const fn short(self, abbreviations: &'static str) -> Self {
        Self { abbreviations, ..self }
    }
}

/// A script and the languages that are written in it.
pub struct Alphabet {
    /// Its `Kind` in src/detect/prose/symbol.rs.
    pub kind: &'static str,
    /// The lower-case letters that have a class of their own.
    pub letters: &'static str,
    pub languages: &'static [Language],
}

/// The classes before the letters, as in src/detect/prose/lanes.rs, and one for unlisted letters.
pub const BOUNDARY: usize = 0;
pub const EDGE: usize = 1;
pub const LONE: usize = 2;
pub const ABBREVIATION: usize = 3;
pub const OTHER_LETTER: usize = 4;
const FIRST_LETTER: usize = 5;

impl Alphabet {
    pub fn class_count(&self) -> usize {
        FIRST_LETTER + self.letters.chars().count()
    }

    pub fn class_of(&self, letter: char) -> usize {
        let position = self.letters.chars().position(|listed| listed == letter);
        position.map_or(OTHER_LETTER, |position| FIRST_LETTER + position)
    }
}

const LOANS: (&str, f64) = ("en", 0.08);

const MARKS: (&str, f64) = ("marks", 0.2);

pub const LATIN: Alphabet = Alphabet {
    kind: "Latin",
    // The marks are Vietnamese tones, and "ạ" stands for every letter that has one built in.
    letters: "abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþßœčďěňřšťůžľĺŕąćęłńśźżőűăşţđ\
              ğıāēģīķļņūėįųĉơưạ\u{300}\u{301}\u{303}\u{309}\u{323}",
    languages: &[
        language("en", 0, &[("en", 1.0)]).short("ø"),
        language("fr", 2, &[("fr", 1.0), LOANS]).letters("ëïœ"),
        language("de", 2, &[("de", 1.0), LOANS]).short("ø"),
        language("es", 2, &[("es", 1.0), LOANS]).letters("ü").short("ó"),
        language("pt", 3, &[("pt", 1.0), LOANS]).letters("ü"),
        language("it", 3, &[("it", 1.0), LOANS]),
        language("ca", 5, &[("ca", 1.0), LOANS]),
        language("nl", 4, &[("nl", 1.0), ("af", 0.08), LOANS]).letters("éëï"),
        language("da", 4, &[("da", 0.5), ("nb", 0.5), LOANS]),
        language("sv", 4, &[("sv", 1.0), LOANS]),
        language("fi", 4, &[("fi", 1.0), LOANS]),
        language("is", 7, &[("is", 1.0), LOANS]),
        language("et", 6, &[("et", 1.0), LOANS]).letters("šž"),
        language("lv", 6, &[("lv", 1.0), LOANS]),
        language("lt", 6, &[("lt", 1.0), LOANS]),
        language("cs", 4, &[("cs", 1.0), ("sk", 0.03), LOANS]).short("kč č př tř"),
        language("sk", 5, &[("sk", 1.0), ("cs", 0.1), LOANS]).short("č"),
        language("pl", 3, &[("pl", 1.0), LOANS]).short("zł"),
        language("hu", 4, &[("hu", 1.0), LOANS]),
        language("ro", 5, &[("ro", 1.0), LOANS]),
        language("hr", 4, &[("hr", 0.5), ("sl", 0.5), LOANS]).short("št"),
        language("tr", 3, &[("tr", 1.0), LOANS]).letters("âî"),
        language("vi", 5, &[("vi", 1.0), LOANS]),
        // Albanian, Irish, Welsh, Faroese, Maltese, Esperanto, and names from anywhere.
        language("other", 5, &[("sq", 0.4), ("eo", 0.2), ("ga", 0.25), ("en", 0.15)])
            .letters("àáâäçèéêëìíîïòóôöùúûüŵ"),
    ],
};

pub const CYRILLIC: Alphabet = Alphabet {
    kind: "Cyrillic",
    letters: "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѓќѕәғқңөұүһҗ",
    languages: &[
        language(
            "ru",
            1,
            &[("ru", 1.0), ("bg", 0.2), ("uk", 0.05), ("mk", 0.05), ("ru-terms", 0.03)],
        )
        .short(
            "г р м т л ч кг шт км см мм мл гг вв тыс млн млрд руб коп ул стр тел др пр кв мин сек \
                 кб мб гб вт квт гц мгц уп англ рис табл",
        ),
        language("uk", 3, &[("uk", 1.0), ("ru", 0.08)]).short("р м грн шт кг км вул"),
        language("be", 6, &[("be", 1.0), ("uk", 0.1)]).short("г"),
        language("bg", 5, &[("bg", 1.0), ("ru", 0.08)]).short("г лв бр"),
        language("sr", 5, &[("sr", 1.0), ("mk", 0.2)]),
        language("mk", 6, &[("mk", 1.0), ("sr", 0.08)]),
        language("kk", 5, &[("kk", 1.0), ("ru", 0.25)]).short("ж тг"),
        language("mn", 7, &[("mn", 0.5), ("tt", 0.5), ("ru", 0.1)]).letters("ӣ"),
    ],
};

pub const GREEK: Alphabet = Alphabet {
    kind: "Greek",
    letters: "αβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋΐ",
    languages: &[language("el", 4, &[("el", 1.0)])],
};

pub const HEBREW: Alphabet = Alphabet {
    kind: "Hebrew",
    letters: "אבגדהוזחטיךכלםמןנסעףפץצקרשת",
    languages: &[
        language("he", 4, &[("he", 1.0)]),
        Language { is_reversed: true, ..language("he-visual", 9, &[("he", 1.0)]) },
    ],
};

pub const ARABIC: Alphabet = Alphabet {
    kind: "Arabic",
    letters: "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىيپچژگ",
    languages: &[
        language("ar", 4, &[("ar", 1.0), ("fa", 0.05)]),
        language("fa", 5, &[("fa", 1.0), ("ar", 0.05)]).letters("ے"),
    ],
};

pub const THAI: Alphabet = Alphabet {
    kind: "Thai",
    letters: "กขคฆงจฉชซญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรฤลวศษสหฬอฮฯะัาำิีึืุูเแโใไๆ็่้๊๋์๑",
    languages: &[language("th", 4, &[("th", 1.0)])],
};

/// Each of its letters stands for a class: ideographs, hiragana, katakana, narrow katakana,
/// Hangul, and wide punctuation with the other wide forms.
pub const EAST_ASIAN: Alphabet = Alphabet {
    kind: "EastAsian",
    letters: "一あアｱ가。",
    languages: &[
        language("ja", 3, &[("ja", 1.0), MARKS]),
        language("zh-CN", 3, &[("zh-CN", 1.0), MARKS]),
        language("zh-TW", 4, &[("zh-TW", 1.0), MARKS]),
        language("ko", 4, &[("ko", 1.0)]).letters("一。"),
    ],
};

/// In the order of their kinds. The first fills one half of the lanes, the others share the second.
pub const ALPHABETS: [&Alphabet; 7] =
    [&LATIN, &CYRILLIC, &GREEK, &HEBREW, &ARABIC, &THAI, &EAST_ASIAN];

/// The lanes of one half.
pub const WIDTH: usize = 24;

/// Every language, in the order of the lanes.
pub fn all() -> impl Iterator<Item = &'static Language> {
    ALPHABETS.into_iter().flat_map(|alphabet| alphabet.languages)
}

pub fn lane_of(name: &str) -> usize {
    all().position(|language| language.name == name).expect("a language of the model")
}
