//! The characters that JavaScript takes for white space, and those above U+FFFF that it allows in names.

use icu_properties::props::{GeneralCategory, IdContinue};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::emit::{all_chars, array};

pub fn generate() -> String {
    let categories = CodePointMapData::<GeneralCategory>::new();
    let spaces = all_chars().filter(|&c| categories.get(c) == GeneralCategory::SpaceSeparator);
    let names =
        CodePointSetData::new::<IdContinue>().iter_ranges().filter(|range| *range.start() > 0xFFFF);
    format!(
        "/// General category Zs.\n{}/// The start and the end of each range of ID_Continue above U+FFFF.\n{}",
        array("SPACE_SEPARATORS", "char", spaces.map(|c| format!("'{}'", c.escape_unicode()))),
        array("FAR_NAME_BOUNDS", "u32", names.flat_map(|range| [*range.start(), range.end() + 1])),
    )
}
