//! The skeleton: NFD, then each character's prototype, then NFD again (UTS #39, section 4).
//!
//! The table has the *image* of each character, which is its skeleton when it stands alone. Most
//! images are just joined. A mark can be sorted into the image before it, so that one is taken
//! back, and the stretch is worked out by the definition.

use core::iter;

use super::table::{
    FIRST_OFFSETS, IMAGE_OFFSETS, IMAGES, PLAIN_MARK, PLAIN_STARTER, QUICK, QUICK_LEN, SYLLABLE,
};
use crate::normalize::{self, Form, combining_class};
use crate::{Error, Policy, Writer, utf8};

/// Writes a string that is equal for texts that look alike: the standard's `internalSkeleton`.
///
/// It is case-sensitive, changes with the Unicode version, and is not for display.
/// [`Policy::Keep`] is refused.
pub fn skeleton(text: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
    policy.refuse_keep()?;
    let mut at = 0;
    while at < text.len() {
        let (joined, last_image_len) = join_images(&text[at..], out);
        let (start, stop) =
            (at + joined - utf8::decode_last(&text[at..][..joined]).len, at + joined);
        if stop == text.len() {
            break;
        }
        at = stretch_end(text, stop, policy)?;
        out.truncate(out.len() - last_image_len);
        write_by_definition(&text[start..at], policy, out);
    }
    Ok(())
}

/// A character's place in the table.
#[derive(Clone, Copy)]
struct Image(u16);

impl Image {
    #[inline(always)]
    fn of(c: char) -> Self {
        Self(FIRST_OFFSETS.get(c as usize).copied().unwrap_or_else(|| IMAGE_OFFSETS.get(c)))
    }

    /// The length of a short image that no mark is sorted across the start of, and those bytes
    /// with whatever follows them.
    #[inline(always)]
    fn quick(self) -> Option<(usize, &'static [u8; QUICK_LEN])> {
        let (&header, bytes) = IMAGES.get(usize::from(self.0)..)?.split_first()?;
        (header & QUICK != 0).then_some((usize::from(header & !QUICK), bytes.first_chunk()?))
    }

    /// Whether it can be joined to whatever comes before.
    #[inline]
    fn is_independent(self) -> bool {
        self.quick().is_some() || matches!(self.0, PLAIN_STARTER | SYLLABLE)
    }

    /// Its characters, given that it is the image of `c`, which is decomposed.
    #[inline]
    fn chars(self, c: char) -> impl Iterator<Item = char> + Clone {
        let (header, bytes) = (IMAGES[usize::from(self.0)], &IMAGES[usize::from(self.0) + 1..]);
        let listed = utf8::units(&bytes[..usize::from(header & !QUICK)]);
        let itself = matches!(self.0, PLAIN_STARTER | PLAIN_MARK).then_some(c);
        listed.map(|(_, unit)| unit.or_replacement()).chain(itself)
    }
}

/// Writes the images of the independent characters that start `text`. Returns the length of those
/// characters, and that of the last image.
#[inline(never)]
fn join_images(text: &[u8], out: &mut Writer) -> (usize, usize) {
    let (mut at, mut last_len) = (0, 0);
    loop {
        let (room, mut written) = (out.spare(), 0);
        while let utf8::Unit { value: Ok(c), len } = utf8::decode(&text[at..])
            && let Some((image_len, bytes)) = match Image::of(c) {
                Image(PLAIN_STARTER) => text[at..].first_chunk().map(|bytes| (len, bytes)),
                image => image.quick(),
            }
            && let Some(place) = room[written..].first_chunk_mut()
        {
            *place = *bytes;
            (at, written, last_len) = (at + len, written + image_len, image_len);
        }
        out.advance(written);

        let utf8::Unit { value: Ok(c), len } = utf8::decode(&text[at..]) else { break };
        let (image, start) = (Image::of(c), out.len());
        match image.0 {
            PLAIN_STARTER => out.push_char(c),
            SYLLABLE => push_syllable(c, out),
            _ if push_quick(image, out) => {}
            _ => break,
        }
        (at, last_len) = (at + len, out.len() - start);
    }
    (at, last_len)
}

#[inline(always)]
fn push_quick(image: Image, out: &mut Writer) -> bool {
    let Some((len, bytes)) = image.quick() else { return false };
    if let Some(room) = out.spare().first_chunk_mut() {
        *room = *bytes;
        out.advance(len);
    } else {
        out.push(&bytes[..len]);
    }
    true
}

#[inline(never)]
fn push_syllable(syllable: char, out: &mut Writer) {
    normalize::decompose_char(syllable, Form::Nfd, |jamo| {
        if !push_quick(Image::of(jamo), out) {
            debug_assert_eq!(Image::of(jamo).0, PLAIN_STARTER);
            out.push_char(jamo);
        }
    });
}

/// The first independent character from `start` on, unless the policy fails before it.
fn stretch_end(text: &[u8], start: usize, policy: Policy) -> Result<usize, Error> {
    for (offset, unit) in utf8::units(&text[start..]) {
        policy.char_for(unit.value, start + offset)?;
        if unit.value.is_ok_and(|c| Image::of(c).is_independent()) {
            return Ok(start + offset);
        }
    }
    Ok(text.len())
}

/// A default-ignorable character has an empty image, so no step removes those.
#[inline(never)]
fn write_by_definition(text: &[u8], policy: Policy, out: &mut Writer) {
    let mut mapped =
        normalize::nfd_chars(text, policy).flat_map(|c| Image::of(c).chars(c)).peekable();
    let is_mark = |c: &char| combining_class(*c) != 0;
    while let Some(c) = mapped.next() {
        if is_mark(&c) && mapped.peek().is_some_and(is_mark) {
            let run = iter::once(c).chain(mapped.clone().take_while(is_mark));
            let again = iter::once(c).chain(iter::from_fn(|| mapped.next_if(is_mark)));
            write_in_order(run, again, out);
        } else {
            out.push_char(c);
        }
    }
}

/// Sorts a run of marks, given twice, by counting: each is put straight in its place.
///
/// The run has been through one ordering stage. A second would read the first once per class.
#[inline(never)]
fn write_in_order(
    run: impl Iterator<Item = char>,
    again: impl Iterator<Item = char>,
    out: &mut Writer,
) {
    let mut places = [0; 256];
    run.for_each(|mark| places[usize::from(combining_class(mark))] += mark.len_utf8());
    let mut len = 0;
    for place in &mut places {
        (*place, len) = (len, len + *place);
    }
    let room = out.spare();
    for mark in again {
        let place = &mut places[usize::from(combining_class(mark))];
        Writer::new(room.get_mut(*place..).unwrap_or_default())
            .push(mark.encode_utf8(&mut [0; 4]).as_bytes());
        *place += mark.len_utf8();
    }
    out.advance(len);
}
