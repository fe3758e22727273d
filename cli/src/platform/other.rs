//! Windows: names are Unicode, and a new file takes its owner and access list from its directory.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

pub fn os_string(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub fn file_number(_: &Metadata) -> u64 {
    0
}

pub fn use_usual_mode(_: &mut tempfile::Builder) {}

pub fn copy_owner(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

pub fn copy_attributes(_: &Path, _: &File) -> io::Result<()> {
    Ok(())
}

pub fn rename_to_new(from: &Path, to: &Path) -> io::Result<()> {
    super::rename_if_free(from, to)
}

/// Here it is the next run that tidies up.
pub fn before_interruption<T: 'static>(_: fn() -> T) -> io::Result<()> {
    Ok(())
}
