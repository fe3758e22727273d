//! Walking a text: plain runs go to the kernel, and other characters to the rules.

use super::dense::map_dense;
use super::kernel::{map_plain, map_title};
use super::place::Place;
use super::plan::Plan;
use super::plan_table::*;
use super::properties::casedness;
use super::{Case, Context, Options, rules};
use crate::{Error, Language, Writer, utf8};

/// After a plain run shorter than this, as many bytes go to the rules: exceptions come together.
const SHORT_RUN: usize = 6;

/// Exceptions are many if a step covers less text than this. Less than this is also not worth
/// the set-up of [`map_dense`].
const DENSE: usize = 128;

pub(super) struct Mapper<'a> {
    text: &'a [u8],
    case: Case,
    options: Options,
    context: Context,
    plan: Option<&'static Plan>,
    /// How much of `text` is done.
    pub(super) at: usize,
    /// For title case: whether the last character that is not case-ignorable was cased.
    in_word: bool,
    /// Where the next ASCII letter that the language maps in its own way is, once looked for.
    next_tailored: usize,
}

/// The plan that serves `case` under `options`. Title case has a kernel of its own.
#[inline(always)]
fn plan(case: Case, options: Options) -> Option<&'static Plan> {
    let is_tailored =
        options.simple || matches!(options.language, Language::Turkish | Language::Lithuanian);
    Some(match case {
        Case::Title => return None,
        Case::Lower if is_tailored => &TAILORED_LOWER,
        Case::Upper if is_tailored => &TAILORED_UPPER,
        Case::Fold if is_tailored => &TAILORED_FOLD,
        Case::Upper if options.language == Language::Greek => &GREEK_UPPER,
        Case::Lower => &LOWER,
        Case::Upper => &UPPER,
        Case::Fold => &FOLD,
    })
}

/// The ASCII letters that the language maps in its own way, which a plan cannot say.
#[inline(always)]
fn tailored_ascii(case: Case, language: Language) -> Option<[u8; 2]> {
    match (case, language) {
        (Case::Lower | Case::Fold, Language::Turkish) => Some(*b"II"),
        (Case::Upper, Language::Turkish) => Some(*b"ii"),
        (Case::Lower, Language::Lithuanian) => Some(*b"IJ"),
        _ => None,
    }
}

/// Maps the start of `text` if one call to the kernel can, and returns how much: mostly all.
#[inline(always)]
pub(super) fn map_start(text: &[u8], case: Case, options: Options, out: &mut Writer) -> usize {
    match (plan(case, options), tailored_ascii(case, options.language)) {
        (Some(plan), None) => {
            let len = map_plain(plan, text, out.spare());
            out.advance(len);
            len
        }
        _ => 0,
    }
}

impl<'a> Mapper<'a> {
    #[inline(always)]
    pub(super) fn new(context: Context, text: &'a [u8], case: Case, options: Options) -> Self {
        let in_word = context.after_cased;
        Self {
            text,
            case,
            options,
            context,
            plan: plan(case, options),
            at: 0,
            in_word,
            next_tailored: 0,
        }
    }

    /// Title case is told apart at compile time, so that the other mappings link without its tables.
    #[inline(never)]
    pub(super) fn finish<const TITLE: bool>(mut self, out: &mut Writer) -> Result<(), Error> {
        let own_ascii = tailored_ascii(self.case, self.options.language);
        let mut is_dense = own_ascii.is_some();
        while self.at < self.text.len() {
            if let Some(plan) = self.plan
                && is_dense
                && self.text.len() - self.at >= DENSE
            {
                self.at = map_dense(plan, own_ascii, self.case, &self.place(self.at), out);
            }
            let start = self.at;
            let is_well_formed = self.step::<TITLE>(usize::MAX, out)?;
            is_dense = is_well_formed && self.at - start < DENSE;
        }
        Ok(())
    }

    /// Maps a plain run of at most `longest` bytes, and at least one character after it.
    /// Says whether all was well-formed.
    #[inline(always)]
    pub(super) fn step<const TITLE: bool>(
        &mut self,
        longest: usize,
        out: &mut Writer,
    ) -> Result<bool, Error> {
        let run = match self.plan {
            _ if TITLE => self.map_title_run(longest, out),
            Some(plan) => self.map_run(plan, longest, out),
            None => 0,
        };
        let end = self.text.len().min(self.at + if run < SHORT_RUN { SHORT_RUN } else { 1 });
        let mut is_well_formed = true;
        while self.at < end {
            is_well_formed &= self.map_one(out)?;
        }
        Ok(is_well_formed)
    }

    /// The place of the character from here to `end`.
    #[inline]
    fn place(&self, end: usize) -> Place<'a> {
        Place { text: self.text, start: self.at, end, context: self.context, options: self.options }
    }

    #[inline]
    fn map_title_run(&mut self, longest: usize, out: &mut Writer) -> usize {
        if matches!(
            self.options.language,
            Language::Turkish | Language::Lithuanian | Language::Dutch
        ) {
            return 0;
        }
        let rest = &self.text[self.at..];
        let run = &rest[..rest.len().min(longest)];
        let len = out.fill(run.len(), |room| map_title(self.in_word, run, room));
        let mut behind = utf8::units(&run[..len]).rev();
        self.in_word =
            behind.find_map(|(_, unit)| casedness(unit.or_replacement())).unwrap_or(self.in_word);
        self.at += len;
        len
    }

    #[inline]
    fn map_run(&mut self, plan: &Plan, longest: usize, out: &mut Writer) -> usize {
        let mut run = &self.text[self.at..];
        if let Some([one, other]) = tailored_ascii(self.case, self.options.language) {
            if self.next_tailored <= self.at {
                let found = run.iter().position(|&byte| byte == one || byte == other);
                self.next_tailored = self.at + found.unwrap_or(run.len());
            }
            run = &self.text[self.at..self.next_tailored];
        }
        let run = &run[..run.len().min(longest)];
        let len = out.fill(run.len(), |room| map_plain(plan, run, room));
        self.at += len;
        len
    }

    /// Maps the next character, and says whether it was well-formed.
    #[inline]
    pub(super) fn map_one(&mut self, out: &mut Writer) -> Result<bool, Error> {
        let (text, start) = (self.text, self.at);
        let unit = utf8::decode(&text[start..]);
        let end = start + unit.len;
        match unit.value {
            Ok(c) => {
                let place = self.place(end);
                match self.case {
                    Case::Title => self.map_in_title(c, &place, out),
                    case => self.at = rules::map(c, case, &place, out),
                }
            }
            Err(why) => {
                out.ill_formed(self.options.policy, &text[start..end], why, start)?;
                self.in_word &= self.options.policy.joins_neighbours();
                self.at = end;
            }
        }
        Ok(unit.value.is_ok())
    }

    #[inline]
    fn map_in_title(&mut self, c: char, place: &Place, out: &mut Writer) {
        self.at = rules::map(c, if self.in_word { Case::Lower } else { Case::Title }, place, out);
        self.in_word = match self.at == place.end {
            true => casedness(c).unwrap_or(self.in_word),
            false => Place { start: self.at, ..*place }.follows_cased(),
        };
    }
}
