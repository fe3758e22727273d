//! The training texts, as weighted words.

use std::collections::BTreeMap;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
use unicode_normalization::UnicodeNormalization;

use super::languages::Alphabet;
use super::symbols::{is_optional_mark, letter_of};
use crate::emit::data;

/// Every fifth sentence is left out, for the tests and the benchmark to measure on.
const HELD_OUT_EVERY: usize = 5;
/// A word counts by this power of its frequency, so that the topics of the training text fade.
const DAMPING: f64 = 0.6;
/// The shortest words belong to no topic.
const SHORT_WORD_DAMPING: [f64; 3] = [0.8, 0.7, 0.65];
/// The weight of each other way to write a text.
const CAPITALS_SHARE: f64 = 0.04;
const NARROW_KANA_SHARE: f64 = 0.02;

/// The text of a language that the model may see.
pub fn training_text(name: &str) -> String {
    let folder = match name {
        "en" => return data("corpus/mars-english.txt"),
        "sq" | "ga" | "af" | "eo" | "ru-terms" | "marks" => return word_list(name).into(),
        "be" | "bg" | "cs" | "de" | "el" | "es" | "fr" | "kk" | "mk" | "pl" | "ru" | "sr"
        | "tr" | "uk" => "sentences",
        _ => "sentences-world",
    };
    let text = data(&format!("{folder}/{name}.txt"));
    let trained = (1..).zip(text.lines()).filter(|(line, _)| line % HELD_OUT_EVERY != 0);
    trained.flat_map(|(_, sentence)| [sentence, "\n"]).collect()
}

/// Everyday words of languages that have no training text, and what spoken sentences lack: Russian
/// dates, acronyms and words of the web, and East Asian punctuation.
fn word_list(name: &str) -> &'static str {
    match name {
        "sq" => {
            "të të të në në për për është është që së më një një dhe me nga nuk kjo këtë këto ka \
             kanë janë ishte shumë mirë vetëm gjithë bërë punë ditë natë herë rrugë shtëpi gjuhë \
             shqipëri qytetit njerëz fëmijët vështirë përdorimi tjetër parë madhe çdo çfarë çështje \
             kërkon dërguar zgjidhje shkollë nëse sepse gjatë ndërsa mënyrë pjesë kohë jetës vetë"
        }
        "ga" => {
            "tá níl ní sé sí mé tú ó á í é nó nár níos fós féidir bhí bhfuil agus ar an na chun lá \
             mór gá cúig déanamh úsáid scéal ríomhaire fáilte páistí sláinte míle céad bliain oíche \
             daoine éirinn comhlánú léamh cineál scríobh tábhachtach rudaí áit tús cóir náisiúnta"
        }
        "af" => {
            "sê sê lê hê wêreld wêreld lêer môre nê reën geëet oë hoër skêr die nie het van is dit \
             baie vir wat sal moet word gebruik jy hulle beïnvloed ideë"
        }
        "eo" => {
            "ĉi ĉi ĉu ĉe ĉar ĉiu ĉiuj ĉiam eĉ aŭ aŭ ankaŭ antaŭ hodiaŭ kontraŭ ĉirkaŭ aŭtoro ĝi ĝin \
             ĝia ĝis ĝusta paĝo mesaĝo ŝanĝi fariĝis troviĝas ŝi ŝajnas poŝto aĵoj ĵus la kaj estas \
             de ne por kun kiu tiu povas havas lingvo homoj bonan tagon multaj novajn landoj"
        }
        "ru-terms" => {
            "января февраля марта апреля мая июня июля августа сентября октября ноября декабря \
             пн вт ср чт пт сб вс ооо зао оао ип рф ссср сша мвд гост инн ндс фио млн млрд её ещё \
             файл архив ссылка сайт поиск каталог заказ цена товар сервер пароль адрес телефон меню"
        }
        _ => "。 。 。 一。 。一 。。",
    }
}

/// Words as the classes of their letters, each with its weight.
pub type Words = BTreeMap<Vec<usize>, f64>;

/// The words of a language's text that are in `alphabet`. Their weights add up to 1.
pub fn words(name: &str, alphabet: &Alphabet) -> Words {
    let text = training_text(name);
    let mut words = Words::new();
    for (text, share) in spellings(name, text) {
        let mut counts: BTreeMap<&str, f64> = BTreeMap::new();
        let is_outside = |c| !is_optional_mark(c) && letter_of(c).is_none();
        for word in text.split(is_outside).filter(|word| !word.is_empty()) {
            *counts.entry(word).or_default() += 1.0;
        }
        for (word, count) in counts {
            let letters = word.chars().filter_map(letter_of);
            let classes =
                letters.map(|(its, class)| (its.kind == alphabet.kind).then_some(class)).collect();
            if let Some(classes) = Option::filter(classes, |word: &Vec<usize>| !word.is_empty()) {
                let damping = SHORT_WORD_DAMPING.get(classes.len() - 1).unwrap_or(&DAMPING);
                *words.entry(classes).or_default() += share * count.powf(*damping);
            }
        }
    }
    let total: f64 = words.values().sum();
    words.values_mut().for_each(|weight| *weight /= total);
    words
}

/// The ways in which `text` is met, each with its share.
fn spellings(name: &str, text: String) -> Vec<(String, f64)> {
    let other = match name {
        // Capitals lose Greek accents, and the difference between the Turkish "ı" and "i".
        "el" | "tr" => {
            let language: LanguageIdentifier = name.parse().expect("a language code");
            (CaseMapper::new().uppercase_to_string(&text, &language).into(), CAPITALS_SHARE)
        }
        "vi" => (text.chars().flat_map(as_in_cp1258).collect(), 1.0),
        "ja" => {
            let narrow = |c| if ('ぁ'..='ー').contains(&c) { 'ｱ' } else { ' ' };
            (text.chars().map(narrow).collect(), NARROW_KANA_SHARE)
        }
        _ => return vec![(text, 1.0)],
    };
    vec![(text, 1.0), other]
}

/// Windows-1258 writes most tones as marks after their letter.
fn as_in_cp1258(c: char) -> Vec<char> {
    if "àáèéíóùúÀÁÈÉÍÓÙÚ".contains(c) {
        return vec![c];
    }
    let (tones, rest): (Vec<char>, Vec<char>) =
        [c].into_iter().nfd().partition(|c| "\u{300}\u{301}\u{303}\u{309}\u{323}".contains(*c));
    rest.into_iter().nfc().chain(tones).collect()
}
