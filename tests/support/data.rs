//! The public data that is kept outside the project.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A file of the data folder, such as `ucd/UnicodeData.txt`. Where it is
/// absent, says that a check is left out, or under `U8X_REQUIRE_DATA=1` fails.
pub fn data(name: &str) -> Option<String> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root =
        package.ancestors().find(|folder| folder.join("include/u8x.h").exists()).unwrap_or(package);
    let folder =
        env::var_os("U8X_TEST_DATA").map_or(PathBuf::from("../shared/data"), PathBuf::from);
    let path = root.join(folder).join(name);
    let text = fs::read_to_string(&path);
    if let Err(error) = &text {
        assert!(env::var("U8X_REQUIRE_DATA").as_deref() != Ok("1"), "{}: {error}", path.display());
        // Not `eprintln!`, which the test runner hides when a test passes.
        let _ = writeln!(std::io::stderr(), "SKIPPED: a check that needs {}", path.display());
    }
    text.ok()
}
