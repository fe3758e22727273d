//! Prints the accuracy of detection beside chardetng and uchardet, and how honest its confidence is.
//! `bench/run accuracy` builds and starts it.

#[allow(dead_code, reason = "shared with the tests")]
#[path = "../../../../tests/detect/accuracy_rows.rs"]
mod accuracy_rows;
mod detectors;
mod translations;
#[path = "../../../../tests/detect/world_rows.rs"]
mod world_rows;

use std::collections::HashMap;
use std::process::ExitCode;

use detectors::{Detectors, chardetng};
use u8x_bench::data::data;
use u8x_bench::markdown::{marked, print_heading, print_row};
use world_rows::{LACKING, RARE, Sample, USUAL, files, samples, stretches};

const SURE: f64 = 0.9;

/// What became of one sample.
#[derive(Clone, Copy)]
struct Outcome {
    confidence: f64,
    /// Whether u8x, chardetng and uchardet gave the text back.
    is_right: [bool; 3],
}

fn outcomes(detectors: &Detectors, samples: &[Sample]) -> Vec<Outcome> {
    let outcome = |(text, bytes): &Sample| {
        let (ours, confidence) = detectors.u8x(bytes);
        let readings = [ours, chardetng(bytes, None), detectors.uchardet(bytes)];
        Outcome { confidence, is_right: readings.map(|it| it.as_ref() == Some(text)) }
    };
    samples.iter().map(outcome).collect()
}

fn share(outcomes: &[Outcome], is_it: impl Fn(&Outcome) -> bool) -> f64 {
    100.0 * outcomes.iter().filter(|outcome| is_it(outcome)).count() as f64 / outcomes.len() as f64
}

fn rights(outcomes: &[Outcome]) -> [f64; 3] {
    [0, 1, 2].map(|detector| share(outcomes, |outcome| outcome.is_right[detector]))
}

fn percent(share: f64) -> String {
    format!("{share:.2}%")
}

fn print_title(title: &str, text_column: &str, columns: &[&str]) {
    println!("\n## {title}\n");
    print_heading(&[text_column], columns.iter().map(|&column| column.into()));
}

/// The lines of each language.
type Source = HashMap<&'static str, Vec<String>>;

/// Prints the shares right in each language, and returns the outcomes from each source.
fn print_languages(detectors: &Detectors, sources: &[Source; 2]) -> [Vec<Outcome>; 2] {
    let columns =
        ["Sentences: u8x", "chardetng", "uchardet", "Messages: u8x", "chardetng", "uchardet"];
    print_title("Detection of 32 to 64 characters, by language", "Language, charsets", &columns);
    let mut all = [Vec::new(), Vec::new()];
    for (language, labels) in USUAL {
        let mut cells = vec![format!("{language}: {}", labels.join(", "))];
        for (source, all) in sources.iter().zip(&mut all) {
            let texts = stretches(&source[language], (32, 64), 500);
            let outcomes = outcomes(detectors, &samples(&texts, labels));
            let [ours, first, second] = rights(&outcomes);
            cells.push(marked(percent(ours), ours < first.max(second)));
            cells.extend([first, second].map(percent));
            all.extend(outcomes);
        }
        print_row(cells);
    }
    all
}

/// Prints a row for each kind of sample, and returns the outcomes in the usual charsets.
fn print_kinds(
    detectors: &Detectors,
    sources: &[Source; 2],
    by_language: [Vec<Outcome>; 2],
) -> Vec<Outcome> {
    let columns = ["Samples", "u8x", "Doubtful", "Wrong and sure", "chardetng", "uchardet"];
    print_title("Detection in all languages together", "Text", &columns);
    let mut usual = Vec::new();
    for ((name, source), middling) in ["Sentences", "Messages"].iter().zip(sources).zip(by_language)
    {
        let cut = |rows: &[(&str, &[&'static str])], lengths| -> Vec<Outcome> {
            let of = |(language, labels): &(&str, &[&'static str])| {
                samples(&stretches(&source[language], lengths, 300), labels)
            };
            outcomes(detectors, &rows.iter().flat_map(of).collect::<Vec<_>>())
        };
        let whole = |rows: &[(&str, &[&'static str])]| -> Vec<Outcome> {
            let of =
                |(language, labels): &(&str, &[&'static str])| files(&source[language], labels, 20);
            outcomes(detectors, &rows.iter().flat_map(of).collect::<Vec<_>>())
        };
        let short = cut(&USUAL, (4, 31));
        for (kind, target, outcomes) in [
            ("4 to 31 characters", 0.0, &short),
            ("32 to 64 characters", 98.0, &middling),
            ("files of 1 KB", 99.9, &whole(&USUAL)),
            ("rare charsets, 32 to 64", 0.0, &cut(&RARE, (32, 64))),
            ("rare charsets, 1 KB", 99.9, &whole(&RARE)),
            ("charsets that we lack, 4 to 64", 0.0, &cut(&LACKING, (4, 64))),
            ("charsets that we lack, 1 KB", 0.0, &whole(&LACKING)),
        ] {
            let [ours, first, second] = rights(outcomes);
            let sure_and_wrong = share(outcomes, |it| it.confidence >= SURE && !it.is_right[0]);
            print_row([
                format!("{name}, {kind}"),
                outcomes.len().to_string(),
                marked(percent(ours), ours < target),
                percent(share(outcomes, |it| it.confidence < SURE)),
                marked(percent(sure_and_wrong), sure_and_wrong > 0.2),
                percent(first),
                percent(second),
            ]);
        }
        usual.extend(short.into_iter().chain(middling));
    }
    usual
}

fn print_calibration(outcomes: &[Outcome]) {
    let columns = ["Samples", "Mean confidence", "Right"];
    print_title("Calibration, on 4 to 64 characters", "Confidence", &columns);
    for bounds in [0.0, 0.5, 0.7, 0.9, 0.99, 0.999, f64::INFINITY].windows(2) {
        let is_in = |outcome: &&Outcome| (bounds[0]..bounds[1]).contains(&outcome.confidence);
        let band: Vec<_> = outcomes.iter().filter(is_in).copied().collect();
        let stated = band.iter().map(|outcome| outcome.confidence).sum::<f64>() / band.len() as f64;
        let name = format!("{} to {}", bounds[0], bounds[1].min(1.0));
        print_row([
            name,
            band.len().to_string(),
            percent(100.0 * stated),
            percent(rights(&band)[0]),
        ]);
    }
}

fn print_cyrillic_and_western(detectors: &Detectors) {
    let columns = ["Samples", "Target", "u8x", "chardetng", "with domain", "uchardet"];
    print_title("Detection of short Cyrillic and Western text", "Text, characters", &columns);
    for row in accuracy_rows::rows() {
        let [ours, first, second] = rights(&outcomes(detectors, &row.samples));
        let hinted = row.accuracy(|bytes| chardetng(bytes, Some(row.domain)));
        let cells = [
            row.name.clone(),
            row.samples.len().to_string(),
            row.target.map_or(String::new(), |target| format!("{target}%")),
            marked(percent(ours), row.target.is_some_and(|target| ours < target)),
        ];
        print_row(cells.into_iter().chain([first, hinted, second].map(percent)));
    }
}

fn run() -> Result<(), String> {
    let detectors = Detectors::load().map_err(|error| error.to_string())?;
    let sources = [accuracy_rows::held_out, translations::lines]
        .map(|lines| Source::from(USUAL.map(|(language, _)| (language, lines(language)))));
    if let Some((language, _)) = sources[1].iter().find(|(_, lines)| lines.is_empty()) {
        return Err(format!("no translations into {language} are under /usr/share/locale"));
    }
    let by_language = print_languages(&detectors, &sources);
    print_calibration(&print_kinds(&detectors, &sources, by_language));
    print_cyrillic_and_western(&detectors);
    println!();
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(u8x_bench::trouble, |()| ExitCode::SUCCESS)
}
