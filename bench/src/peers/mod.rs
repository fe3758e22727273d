//! The libraries that u8x is measured against.

pub mod crates;
pub mod icu;
#[cfg(simdutf)]
mod simdutf;
pub mod stringzilla;

use crate::contender::Contender;
use crate::rows::Operation;

/// Every peer that can do `operation`.
pub fn contenders(operation: Operation, job: &crate::job::Job) -> Vec<Contender> {
    let mut all = crates::contenders(operation, job);
    all.extend(icu::contender(operation));
    all.extend(stringzilla::contenders(operation));
    #[cfg(simdutf)]
    all.extend(simdutf::contenders(operation));
    all
}

/// The peers' names and versions, as one sentence.
pub fn versions() -> String {
    let mut versions = vec![format!("{} {}", icu::NAME, icu::version())];
    #[cfg(simdutf)]
    versions.push(format!("simdutf {}", simdutf::version()));
    versions.extend(crates::versions());
    let left_out = if cfg!(simdutf) { "" } else { " simdutf was not found and is left out." };
    format!("{}.{left_out}", versions.join(", "))
}
