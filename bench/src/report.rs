//! The speed tables, in Markdown.

use std::collections::BTreeMap;
use std::fs;

use crate::contender::Backend;
use crate::library::Library;
use crate::markdown::{figure, marked, print_heading, print_row};
use crate::peers;
use crate::race::{Comparison, Race, Timing};
use crate::rows::Group;

pub fn print_setting(library: &Library, left_out: &[Backend]) {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = cpuinfo.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let processor = field("model name").unwrap_or(std::env::consts::ARCH);
    let model = field("cpu family")
        .zip(field("model"))
        .map(|(family, model)| format!(" (family {family}, model {model})"))
        .unwrap_or_default();
    println!("u8x {} on one core of {processor}{model}.", library.version());
    println!("Peers: {}", peers::versions());
    if !left_out.is_empty() {
        let titles: Vec<&str> = left_out.iter().map(|backend| backend.title()).collect();
        println!("Not measured, as this processor lacks it: {}.", titles.join(", "));
    }
    println!();
}

/// A line for each race: ours, the fastest peer and the ratio, on each backend.
/// With `every_peer`, the slower peers are shown too.
pub fn print_table(races: &[Race], every_peer: bool) {
    let Some(first) = races.first() else { return };
    let group = first.input.group;
    match group {
        Group::Short => println!(
            "## {}\n\nNanoseconds a call, over {} different strings.\n",
            first.input.description, first.calls
        ),
        Group::Bulk => println!(
            "## {}\n\nGB/s of input. CP1251 and detection use the Russian part.\n",
            first.input.description
        ),
        Group::Language => println!("## Each language alone\n\nGB/s of input.\n"),
    }
    let columns = first.comparisons.iter().flat_map(|comparison| {
        let peer = if comparison.backend == Backend::Scalar { "Peer" } else { "Fastest peer" };
        [comparison.backend.title(), peer, "Ratio (target)"].map(String::from)
    });
    print_heading(&["Operation"], columns);
    for race in races {
        let title = match group {
            Group::Language => format!("{}, {}", race.row.title, race.input.key),
            _ => race.row.title.into(),
        };
        let cells = race.comparisons.iter().flat_map(|comparison| {
            let peers = comparison.peers.iter().take(if every_peer { usize::MAX } else { 1 });
            let peers: Vec<String> =
                peers.map(|peer| format!("{} {}", peer.name, speed(race, peer))).collect();
            let target = comparison.target.map(|target| format!(" ({target})")).unwrap_or_default();
            [speed(race, &comparison.ours), peers.join(", "), ratio(comparison, "x") + &target]
        });
        print_row(std::iter::once(title).chain(cells));
    }
    println!();
}

pub fn print_copying_speed(bytes: usize, speed: f64) {
    println!("`memcpy` copies these {:.1} MB at {} GB/s.\n", bytes as f64 / 1e6, figure(speed));
}

/// A table of ratios for each backend, a language to a line.
pub fn print_language_grids(races: &[Race]) {
    let Some(first) = races.first() else { return };
    let mut keys: Vec<&str> = Vec::new();
    for race in races {
        if !keys.contains(&race.row.key) {
            keys.push(race.row.key);
        }
    }
    for (column, comparison) in first.comparisons.iter().enumerate() {
        let peer = match comparison.peers.first() {
            Some(peer) if comparison.backend == Backend::Scalar => peer.name,
            _ => "the fastest peer",
        };
        println!(
            "## Each language alone, {}\n\nOur speed over that of {peer}.\n",
            comparison.backend.title()
        );
        print_heading(&["Text"], keys.iter().map(|key| key.to_string()));
        for language in races.chunk_by(|a, b| a.input.key == b.input.key) {
            let cells = keys.iter().map(|&key| {
                let race = language.iter().find(|race| race.row.key == key);
                race.map(|race| ratio(&race.comparisons[column], "")).unwrap_or_default()
            });
            print_row(std::iter::once(language[0].input.key.clone()).chain(cells));
        }
        println!();
    }
}

/// Lists the peers whose results differ from ours, and any faults.
pub fn print_agreement(races: &[Race]) {
    let mut findings: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for race in races {
        let dissent = race
            .dissenters
            .iter()
            .map(|peer| format!("{peer} differs, while a second implementation agrees with u8x"));
        for finding in dissent.chain(race.fault.iter().map(|fault| format!("**{fault}**"))) {
            findings
                .entry(format!("{}: {finding}", race.row.title))
                .or_default()
                .push(&race.input.key);
        }
    }
    println!("## Agreement\n");
    let rest = if findings.is_empty() { "." } else { ", except:\n" };
    println!("All that was timed gave the same results{rest}");
    for (finding, inputs) in findings {
        println!("- {finding} ({})", inputs.join(", "));
    }
    println!();
}

/// A line for each row and backend that misses a target, naming the inputs.
pub fn misses(races: &[Race]) -> Vec<String> {
    let mut misses: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for race in races {
        for comparison in race.comparisons.iter().filter(|comparison| comparison.is_miss()) {
            let (ratio, target) =
                (comparison.ratio().unwrap_or(0.0), comparison.target.unwrap_or(0.0));
            misses
                .entry(format!("{}, {}", race.row.title, comparison.backend.title()))
                .or_default()
                .push(format!("{} {}x ({target})", race.input.key, figure(ratio)));
        }
    }
    misses.into_iter().map(|(row, inputs)| format!("{row}: {}", inputs.join(", "))).collect()
}

fn speed(race: &Race, timing: &Timing) -> String {
    figure(match race.input.group {
        Group::Short => timing.seconds * 1e9 / race.calls as f64,
        _ => race.bytes as f64 / timing.seconds / 1e9,
    })
}

fn ratio(comparison: &Comparison, suffix: &str) -> String {
    comparison
        .ratio()
        .map(|ratio| marked(figure(ratio) + suffix, comparison.is_miss()))
        .unwrap_or_default()
}
