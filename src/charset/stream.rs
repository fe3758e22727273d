//! Converting a text piece by piece: where it may be cut, and what a piece must know of those
//! before it.

use super::cluster::{may_join_previous, starts_cluster};
use super::east_asian;
use super::shift::Shift;
use super::wide::Layout;
use super::{Charset, Lacking, Options, UTF8_BOM, decode, decode_field, encode, encode_multibyte};
use crate::{Error, Writer, utf8};

/// What the start of the text has settled.
#[derive(Clone, Copy, Default)]
pub(crate) enum Context {
    /// Nothing yet: a byte order mark may come.
    #[default]
    Start,
    Bytes(Charset),
    Wide(Layout),
    /// Reading an East Asian charset.
    ReadingIn(Shift),
    /// Writing one.
    WritingIn(Shift),
}

impl Context {
    /// Writes what the output lacks to be complete as it stands. More text may follow.
    pub(crate) fn close(&mut self, out: &mut Writer) {
        if let Self::WritingIn(shift) = self {
            out.push(core::mem::take(shift).closing());
        }
    }

    /// The context for the rest of a text that starts with `text`.
    fn settled(self, text: &[u8], from: Charset, options: Options) -> Self {
        match self {
            Self::Start if text.is_empty() => self,
            Self::Start if options.bom_marked && text.starts_with(UTF8_BOM) => {
                Self::Bytes(Charset::Utf8)
            }
            Self::Start if from.is_east_asian() => Self::ReadingIn(Shift::Ascii),
            Self::Start => Layout::to_read(from, text)
                .map_or(Self::Bytes(from), |(layout, _)| Self::Wide(layout)),
            _ => self,
        }
    }
}

/// The last offset at which `window` may be cut for [`to_utf8_after`], or 0.
pub(crate) fn to_utf8_cut(
    before: Context,
    window: &[u8],
    from: Charset,
    options: Options,
) -> usize {
    let may_be_mark = window.len() < UTF8_BOM.len() && UTF8_BOM.starts_with(window);
    if matches!(before, Context::Start) && options.bom_marked && may_be_mark {
        return 0;
    }
    match before.settled(window, from, options) {
        Context::Wide(layout) => layout.complete_len(window),
        Context::ReadingIn(shift) => east_asian::complete_len(shift, window, from),
        Context::Bytes(Charset::Utf8) => utf8::complete_len(window),
        // Kept bytes that would spell a character are judged together.
        Context::Bytes(charset) if options.policy.keeps_bytes() => {
            let (complete, tail) = window.split_at(utf8::complete_len(window));
            let is_kept = tail.iter().all(|&byte| charset.decode_byte(byte).is_none());
            if is_kept { complete.len() } else { window.len() }
        }
        _ => window.len(),
    }
}

/// [`decode_field`] for one piece.
pub(crate) fn to_utf8_after(
    before: Context,
    text: &[u8],
    from: Charset,
    options: Options,
    out: &mut Writer,
) -> Result<Context, Error> {
    let context = before.settled(text, from, options);
    match (before, context) {
        (_, Context::ReadingIn(shift)) => {
            return east_asian::decode(shift, text, from, options.policy, out)
                .map(Context::ReadingIn);
        }
        (Context::Bytes(charset), _) => decode(text, charset, options.policy, out)?,
        (Context::Wide(layout), _) => layout.decode(text, options.policy, out)?,
        _ => decode_field(text, from, options, out)?,
    }
    Ok(context)
}

/// The last offset at which `window` may be cut for [`from_utf8_after`], or 0.
pub(crate) fn from_utf8_cut(window: &[u8], to: Charset, options: Options) -> usize {
    let complete = &window[..utf8::complete_len(window)];
    if !to.is_single_byte() && !to.is_east_asian() {
        return complete.len();
    }
    // With only dropped bytes before it, a cut parts no letter from its marks.
    let mut first_char = complete.len();
    for (offset, unit) in utf8::units(complete).rev() {
        match unit.value {
            Ok(c) if c.is_ascii_control() => return offset + unit.len,
            Ok(c) if to.is_east_asian() && may_join_previous(c) => first_char = offset,
            Ok(c) if starts_cluster(c) => return offset,
            Ok(_) => first_char = offset,
            Err(_) if options.policy.joins_neighbours() => {}
            Err(_) => return offset + unit.len,
        }
    }
    first_char
}

/// [`encode`] for one piece.
pub(crate) fn from_utf8_after(
    before: Context,
    text: &[u8],
    to: Charset,
    options: Options,
    lacking: Lacking,
    out: &mut Writer,
) -> Result<Context, Error> {
    options.check_encoding(to, lacking)?;
    if to.is_east_asian() {
        let shift = if let Context::WritingIn(shift) = before { shift } else { Shift::Ascii };
        return east_asian::encode(shift, text, to, options.policy, lacking, out)
            .map(Context::WritingIn);
    }
    let len_before = out.len();
    match before {
        Context::Wide(_) | Context::Bytes(_) if to.is_wide() => {
            encode_multibyte(text, to, options.policy, lacking, false, out)?
        }
        _ => encode(text, to, options, lacking, out)?,
    }
    Ok(if out.len() == len_before { before } else { Context::Bytes(to) })
}
