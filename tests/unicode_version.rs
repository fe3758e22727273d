//! One Unicode version runs through everything: ours is that of each crate that supplies data,
//! whether to the library, to the table generator or to the tests.

use icu_casemap::CaseMapper;
use icu_normalizer::properties::CanonicalCombiningClassMapBorrowed;
use icu_properties::props::{ChangesWhenLowercased, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::char::{canonical_combining_class, is_public_assigned};

fn dotted<T: std::fmt::Display>((major, minor, update): (T, T, T)) -> String {
    format!("{major}.{minor}.{update}")
}

#[test]
fn every_crate_has_our_unicode_version() {
    for (name, version) in [
        ("unicode-normalization", dotted(unicode_normalization::UNICODE_VERSION)),
        ("unicode-security", dotted(unicode_security::UNICODE_VERSION)),
        ("unicode-segmentation", dotted(unicode_segmentation::UNICODE_VERSION)),
        ("unicode-width", dotted(unicode_width::UNICODE_VERSION)),
    ] {
        assert_eq!(version, u8x::UNICODE_VERSION, "{name}");
    }

    // The ICU crates state no version, so theirs is told by their data: each version assigns new
    // characters, and nearly each new marks and capitals.
    let categories = CodePointMapData::<GeneralCategory>::new();
    let capitals = CodePointSetData::new::<ChangesWhenLowercased>();
    let classes = CanonicalCombiningClassMapBorrowed::new();
    for c in '\0'..=char::MAX {
        let unassigned =
            matches!(categories.get(c), GeneralCategory::Unassigned | GeneralCategory::PrivateUse);
        assert_eq!(!unassigned, is_public_assigned(c), "icu_properties, at {c:?}");
        assert_eq!(classes.get_u8(c), canonical_combining_class(c), "icu_normalizer, at {c:?}");
        assert_eq!(
            CaseMapper::new().simple_lowercase(c) != c,
            capitals.contains(c),
            "icu_casemap, at {c:?}"
        );
    }
}
