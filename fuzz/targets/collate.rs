//! Comparing and sort keys order texts as `icu_collator` does, in every locale and under any flags.

#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/collation.rs"]
mod collation;

use collation::{Order, TAGS, flag_sets, oracle, oracle_key};

/// Marks of many classes, and characters that start or go on with contractions.
const SPECIAL: &str = "\u{300}\u{301}\u{302}\u{303}\u{306}\u{307}\u{308}\u{30A}\u{30B}\u{30C}\u{31B}\u{323}\u{327}\u{328}\
    \u{334}\u{344}\u{345}\u{34F}\u{F71}\u{F72}\u{F73}\u{F74}\u{F80}\u{F81}\u{FB2}\u{FB3}\u{F76}\u{653}\u{654}\u{64E}اوي·\
    иИйіІеёгкåÅäöőčžŽǆșệặơįėßæเกแ\u{E4D}\u{E32}\u{CC6}\u{CC2}\u{CD5}\u{DD9}\u{DCF}\u{DCA}ক\u{9CD}ষ\u{9BC}க\u{BCD}ஷ\
    ករ\u{17D2}가ᄀ一٣\u{FFFE}\u{FDFA}ｶ\u{FF9E}";

/// The valid UTF-8 in `bytes`, with a special character for each other byte.
fn spell(bytes: &[u8]) -> String {
    let special = |&byte: &u8| SPECIAL.chars().cycle().nth(usize::from(byte & 0x7F));
    let text = bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().filter_map(special)));
    // ICU has a private use for this noncharacter.
    text.filter(|&c| c != '\u{FDD1}').collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[tag, flags, shared, own], rest)) = data.split_first_chunk() else { return };
    // ICU reads no more than 254 digits as one number.
    let rest = &rest[..rest.len().min(254)];
    let tag = TAGS.split(' ').cycle().nth(tag.into()).unwrap();
    let flags = flag_sets().nth(usize::from(flags % 16)).unwrap();
    let (shared, rest) = rest.split_at(usize::from(shared) % (rest.len() + 1));
    let (a, b) = rest.split_at(usize::from(own) % (rest.len() + 1));
    let [a, b] = [a, b].map(|own| spell(shared) + &spell(own));

    let (order, oracle) = (Order::new(tag, flags), oracle(tag, flags));
    let expected = oracle_key(&oracle, &a).cmp(&oracle_key(&oracle, &b));
    let ours = (order.compare(&a, &b), order.key(&a).cmp(&order.key(&b)));
    assert_eq!(
        ours,
        (expected, expected),
        "{} and {} in {tag} with {flags:#X}",
        a.escape_default(),
        b.escape_default()
    );
});
