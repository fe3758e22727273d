//! What the tests share.

#![allow(dead_code, unused_imports, reason = "each test program uses a part")]

mod clusters;
mod contract;
mod data;
mod guard;
mod random;

use std::io::Write;
use std::sync::{Mutex, Once, PoisonError};

pub use clusters::{boundaries, emoji_tests, oracle_clusters};
pub use contract::{Rewriter, call, check_contract, check_every_cap};
pub use data::data;
pub use guard::Guarded;
pub use random::Rng;
use u8x::Backend;

pub fn all_chars() -> impl Iterator<Item = char> {
    '\0'..=char::MAX
}

/// The characters of `text` as the standard library cuts them, ill-formed subparts included.
pub fn std_pieces(text: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    for chunk in text.utf8_chunks() {
        pieces.extend(chunk.valid().split_inclusive(|_| true).map(str::as_bytes));
        pieces.extend(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()));
    }
    pieces
}

/// Texts of about `len` bytes, one for each longest character that kernels tell apart, with each
/// byte in turn replaced by each byte at an edge of table 3-7. Some are still well-formed.
pub fn with_one_wrong_byte(len: usize) -> impl Iterator<Item = Vec<u8>> {
    const PATTERNS: [&str; 7] = [
        "a",
        "я",
        "aя\u{80}\u{7FF}",
        "中",
        "a\u{800}я\u{D7FF}\u{E000}",
        "😀",
        "\u{10000}\u{10FFFF}",
    ];
    const EDGES: [u8; 18] =
        *b"\x7F\x80\x8F\x90\x9F\xA0\xBF\xC0\xC1\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5\xF8";
    PATTERNS.into_iter().flat_map(move |pattern| {
        let valid = pattern.repeat(len / pattern.len()).into_bytes();
        (0..valid.len()).flat_map(move |at| {
            EDGES.map(|byte| [&valid[..at], &[byte], &valid[at + 1..]].concat())
        })
    })
}

/// Runs `check` on each backend that this processor has, scalar first, and names those it lacks.
pub fn each_backend(mut check: impl FnMut(Backend)) {
    // The backend is shared by the whole process.
    static TURN: Mutex<()> = Mutex::new(());
    static NOTICE: Once = Once::new();
    // CPUID is slow under a hypervisor, so call this around loops, not inside them.
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut missing = Vec::new();
    for &backend in Backend::ALL {
        match backend.select() {
            Ok(()) => check(backend),
            Err(_) if (backend == Backend::Neon) == cfg!(target_arch = "aarch64") => {
                missing.push(backend)
            }
            Err(_) => {}
        }
    }
    if !missing.is_empty() {
        NOTICE.call_once(|| {
            drop(writeln!(std::io::stderr(), "SKIPPED: this processor cannot run {missing:?}"))
        });
    }
}
