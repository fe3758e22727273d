//! The public data that is kept outside the project.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// A file of the data folder, such as `ucd/UnicodeData.txt`.
///
/// A test that calls this is marked `#[ignore = "needs the test data"]`, so that it shows as
/// skipped; `make test` includes such tests wherever the folder is present. For a file that
/// `make fetch-data` cannot get, the reason is "needs test data that has no public home".
pub fn data(name: &str) -> String {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root =
        package.ancestors().find(|folder| folder.join("include/u8x.h").exists()).unwrap_or(package);
    let folder =
        env::var_os("U8X_TEST_DATA").map_or(PathBuf::from("../shared/data"), PathBuf::from);
    let path = root.join(folder).join(name);
    fs::read_to_string(&path).unwrap_or_else(|error| {
        panic!("{}: {error}; run `make fetch-data`, or set U8X_TEST_DATA", path.display())
    })
}
