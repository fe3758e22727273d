//! Owners, access lists, signals and names of any bytes.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;
use std::{io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use xattr::FileExt;

const ACCESS_LIST: &str = "system.posix_acl_access";

pub fn os_string(bytes: &[u8]) -> OsString {
    OsStr::from_bytes(bytes).into()
}

/// Tells a file from another that has taken its name.
pub fn file_number(metadata: &Metadata) -> u64 {
    metadata.ino()
}

/// Gives the file that `builder` makes the mode of any new file, not a private one.
pub fn use_usual_mode(builder: &mut tempfile::Builder) {
    builder.permissions(Permissions::from_mode(0o666));
}

pub fn copy_owner(old: &Metadata, new: &File) -> io::Result<()> {
    let owner = |metadata: &Metadata| (metadata.uid(), metadata.gid());
    if owner(&new.metadata()?) == owner(old) {
        return Ok(());
    }
    fchown(new, Some(old.uid()), Some(old.gid()))
}

/// Copies the access list exactly, and other attributes as far as the user may set them.
pub fn copy_attributes(old: &Path, new: &File) -> io::Result<()> {
    // A new file inherits the default list of its directory, which the old one may not have had.
    if new.get_xattr(ACCESS_LIST).is_ok_and(|list| list.is_some()) {
        new.remove_xattr(ACCESS_LIST)?;
    }
    for name in xattr::list(old).into_iter().flatten() {
        let copied = xattr::get(old, &name)
            .and_then(|value| new.set_xattr(&name, &value.unwrap_or_default()));
        if name == ACCESS_LIST {
            copied?;
        }
    }
    Ok(())
}

/// Renames, unless `to` exists.
pub fn rename_to_new(from: &Path, to: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        use rustix::io::Errno;
        match renameat_with(CWD, from, CWD, to, RenameFlags::NOREPLACE) {
            // Not every file system has the flag.
            Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {}
            result => return Ok(result?),
        }
    }
    super::rename_if_free(from, to)
}

/// Calls `tidy` when the process is told to end, and ends it while the result is still held.
pub fn before_interruption<T: 'static>(tidy: fn() -> T) -> io::Result<()> {
    let ignored = ignored_signals();
    let heeded = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|n| ignored >> (n - 1) & 1 == 0);
    let mut signals = Signals::new(heeded)?;
    let wait = move || {
        for signal in &mut signals {
            let _held = tidy();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}

/// A bit for each. Where the system does not tell, a hang-up is left to `nohup`.
fn ignored_signals() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(1 << (SIGHUP - 1))
}
