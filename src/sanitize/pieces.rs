//! Sanitizing a text piece by piece, for streams.

use core::ops::Range;

use super::class::Role;
use super::filter::filter;
use super::segment::is_anchor;
use super::{Options, bidi, sanitize};
use crate::utf8::{self, Unit};
use crate::{Error, Writer};

/// How far a name has come. Other text needs no context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Context {
    #[default]
    Start,
    InWord,
    /// The space is written only if something follows it.
    AfterSpace,
}

/// Sanitizes a piece that ends at a [`stream_cut`] or, for now, with the text.
pub(crate) fn sanitize_after(
    before: Context,
    piece: &[u8],
    options: Options,
    out: &mut Writer,
) -> Result<Context, Error> {
    if !options.name {
        return sanitize(piece, options, out).map(|()| before);
    }
    // Only a flush ends a piece right before a space.
    let first_role = utf8::units(piece)
        .filter_map(|(_, unit)| role(unit, options))
        .find(|role| matches!(role, Role::Base | Role::Mark | Role::Space));
    let is_after_word = before == Context::InWord && first_role == Some(Role::Space);
    let before = if is_after_word { Context::AfterSpace } else { before };
    let start = out.len();
    sanitize(piece, options, out)?;
    let is_empty = out.len() == start;
    if before == Context::AfterSpace && !is_empty {
        out.insert(start, b" ");
    }
    Ok(match (is_empty, is_space(utf8::decode_last(piece), options)) {
        (true, _) => before,
        (false, true) => Context::AfterSpace,
        (false, false) => Context::InWord,
    })
}

/// The last offset at which `window` may be split, whatever follows it, or 0.
pub(crate) fn stream_cut(window: &[u8], options: Options) -> usize {
    let text = &window[..utf8::complete_len(window)];
    let mut cut = None;
    let mut try_stretch = |stretch: Range<usize>| {
        let mut at = stretch.end;
        while at > stretch.start && !is_cut(text, at, options) {
            at = utf8::char_start(text, at - 1);
        }
        cut = Some(at).filter(|&at| at > stretch.start).or(cut);
    };
    if options.name {
        try_stretch(0..text.len());
    } else {
        bidi::for_each_level_stretch(text, try_stretch);
    }
    // What is removed before a piece's first character leaves no trace.
    cut.unwrap_or_else(|| {
        let first = utf8::units(text).find(|&(_, unit)| role(unit, options).is_some());
        first.map_or(text.len(), |(at, _)| at)
    })
}

/// Whether the two sides of `at` are sanitized alike together and apart, bidi controls aside.
fn is_cut(text: &[u8], at: usize, options: Options) -> bool {
    let (before, after) = text.split_at(at);
    // To its neighbours, white space is the same as an end of the text.
    if is_space(utf8::decode_last(before), options) {
        return true;
    }
    let next = utf8::decode(after);
    if after.is_empty() || !is_anchor(filter(next.value.ok(), options), options) {
        return false;
    }
    let mut roles_before = utf8::units(before).rev().filter_map(|(_, unit)| role(unit, options));
    is_space(next, options)
        || roles_before.find_map(|role| match role {
            Role::Base | Role::Mark => Some(true),
            // The cut belongs right after it.
            Role::Space => Some(false),
            Role::Contextual(purpose) if purpose.depends_on_next_base() => Some(false),
            _ => None,
        }) == Some(true)
}

fn role(unit: Unit, options: Options) -> Option<Role> {
    filter(unit.value.ok(), options).map(|(_, class)| class.role)
}

fn is_space(unit: Unit, options: Options) -> bool {
    role(unit, options) == Some(Role::Space)
}
