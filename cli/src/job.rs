//! The jobs that rewrite text, and which files each may overwrite.

use std::io::Read;

use u8x::Policy;
use u8x::charset::Charset;
use u8x::detect::detect;
use u8x::stream::Operation;

use crate::blocks::Blocks;
use crate::content::{Content, Survey, has_binary_fields, is_dump, starts_serialized};
use crate::convert::{Conversion, Stake};
use crate::filter::{Filter, Sink};
use crate::finding::{Failure, Finding};
use crate::input::Input;
use crate::journal::Journal;
use crate::position::{Columns, Position};
use crate::walk::Origin;

pub enum Job {
    Convert(Conversion),
    Stream(Operation),
    Repair(Policy),
    EscapeJs(Policy),
}

impl Job {
    /// The charset of the result.
    pub fn target(&self) -> Charset {
        match self {
            Self::Convert(conversion) => conversion.to,
            _ => Charset::Utf8,
        }
    }

    pub fn run(
        &self,
        input: &mut Input,
        stake: Stake,
        sink: Sink,
        journal: &mut Journal,
    ) -> Result<(), Failure> {
        let result = match (self, input.content.objection()) {
            (Self::Convert(conversion), _) => return conversion.run(input, stake, sink, journal),
            (_, Some(objection)) => return Err(objection.into()),
            (&Self::Stream(operation), _) => {
                Filter::new(operation, Some(input.skipped()))?.run(&mut *input, sink)
            }
            (&Self::Repair(policy), _) => repair(input, policy, sink, journal),
            (&Self::EscapeJs(policy), _) => escape_js(input, policy, sink),
        };
        result.map_err(|failure| match failure {
            Failure::Text(finding) => {
                finding.with_guess(&input.head, detect(&input.head, &[])).into()
            }
            other => other,
        })
    }

    /// Doubts replacing a file that starts with `head`, if it is data that the job may break.
    pub fn doubt_data(&self, head: &[u8], journal: &mut Journal) -> Result<(), Failure> {
        if !self.minds_lengths() && starts_serialized(head) {
            journal
                .doubt(&Finding::of_all("serialized PHP data, whose lengths may come out wrong"))?;
        }
        if !matches!(self, Job::Convert(_)) && is_dump(head, journal.path) {
            journal.doubt(&Finding::of_all("an SQL dump, whose values may come out wrong"))?;
        }
        Ok(())
    }

    /// Whether the result keeps the lengths in serialized data right.
    fn minds_lengths(&self) -> bool {
        matches!(self, Self::Convert(_) | Self::Repair(_))
    }

    /// Refuses a file that the result must not replace.
    pub fn admit(&self, input: &Input, survey: &Survey) -> Result<Stake, Failure> {
        let conversion = match self {
            Self::Convert(conversion) => Some(conversion),
            _ => None,
        };
        let (controls, reads_wide) =
            (survey.controls, conversion.is_some_and(Conversion::reads_wide));
        match input.content {
            Content::Wide(_) => return Ok(Stake::Overwrite),
            _ if self.target().is_wide() && controls.any() => {
                return Err(Failure::Skipped("UTF-16 or UTF-32 already, or binary data"));
            }
            Content::Unmarked(_) => return Ok(Stake::Overwrite),
            _ if reads_wide && controls.any() && input.source.origin != Origin::Tree => {
                return Ok(Stake::Overwrite);
            }
            Content::Binary => return Err(Failure::BINARY),
            Content::Text => {}
        }
        let stays = survey.is_utf8 && conversion.is_some_and(Conversion::writes_utf8);
        match survey.first_nul.filter(|_| !has_binary_fields(&input.head, &input.source.path)) {
            Some(_) if !controls.are_stray_nuls() => Err(Failure::BINARY),
            Some(place) if !stays => {
                let reason = "a NUL byte in what seems to be text; left untouched, as it may be \
                              binary data";
                Err(Finding::new(place, reason).into())
            }
            _ if survey.is_utf8 => Ok(Stake::OverwriteUtf8),
            _ if conversion.is_some_and(would_lose_legacy_text) => {
                let reason =
                    "not UTF-8, so perhaps converted already; left untouched without --force";
                Err(Finding::of_all(reason).into())
            }
            _ => Ok(Stake::Overwrite),
        }
    }
}

/// Whether a second run would drop or replace, as bad bytes, the text that the first wrote.
fn would_lose_legacy_text(conversion: &Conversion) -> bool {
    conversion.from == Some(Charset::Utf8)
        && !conversion.writes_utf8()
        && conversion.policy != Policy::Strict
        && !conversion.force
}

fn repair(
    input: &mut Input,
    policy: Policy,
    sink: Sink,
    journal: &mut Journal,
) -> Result<(), Failure> {
    let mut blocks = Blocks::unless(input, starts_serialized);
    while let Some(block) = blocks.next()? {
        let repaired = u8x::collect(2 * block.bytes.len(), |out| {
            let steps = u8x::repair::repair(block.bytes, policy, out)?;
            steps.iter().for_each(|step| journal.add_detail(step.name()));
            Ok(())
        });
        let place = |error| Finding::of_error_in(block.start, block.bytes, Columns::Utf8, error);
        sink(&repaired.map_err(place)?)?;
    }
    Ok(())
}

/// Reads the script whole: what a character becomes depends on the token that it is in.
fn escape_js(input: &mut Input, policy: Policy, sink: Sink) -> Result<(), Failure> {
    let mut script = Vec::new();
    input.read_to_end(&mut script)?;
    let escaped =
        u8x::collect(3 * script.len(), |out| u8x::escape::escape_js(&script, policy, out));
    let place = |error| Finding::of_error_in(Position::START, &script, Columns::Utf8, error);
    sink(&escaped.map_err(place)?)
}
