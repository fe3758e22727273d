//! The Unicode version of the crates that the tables come from.

pub fn generate() -> String {
    let (major, minor, update) = unicode_normalization::UNICODE_VERSION;
    format!("pub(crate) const UNICODE_VERSION: &core::ffi::CStr = c\"{major}.{minor}.{update}\";\n")
}
