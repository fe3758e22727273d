//! Skipping the text that the sanitizer would leave alone, while validating and copying it.
//!
//! A character is *notable* if it cannot always be copied: a control, an invisible one, a mark.
//! Most notable characters in real text are marks that matter only beside other marks, so the scan
//! first finds them all, and [`suspects`] then picks those to stop at. There are three gears:
//!
//! 1. Plain blocks, of one- and two-byte characters with nothing notable, are only copied.
//! 2. Any other [`block`] of well-formed text is looked up a page at a time.
//! 3. A [`window`] at a time takes the rest: the ends of the text, faults, emoji, and names.
//!
//! A Russian paragraph with one `—` takes windows for its first 64 bytes and its end, the second
//! gear for the block with the dash, and the first for all the others.

mod block;
mod scalar;
mod suspects;
mod window;

use block::{MARGIN, Recent, notable_in_block};
use scalar::clean_prefix_scalar;
use suspects::{Carry, first_to_stop_at};
use window::{beyond_bmp, notable_in_window, untidy_spaces};

use super::table::NOTABLE;
use crate::base::hint::{align_frame, cold_path};
use crate::scan::char_set::{BLOCK, copy_block, copy_plain};
use crate::simd::window::starts_well;
use crate::simd::{Simd, Vector, Window, dispatch};

dispatch! {
    /// The offset of the first character that may need attention, or else the text's length.
    /// Backends agree on what does, but some stop at a little more.
    ///
    /// What comes before it, and maybe more, is copied to `room`, if that is as long as the text.
    /// In a `name`, a space that starts the text is left to the caller.
    pub(crate) fn clean_prefix(text: &[u8], name: bool, bmp_only: bool, room: &mut [u8]) -> usize {
        vector: clean_prefix_vector,
        scalar: clean_prefix_scalar,
    }
}

/// How far the text is known to be clean, and what the marks before that place mean for the next.
struct Progress {
    at: usize,
    carry: Carry,
}

#[inline(always)]
fn clean_prefix_vector<S: Simd>(
    simd: S,
    text: &[u8],
    name: bool,
    bmp_only: bool,
    room: &mut [u8],
) -> usize {
    align_frame();
    if !starts_well(text) {
        return 0;
    }
    let mut window = Window::start(simd, text);
    let (mut progress, mut recent) = (Progress { at: 0, carry: Carry::default() }, Recent::new());
    loop {
        window.first.store_partial(room.get_mut(progress.at..).unwrap_or_default());
        if let Some(stop) = progress.pass_window(&window, text, name, bmp_only) {
            return stop;
        }
        // Every space counts in a name, and blocks do not look for those.
        if progress.at % BLOCK == 0
            && !name
            && let Some(stop) = progress.pass_blocks(simd, text, bmp_only, &mut recent, room)
        {
            return stop;
        }
        window = Window::at(simd, text, progress.at);
    }
}

impl Progress {
    /// Moves past `window`, or returns where the scan ends in it.
    #[inline(always)]
    fn pass_window<S: Simd>(
        &mut self,
        window: &Window<S>,
        text: &[u8],
        name: bool,
        bmp_only: bool,
    ) -> Option<usize> {
        let at = self.at;
        let (mut suspects, carry) =
            notable_in_window(window, text, at, self.carry).suspects(self.carry, S::WIDTH);
        if name | bmp_only {
            cold_path();
            if name {
                suspects |= untidy_spaces(window, text, at);
            }
            if bmp_only {
                suspects |= beyond_bmp(window);
            }
        }
        if let Some(fault) = window.first_fault(text, at) {
            return Some(match suspects {
                0 => fault,
                _ => fault.min(at + suspects.trailing_zeros() as usize),
            });
        }
        if let Some(suspect) = first_to_stop_at(suspects, text, at) {
            return Some(suspect);
        }
        *self = Self { at: at + S::WIDTH, carry };
        (self.at >= text.len()).then_some(text.len())
    }

    /// Moves past whole blocks up to one that needs windows, or returns where the scan ends.
    #[inline(always)]
    fn pass_blocks<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        bmp_only: bool,
        recent: &mut Recent,
        room: &mut [u8],
    ) -> Option<usize> {
        debug_assert!(self.at >= MARGIN);
        loop {
            let plain_end = copy_plain(simd, &NOTABLE, text, self.at, recent.lead, room);
            if plain_end > self.at {
                *self = Self { at: plain_end, carry: Carry::default() };
            }
            let at = self.at;
            // The second gear passes over four-byte characters that are not notable.
            let block = text[at - MARGIN..].first_chunk().filter(|_| !bmp_only)?;
            copy_block(simd, &block[MARGIN..], room.get_mut(at..at + BLOCK));
            let (suspects, carry) =
                notable_in_block(simd, block, recent)?.suspects(self.carry, BLOCK);
            if let Some(suspect) = first_to_stop_at(suspects, text, at) {
                return Some(suspect);
            }
            *self = Self { at: at + BLOCK, carry };
        }
    }
}
