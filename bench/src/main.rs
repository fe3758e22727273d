//! Measures a built `libu8x.so` against its peers in one process, and prints Markdown.
//! `bench/run` builds and starts it.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use u8x_bench::contender::Backend;
use u8x_bench::inputs::{self, Input};
use u8x_bench::library::{Library, Missing};
use u8x_bench::options::Options;
use u8x_bench::race::{self, Race, Team};
use u8x_bench::rows::{Group, ROWS, Row};
use u8x_bench::{chart, linearity, report};

/// With more lines than this, the languages are shown as grids of ratios.
const LONGEST_LANGUAGE_TABLE: usize = 100;

fn main() -> ExitCode {
    run().unwrap_or_else(u8x_bench::trouble)
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let options = Options::parse()?;
    let data = std::env::var_os("U8X_TEST_DATA").map_or("../shared/data".into(), PathBuf::from);
    let inputs = inputs::all(&data)?;
    options.check_inputs(&inputs)?;
    let library = Library::open(&options.library)?;
    let baseline = options.baseline.as_deref().map(Library::open).transpose()?;

    let (backends, left_out): (Vec<Backend>, Vec<Backend>) = Backend::ALL
        .into_iter()
        .filter(|backend| options.backends.is_empty() || options.backends.contains(backend))
        .partition(|&backend| library.supports(backend));
    let &best_backend =
        backends.first().ok_or("the library runs none of those backends on this processor")?;
    report::print_setting(&library, &left_out);

    let teams = teams(&library, baseline.as_ref(), &backends, &options);
    let races = print_speeds(&inputs, &teams, &options)?;
    let mut misses = report::misses(&races);
    if options.wants_linearity() {
        let sentences =
            inputs.iter().find(|input| input.key == "sentences").ok_or("no sentences")?;
        let (text, is_wanted) = (sentences.read(true)?, |key: &str| options.wants_row(key));
        misses.extend(linearity::print(&library, best_backend, &text, is_wanted, options.time)?);
    }
    if !options.alone {
        if !races.is_empty() {
            report::print_agreement(&races);
        }
        println!("## Missed targets\n");
        misses.iter().for_each(|miss| println!("- {miss}"));
        println!("{}", if misses.is_empty() { "None among these.\n" } else { "" });
    }
    let is_sound = races.iter().all(|race| race.fault.is_none());
    if !is_sound {
        eprintln!("bench: results disagree, so some figures mean nothing");
    }
    if let Some(path) = &options.chart {
        let mixed: Vec<Race> = races.into_iter().filter(|race| race.input.key == "mixed").collect();
        let chart = chart::draw(&mixed).ok_or("the chart needs the mixed corpus and the peers")?;
        std::fs::write(path, chart)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The wanted rows that the library has the functions for. It says which it has not.
fn teams(
    library: &Library,
    baseline: Option<&Library>,
    backends: &[Backend],
    options: &Options,
) -> Vec<(&'static Row, Team)> {
    let mut teams = Vec::new();
    let mut skipped = Vec::new();
    for row in ROWS.iter().filter(|row| options.wants_row(row.key)) {
        match Team::new(library, baseline, row, backends) {
            Ok(team) => teams.push((row, team)),
            Err(Missing(symbol)) => skipped.push(format!("{} (`{symbol}`)", row.key)),
        }
    }
    if !skipped.is_empty() {
        println!("Skipped, as the library lacks the function: {}.\n", skipped.join(", "));
    }
    teams
}

/// Runs the races, and prints each table as soon as it is complete.
fn print_speeds<'a>(
    inputs: &'a [Input],
    teams: &[(&'static Row, Team)],
    options: &Options,
) -> Result<Vec<Race<'a>>, String> {
    let mut all = Vec::new();
    for table in inputs.chunk_by(|a, b| a.group == Group::Language && b.group == Group::Language) {
        let mut races = Vec::new();
        for input in table.iter().filter(|input| options.wants_input(input)) {
            for (row, team) in teams {
                races.extend(race::run(row, input, team, options)?);
            }
        }
        if races.len() > LONGEST_LANGUAGE_TABLE && !options.every_peer && !options.alone {
            report::print_language_grids(&races);
        } else {
            report::print_table(&races, options.every_peer);
        }
        if table[0].group == Group::Bulk && !races.is_empty() && !options.alone {
            let text = table[0].read(false)?;
            report::print_copying_speed(text.len(), race::copying_speed(&text));
        }
        all.extend(races);
    }
    Ok(all)
}
