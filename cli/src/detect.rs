//! `u8x detect`: the charset of each file, or of each line beyond ASCII.

use std::path::Path;

use serde_json::json;
use u8x::Policy;
use u8x::charset::{self, Charset};
use u8x::detect::{Guess, Line, detect, lines};

use crate::arguments::Detect;
use crate::blocks::{Blocks, Cursor};
use crate::input::{self, Content, Input};
use crate::report::{Failure, Report, Status, name};
use crate::walk;

const MOST_SHOWN: usize = 100;

pub fn run(arguments: &Detect, report: &mut Report) -> Result<(), Failure> {
    let sources = walk::list(&arguments.sources, report).sources;
    let candidates = arguments.guessing.candidates();
    input::for_each(&sources, report, |input, report| {
        let certain = |charset| Guess { charset, confidence: 1.0 };
        let guess = match input.content {
            Content::Text if arguments.guessing.by_line => {
                return detect_lines(input, &candidates, report);
            }
            Content::Text => detect_whole(input, &candidates)?,
            Content::Wide(charset) => certain(charset),
            Content::Unmarked(charset) => Guess { charset, confidence: 0.5 },
            Content::Binary => certain(Charset::Binary),
        };
        record(&input.source.path, guess, None, report)
    })
}

fn detect_whole(input: &mut Input, candidates: &[Charset]) -> Result<Guess, Failure> {
    let mut blocks = Blocks::new(input);
    while let Some((_, block)) = blocks.next()? {
        if !block.is_ascii() {
            return Ok(detect(block, candidates));
        }
    }
    Ok(detect(b"", candidates))
}

fn detect_lines(
    input: &mut Input,
    candidates: &[Charset],
    report: &mut Report,
) -> Result<(), Failure> {
    let path = &input.source.path;
    let mut blocks = Blocks::new(input);
    while let Some((start, block)) = blocks.next()? {
        let mut cursor = Cursor::new(start, block);
        for line in lines(block, candidates).filter(|line| !line.bytes.is_ascii()) {
            let number = cursor.move_to(line.offset).line;
            record(path, line.guess, Some((number, excerpt(&line))), report)?;
        }
    }
    Ok(())
}

/// How `line` reads by its guess, from a little before its first byte beyond ASCII.
pub fn excerpt(line: &Line) -> String {
    let bytes = line.bytes.trim_ascii();
    let first = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let start = if bytes.len() > MOST_SHOWN { first.saturating_sub(MOST_SHOWN / 4) } else { 0 };
    let shown = &bytes[start..bytes.len().min(start + 4 * MOST_SHOWN)];
    let options = charset::Options { policy: Policy::Replace, ..Default::default() };
    let decode =
        |out: &mut u8x::Writer| charset::to_utf8(shown, Some(line.guess.charset), options, out);
    let text = u8x::collect(2 * shown.len(), decode).unwrap_or_default();
    String::from_utf8_lossy(&text).chars().take(MOST_SHOWN).collect()
}

/// Rounded down, so that nothing doubtful looks certain.
pub fn percent(guess: Guess) -> u32 {
    (guess.confidence * 100.0) as u32
}

fn record(
    path: &Path,
    guess: Guess,
    line: Option<(u64, String)>,
    report: &mut Report,
) -> Result<(), Failure> {
    let (charset, doubtful) = (guess.charset.name(), guess.is_doubtful());
    if doubtful {
        report.raise(Status::Findings);
    }
    let text = || {
        let doubt = if doubtful { ", doubtful" } else { "" };
        let answer = format!("{charset} ({}%{doubt})", percent(guess));
        match &line {
            Some((number, text)) => format!("{}:{number}: {answer}: {text}", name(path)),
            None => format!("{}: {answer}", name(path)),
        }
    };
    report.record(path, text, || {
        let confidence = f64::from(percent(guess)) / 100.0;
        let mut fields = json!({
            "type": "guess", "charset": charset, "confidence": confidence, "doubtful": doubtful,
        });
        if let Some((number, text)) = &line {
            (fields["line"], fields["text"]) = (json!(number), json!(text));
        }
        fields
    })
}
