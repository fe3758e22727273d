//! `u8x detect`: the charset of each file, or of each line beyond ASCII.

use std::path::Path;

use serde_json::json;
use u8x::charset::Charset;
use u8x::detect::{Guess, detect, lines};

use crate::arguments::Detect;
use crate::blocks::Blocks;
use crate::content::{Content, is_ascii};
use crate::excerpt::{excerpt, percent};
use crate::finding::{Failure, name};
use crate::input::Input;
use crate::report::{Report, Status};
use crate::tree::{self, Fate};
use crate::walk;

pub fn run(arguments: &Detect, report: &mut Report) -> Result<(), Failure> {
    let listing = walk::list(&arguments.sources, report)?;
    let candidates = arguments.guessing.candidates();
    tree::in_parallel(&listing, arguments.sources.threads(), report, |source, report| {
        let input = &mut Input::open(source, report)?;
        let certain = |charset| Guess { charset, confidence: 1.0 };
        let guess = match input.content {
            Content::Text if arguments.guessing.by_line => {
                return detect_lines(input, &candidates, report).map(|()| Fate::Fine);
            }
            Content::Text => detect_whole(input, &candidates)?,
            Content::Wide(charset) => certain(charset),
            Content::Unmarked(guess) => guess,
            Content::Binary => certain(Charset::Binary),
        };
        record(&source.path, guess, None, report).map(|()| Fate::Fine)
    })
}

fn detect_whole(input: &mut Input, candidates: &[Charset]) -> Result<Guess, Failure> {
    let mut blocks = Blocks::new(input);
    while let Some(block) = blocks.next()? {
        if !is_ascii(block.bytes) {
            return Ok(detect(block.bytes, candidates));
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
    while let Some(block) = blocks.next()? {
        let mut cursor = block.cursor();
        for line in lines(block.bytes, candidates).filter(|line| !is_ascii(line.bytes)) {
            let (number, text) =
                (cursor.move_to(line.offset).line, excerpt(line.bytes, line.guess.charset));
            record(path, line.guess, Some((number, text)), report)?;
        }
    }
    Ok(())
}

fn record(
    path: &Path,
    guess: Guess,
    line: Option<(u64, String)>,
    report: &mut Report,
) -> Result<(), Failure> {
    let (charset, doubtful) = (guess.charset.iconv_name(), guess.is_doubtful());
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
