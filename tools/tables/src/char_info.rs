//! General categories and scripts, as runs of code points.

use icu_properties::props::{ExtendedPictographic, GeneralCategory, NoncharacterCodePoint, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{CodePointMapData, CodePointSetData, PropertyNamesLong, PropertyNamesShort};

use crate::emit::{array, intern, list};

/// As in `src/char_info.rs`.
const VALUE_BITS: u32 = 11;

/// The scripts of the writing systems that use several: Japanese, Korean, and Han with Bopomofo.
const WRITING_SYSTEMS: [&[Script]; 3] = [
    &[Script::Han, Script::Hiragana, Script::Katakana],
    &[Script::Han, Script::Hangul],
    &[Script::Han, Script::Bopomofo],
];

fn code_points() -> impl Iterator<Item = u32> {
    0..=char::MAX.into()
}

/// An entry for each code point whose value differs from the one before.
fn runs(name: &str, values: &[usize]) -> String {
    assert!(values.iter().all(|&value| value < 1 << VALUE_BITS));
    let starts = (0..values.len()).filter(|&at| at == 0 || values[at] != values[at - 1]);
    array(name, "u32", starts.map(|at| at << VALUE_BITS | values[at]))
}

fn category_and_kind(code_point: u32) -> (GeneralCategory, &'static str) {
    let category = CodePointMapData::<GeneralCategory>::new().get32(code_point);
    let kind = match category {
        _ if CodePointSetData::new::<NoncharacterCodePoint>().contains32(code_point) => {
            "Noncharacter"
        }
        GeneralCategory::Unassigned => "Unassigned",
        GeneralCategory::Surrogate => "Surrogate",
        GeneralCategory::PrivateUse => "PrivateUse",
        _ => "Assigned",
    };
    (category, kind)
}

fn categories() -> String {
    let (categories, indexes) = intern(code_points().map(category_and_kind));
    let rows = categories.into_iter().map(|(category, kind)| {
        let name = PropertyNamesShort::new().get(category).expect("a category has a name");
        format!("(Name::new({name:?}), Kind::{kind})")
    });
    array("CATEGORIES", "(Name<3>, Kind)", rows) + &runs("CATEGORY_RUNS", &indexes)
}

/// The augmented script set (UTS #39, 5.1): a bit for each of `scripts`, then for each writing system.
fn script_set(code_point: u32, scripts: &[Script]) -> [u64; 3] {
    let users = ScriptWithExtensions::new().get_script_extensions_val32(code_point);
    // A few emoji, such as U+3030 and U+3297, began as signs of East Asian writing.
    let is_emoji = CodePointSetData::new::<ExtendedPictographic>().contains32(code_point);
    if is_emoji || users.contains(&Script::Common) || users.contains(&Script::Inherited) {
        return [u64::MAX; 3];
    }
    let mut set = [0; 3];
    for user in users.iter() {
        let own = scripts.iter().position(|&script| script == user);
        let systems =
            (0..WRITING_SYSTEMS.len()).filter(|&system| WRITING_SYSTEMS[system].contains(&user));
        for bit in own.into_iter().chain(systems.map(|system| scripts.len() + system)) {
            set[bit / 64] |= 1 << (bit % 64);
        }
    }
    set
}

fn scripts() -> String {
    let (scripts, script_indexes) = intern(
        code_points().map(|code_point| ScriptWithExtensions::new().get_script_val32(code_point)),
    );
    let sets = code_points().map(|code_point| script_set(code_point, &scripts));
    // Most characters have their own script alone, and need no set: the empty one stands for that.
    let shared = sets.zip(&script_indexes).map(|(set, &own)| {
        let is_own = set.iter().map(|word| word.count_ones()).sum::<u32>() == 1
            && set[own / 64] == 1 << (own % 64);
        if is_own { [0; 3] } else { set }
    });
    let (sets, set_indexes) = intern(shared);
    let (uses, use_indexes) = intern(script_indexes.into_iter().zip(set_indexes));
    let names: Vec<_> = scripts
        .iter()
        .map(|&script| {
            PropertyNamesShort::new().get(script).zip(PropertyNamesLong::new().get(script))
        })
        .map(|names| names.expect("a script has names"))
        .collect();
    let size = names.iter().map(|(_, long)| long.len() + 1).max().unwrap_or(1);
    let names =
        names.iter().map(|(code, long)| format!("(Name::new({code:?}), Name::new({long:?}))"));
    let parts = [
        array("SCRIPTS", &format!("(Name<5>, Name<{size}>)"), names),
        array(
            "SCRIPT_SETS",
            "ScriptSet",
            sets.iter().map(|set| list(set.map(|word| format!("{word:#x}")))),
        ),
        array("SCRIPT_USES", "(u8, u8)", uses.iter().map(|usage| format!("{usage:?}"))),
        runs("SCRIPT_RUNS", &use_indexes),
    ];
    parts.concat()
}

pub fn generate() -> String {
    format!("use crate::char_info::{{Kind, Name, ScriptSet}};\n\n{}{}", categories(), scripts())
}
