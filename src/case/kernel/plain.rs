//! Lower case, upper case and folding, where a character's neighbours do not matter.

use super::{CASE_BIT, LETTERS, Mapping, Pages, ascii_letters, map_text, map_with_care};
use crate::base::hint::align_frame;
use crate::case::plan::{EXCEPTION, Page, Plan};
use crate::scan::list::{SPARE, append, count_before};
use crate::simd::window::starts_well;
use crate::simd::word::HIGH_BITS;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, is_tiny};
use crate::utf8::{self, is_continuation};

/// Maps `text` into `room`, up to the first exception, ill-formed subpart or character that
/// does not fit. Returns the length, which is the same in both.
#[inline(always)]
pub(crate) fn map_plain(plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
    if is_tiny(text) && room.len() > text.len() {
        map_short(plan, text, room)
    } else {
        map_long(plan, text, room)
    }
}

dispatch! {
    fn map_long(plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
        vector: map_long_vector,
        scalar: map_scalar,
    }
}

dispatch! {
    fn map_short(plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
        tiny: map_short_vector,
        scalar: map_scalar,
    }
}

/// What [`map_around`] went through.
pub(crate) struct Listed {
    /// The length of the well-formed prefix.
    pub(crate) len: usize,
    /// The exceptions in it.
    pub(crate) count: usize,
}

dispatch! {
    /// Maps the well-formed prefix of `text` into `room`, but for the exceptions and the letters
    /// `own_ascii`, whose pivots it lists. `room` has a block more than `text`, and `list` [`SPARE`].
    pub(crate) fn map_around(
        plan: &Plan,
        own_ascii: [u8; 2],
        text: &[u8],
        room: &mut [u8],
        list: &mut [u16],
    ) -> Listed {
        vector: map_around_vector,
        scalar: map_around_scalar,
    }
}

#[inline(always)]
fn map_around_vector<S: Simd>(
    simd: S,
    plan: &Plan,
    [one, other]: [u8; 2],
    text: &[u8],
    room: &mut [u8],
    list: &mut [u16],
) -> Listed {
    align_frame();
    debug_assert!(list.len() >= text.len() + SPARE);
    if !starts_well(text) {
        return Listed { len: 0, count: 0 };
    }
    let mut mapping = Plain { plan, carried: simd.splat(0), recent: None };
    let (mut at, mut count) = (0, 0);
    let len = loop {
        let window = Window::at(simd, text, at);
        let (mapped, exceptions) = mapping.map(&window, text, at);
        mapped.store(&mut room[at..]);
        let own = window.first.eq(simd.splat(one)) | window.first.eq(simd.splat(other));
        count += append(exceptions | own.bits(), at, &mut list[count..]);
        if let Some(fault) = window.first_fault(text, at) {
            break fault;
        }
        at += S::WIDTH;
        if at >= text.len() {
            break text.len();
        }
    };
    Listed { len, count: count_before(len, &list[..count]) }
}

fn map_around_scalar(
    plan: &Plan,
    own_ascii: [u8; 2],
    text: &[u8],
    room: &mut [u8],
    list: &mut [u16],
) -> Listed {
    let (mut len, mut count) = (0, 0);
    loop {
        let end = len + map_scalar(plan, &text[len..], &mut room[len..]);
        for offset in (len..end).filter(|&offset| own_ascii.contains(&text[offset])) {
            list[count] = offset as u16;
            count += 1;
        }
        let exception = utf8::decode(&text[end..]);
        if exception.value.is_err() {
            return Listed { len: end, count };
        }
        list[count] = (end + usize::from(exception.len > 2)) as u16;
        (len, count) = (end + exception.len, count + 1);
    }
}

#[inline(always)]
fn map_long_vector<S: Simd>(simd: S, plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
    map_text(simd, Plain { plan, carried: simd.splat(0), recent: None }, text, room)
}

#[inline(always)]
fn map_short_vector<S: Simd>(simd: S, plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
    if !starts_well(text) || text.len() >= S::WIDTH {
        return 0;
    }
    let mut mapping = Plain { plan, carried: simd.splat(0), recent: None };
    map_with_care(&mut mapping, &Window::start(simd, text), text, room, 0).unwrap_or(0)
}

#[derive(Clone, Copy)]
struct Plain<'a, S: Simd> {
    plan: &'a Plan,
    /// The last window's sums for the bytes after its pivots.
    carried: S::Vector,
    /// The last page of two-byte characters and a pivot of it. Most text stays on one page,
    /// and trying that first spares finding it again.
    recent: Option<(&'a Page, u8)>,
}

/// A window part of the way to being mapped.
struct Draft<S: Simd> {
    mapped: S::Vector,
    /// Sums still in the lanes of the pivots, one before the bytes they are for.
    for_next: S::Vector,
    exceptions: u64,
}

impl<S: Simd> Draft<S> {
    #[inline(always)]
    fn apply(&mut self, pages: &Pages<S>, page: &Page, lanes: S::Mask) {
        let classes = pages.classes(&page.classes, lanes);
        self.mapped = self.mapped.add(classes.lookup16(&page.sums.0));
        self.for_next = self.for_next | classes.lookup16(&page.sums.1);
        self.exceptions |= classes.eq(pages.window.simd.splat(EXCEPTION)).bits();
    }
}

impl<S: Simd> Mapping<S> for Plain<'_, S> {
    const ASCII_STANDS_ALONE: bool = true;

    #[inline(always)]
    fn map_ascii(&mut self, simd: S, bytes: S::Vector) -> S::Vector {
        bytes ^ ascii_letters(simd, bytes, self.plan.ascii_first).keep(simd.splat(CASE_BIT))
    }

    #[inline(always)]
    fn map(&mut self, window: &Window<S>, text: &[u8], at: usize) -> (S::Vector, u64) {
        let simd = window.simd;
        let mapped = self.map_ascii(simd, window.first);
        let mut draft = Draft { mapped, for_next: simd.splat(0), exceptions: 0 };
        let mut pages = Pages::new(&self.plan.directory, window);
        // With wide vectors, that is cheaper than the branch.
        if (S::WIDTH == 64 || pages.waiting != 0)
            && let Some((page, pivot)) = self.recent
        {
            let lanes = pages.take_known(pivot);
            draft.apply(&pages, page, lanes);
        }
        while let Some((number, lanes)) = pages.take(text, at) {
            let page = &self.plan.pages[number];
            draft.apply(&pages, page, lanes);
            if pages.two_byte_pivot != 0 {
                self.recent = Some((page, pages.two_byte_pivot));
            }
        }
        let mapped = draft.mapped.add(draft.for_next.earlier(1, self.carried));
        self.carried = draft.for_next;
        (mapped, draft.exceptions)
    }
}

fn map_scalar(plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
    let len = text.len().min(room.len());
    let (mut text, mut room) = (&text[..len], &mut room[..len]);
    while let Some(done) = map_next(plan, text, room) {
        (text, room) = (&text[done..], &mut room[done..]);
    }
    len - text.len()
}

/// Maps the first character, or several ASCII ones, and returns their length.
#[inline(always)]
fn map_next(plan: &Plan, text: &[u8], room: &mut [u8]) -> Option<usize> {
    #[inline(always)]
    fn put<const N: usize>(bytes: [u8; N], room: &mut [u8]) -> Option<usize> {
        *room.first_chunk_mut()? = bytes;
        Some(N)
    }
    match *text {
        [..0x80, ..] => Some(map_ascii_word(plan, text, room)),
        [pivot @ 0xC2..0xE0, next, ..] if is_continuation(next) => {
            put(map_pair(plan, 0, pivot, next)?, room)
        }
        [lead @ 0xE0..0xF0, pivot, next, ..] if utf8::is_well_formed(lead, pivot, [next]) => {
            let [pivot, next] = map_pair(plan, lead, pivot, next)?;
            put([lead, pivot, next], room)
        }
        [lead @ 0xF0..0xF5, pivot, next, last, ..]
            if utf8::is_well_formed(lead, pivot, [next, last]) =>
        {
            map_pair(plan, lead, pivot, next)?;
            put([lead, pivot, next, last], room)
        }
        _ => None,
    }
}

/// The pivot and the byte after it once mapped, or `None` for an exception.
#[inline(always)]
fn map_pair(plan: &Plan, lead: u8, pivot: u8, next: u8) -> Option<[u8; 2]> {
    let page = &plan.pages[plan.directory.page(lead, pivot)];
    Some(page.sums.apply(page.classes.get(pivot, next)?, pivot, next))
}

/// Maps one to eight ASCII bytes, and returns how many.
#[inline(always)]
fn map_ascii_word(plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let map = |word: u64| {
        let from_first = (word & !HIGH_BITS) + each(0x80 - plan.ascii_first);
        let past_last = (word & !HIGH_BITS) + each(0x80 - plan.ascii_first - LETTERS);
        word ^ (from_first & !past_last & HIGH_BITS) >> 2
    };
    match (text.first_chunk(), room.first_chunk_mut()) {
        (Some(&bytes), Some(room)) if bytes[1] < 0x80 => {
            let word = u64::from_le_bytes(bytes);
            *room = map(word).to_le_bytes();
            (word & HIGH_BITS).trailing_zeros() as usize / 8
        }
        _ => {
            room[0] = map(u64::from(text[0])) as u8;
            1
        }
    }
}
