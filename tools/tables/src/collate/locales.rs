//! Finds out which tags lead to which tailoring, by asking `icu_collator`'s provider about each.

use std::collections::{BTreeMap, BTreeSet};

use icu_collator::provider::{Baked, CollationMetadataV1};
use icu_locale::{LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleExpander};
use icu_properties::props::Script;
use icu_properties::{CodePointMapData, PropertyNamesShort};
use icu_provider::prelude::*;

use super::rules;

/// The types of collation that are offered; the first is the standard one.
/// The last is a variant in CLDR's names, but behaves as a type.
pub const TYPES: [&str; 8] = ["", "compat", "dict", "eor", "phonebk", "phonetic", "trad", "posix"];

/// CLDR tailors these languages, but `icu_collator` leaves them out and gives the root order.
const ABSENT: [&str; 5] = ["bo", "dz", "sgs", "ssy", "yi"];

/// Tailorings that would take 15 KiB to 200 KiB each.
const TOO_LARGE: [&str; 8] =
    ["ja", "ko", "my", "und-Hani", "und-Hans", "und-Hant", "bn/trad", "kn/trad"];

/// A language, a script, a region and an index into [`TYPES`]. Script and region may be empty.
pub type Tag = (String, String, String, usize);

/// The name of a tailoring, such as "de/phonebk", or `None` for one that we lack.
pub type Name = Option<String>;

pub const ROOT: &str = "und";

pub fn with_id<T>(name: &str, use_id: impl FnOnce(DataIdentifierBorrowed) -> T) -> T {
    let (locale, kind) = name.split_once('/').unwrap_or((name, ""));
    let (locale, kind) = (locale.parse().unwrap(), DataMarkerAttributes::from_str_or_panic(kind));
    use_id(DataIdentifierBorrowed::for_marker_attributes_and_locale(kind, &locale))
}

fn likely_script(language: &str) -> Option<String> {
    let mut likely: LanguageIdentifier = language.parse().unwrap();
    LocaleExpander::new_common().maximize(&mut likely);
    likely.script.map(|script| script.to_string())
}

fn resolve((language, script, region, kind): &Tag) -> Name {
    let (kind, variant) = if TYPES[*kind] == "posix" { ("", "posix") } else { (TYPES[*kind], "") };
    // The provider takes "nb-Latn" for another language than "nb".
    let script = if language == "nb" && script == "Latn" { "" } else { script };
    let subtags = [language, script, region, variant].into_iter().filter(|part| !part.is_empty());
    let locale = subtags.collect::<Vec<_>>().join("-");
    if ABSENT.contains(&language.as_str()) {
        return None;
    }
    if matches!(script, "" | "Latn") && variant.is_empty() {
        let names = [format!("{language}-{region}"), language.clone()];
        let mut names = names
            .into_iter()
            .map(|name| if kind.is_empty() { name } else { format!("{name}/{kind}") });
        if let Some(name) = names.find(|name| rules::listed().any(|listed| listed.0 == name)) {
            return Some(name);
        }
    }
    // CLDR gives Dari the order of Pashto, which `icu_collator` does not know.
    let is_dari = language == "fa" && matches!(script, "" | "Arab") && region == "AF";
    let locale = if is_dari { "ps".into() } else { locale };
    let found = with_id(&format!("{locale}/{kind}"), |id| {
        let mut request = DataRequest { id, ..Default::default() };
        request.metadata.silent = true;
        let response = DataProvider::<CollationMetadataV1>::load(&Baked, request).ok()?;
        Some(response.metadata.locale.unwrap_or(*id.locale))
    })?;
    let name = if kind.is_empty() { found.to_string() } else { format!("{found}/{kind}") };
    (name.ends_with(variant) && !TOO_LARGE.contains(&name.as_str())).then_some(name)
}

/// All words of `len` letters from `alphabet`.
fn words(alphabet: std::ops::RangeInclusive<char>, len: usize) -> Vec<String> {
    (0..len).fold(vec![String::new()], |shorter, _| {
        let longer = |word| alphabet.clone().map(move |letter| format!("{word}{letter}"));
        shorter.into_iter().flat_map(longer).collect()
    })
}

fn scripts() -> BTreeSet<String> {
    let ranges = CodePointMapData::<Script>::new().iter_ranges();
    let names = ranges.filter_map(|range| PropertyNamesShort::<Script>::new().get(range.value));
    names.filter(|&name| name != "Hani").map(String::from).collect()
}

fn languages() -> Vec<String> {
    [words('a'..='z', 2), words('a'..='z', 3)].concat()
}

/// The language, script and region that CLDR puts in the place of `language`, if it does.
fn replacement(language: &str) -> Option<[String; 3]> {
    let mut locale: Locale = language.parse().unwrap();
    LocaleCanonicalizer::new_common().canonicalize(&mut locale);
    let LanguageIdentifier { language: new, script, region, .. } = locale.id;
    let (script, region) = (script.map(|s| s.to_string()), region.map(|r| r.to_string()));
    (new.as_str() != language)
        .then(|| [new.to_string(), script.unwrap_or_default(), region.unwrap_or_default()])
}

/// Other codes of the languages in `rows`, such as "swe" and "iw", with their replacements.
pub fn aliases(rows: &BTreeMap<Tag, Name>) -> BTreeMap<String, [String; 3]> {
    let known: BTreeSet<_> = rows.keys().map(|tag| &tag.0).collect();
    let replaced = languages().into_iter().filter_map(|old| Some((replacement(&old)?, old)));
    replaced.filter(|(new, _)| known.contains(&new[0])).map(|(new, old)| (old, new)).collect()
}

/// What `src/collate/locale.rs` makes of a tag that has no row of its own.
fn implied(rows: &BTreeMap<Tag, Name>, (language, script, _, kind): &Tag) -> Name {
    let row = |language: &str, script: &str| {
        rows.get(&(language.into(), script.into(), String::new(), *kind))
    };
    match row(language, script).or_else(|| row(ROOT, "")) {
        Some(name) => name.clone(),
        None => (*kind == 0).then(|| ROOT.into()),
    }
}

/// The fewest rows from which every tag's tailoring follows.
pub fn rows() -> BTreeMap<Tag, Name> {
    let mut rows = BTreeMap::new();
    // Gives the name if it needs a row.
    let mut ask = |language: &str, script: &str, region: &str, kind: usize| {
        let tag = (language.into(), script.into(), region.into(), kind);
        let name = resolve(&tag);
        (name != implied(&rows, &tag)).then(|| rows.entry(tag).or_insert(name).clone())
    };
    (1..TYPES.len()).for_each(|kind| _ = ask(ROOT, "", "", kind));
    let (scripts, regions) = (scripts(), words('A'..='Z', 2));
    for language in languages().iter().filter(|&code| replacement(code).is_none()) {
        let likely = likely_script(language);
        match ask(language, "", "", 0) {
            Some(None) => continue,
            None if language.len() == 3 || likely.is_none() => continue,
            _ => {}
        }
        let mut own = BTreeSet::from([String::new()]);
        // The languages of `rules.txt` are too rare to have a likely script here.
        own.insert(likely.unwrap_or("Latn".into()));
        own.extend(scripts.iter().filter(|script| ask(language, script, "", 0).is_some()).cloned());
        for (script, kind) in
            own.iter().flat_map(|own| (0..TYPES.len()).map(move |kind| (own, kind)))
        {
            ask(language, script, "", kind);
            match TYPES[kind] {
                "" => regions.iter().for_each(|region| _ = ask(language, script, region, kind)),
                "phonebk" => _ = ask(language, script, "AT", kind),
                "posix" => _ = ask(language, script, "US", kind),
                _ => {}
            }
        }
    }
    rows
}
