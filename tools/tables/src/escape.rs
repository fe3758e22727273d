//! The characters that JavaScript takes for white space.

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

use crate::emit::{all_chars, array};

pub fn generate() -> String {
    let categories = CodePointMapData::<GeneralCategory>::new();
    let spaces = all_chars().filter(|&c| categories.get(c) == GeneralCategory::SpaceSeparator);
    let literals = spaces.map(|c| format!("'{}'", c.escape_unicode()));
    format!("/// General category Zs.\n{}", array("SPACE_SEPARATORS", "char", literals))
}
