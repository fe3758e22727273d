//! Runs one row on one input: checks that the results agree, then times everyone.

use std::time::Duration;

use crate::contender::{Answer, Backend, Call, Contender, Scratch};
use crate::inputs::Input;
use crate::job::Job;
use crate::library::{Library, Missing};
use crate::options::Options;
use crate::peers::{self, icu};
use crate::rows::{BASELINE_TARGET, Group, Operation, Row};
use crate::stopwatch::best_times;

/// The time for all calls of a job.
#[derive(Clone, Copy)]
pub struct Timing {
    pub name: &'static str,
    pub seconds: f64,
}

/// One backend against its fastest peer.
pub struct Comparison {
    pub backend: Backend,
    pub ours: Timing,
    /// Fastest first.
    pub peers: Vec<Timing>,
    pub target: Option<f64>,
}

impl Comparison {
    pub fn ratio(&self) -> Option<f64> {
        self.peers.first().map(|peer| peer.seconds / self.ours.seconds)
    }

    pub fn is_miss(&self) -> bool {
        self.ratio().zip(self.target).is_some_and(|(ratio, target)| ratio < target)
    }
}

pub struct Race<'a> {
    pub row: &'static Row,
    pub input: &'a Input,
    pub calls: usize,
    pub bytes: usize,
    pub comparisons: Vec<Comparison>,
    /// Peers whose results are not ours, though another peer's are.
    pub dissenters: Vec<&'static str>,
    /// Why our results cannot be trusted.
    pub fault: Option<String>,
}

/// Our side of `row` on each backend, then the peers that are part of the library.
pub struct Team {
    ours: Vec<Contender>,
    own_peers: Vec<Contender>,
}

impl Team {
    pub fn new(
        library: &Library,
        baseline: Option<&Library>,
        row: &Row,
        backends: &[Backend],
    ) -> Result<Self, Missing> {
        let on_each_backend = |library: &Library, operation| -> Result<Vec<Contender>, Missing> {
            backends.iter().map(|&backend| library.contender(operation, backend, false)).collect()
        };
        let ours = on_each_backend(library, row.operation)?;
        let (name, mut own_peers) = match (baseline, row.operation) {
            (Some(baseline), operation) => ("baseline", on_each_backend(baseline, operation)?),
            // No other library sanitizes, so the yardstick is the NFC that sanitizing includes.
            (None, Operation::Sanitize) => ("u8x NFC", on_each_backend(library, Operation::Nfc)?),
            (None, _) => return Ok(Self { ours, own_peers: Vec::new() }),
        };
        own_peers.iter_mut().for_each(|peer| peer.name = name);
        Ok(Self { ours, own_peers })
    }
}

/// `None` if the row does not apply to the input.
pub fn run<'a>(
    row: &'static Row,
    input: &'a Input,
    team: &Team,
    options: &Options,
) -> Result<Option<Race<'a>>, String> {
    let Some(job) = input.job(row, &team.ours[0])? else { return Ok(None) };
    let calls = job.calls();
    let mut scratch = Scratch::for_calls(&calls);
    let backends: Vec<Backend> = team.ours.iter().filter_map(|ours| ours.backend).collect();

    let has_baseline = options.baseline.is_some();
    let others = if has_baseline { Vec::new() } else { peers::contenders(row.operation, &job) };
    let has_icu = others.iter().any(|peer| peer.name == icu::NAME);
    let faces = |peer: &Contender, backend: Backend| match peer.backend {
        Some(own) => own == backend,
        None => backend != Backend::Scalar || peer.name == icu::NAME || !has_icu,
    };
    let peers: Vec<&Contender> = others
        .iter()
        .chain(&team.own_peers)
        .filter(|peer| !options.alone && backends.iter().any(|&backend| faces(peer, backend)))
        .collect();

    let referee = peers::crates::referee(row.operation).filter(|_| !options.alone);
    let witnesses: Vec<&Contender> = peers.iter().copied().chain(&referee).collect();
    let (dissenters, fault) = match check(&team.ours, &witnesses, &calls, &mut scratch) {
        Ok(dissenters) => (dissenters, None),
        Err(fault) => (Vec::new(), Some(fault)),
    };

    let entries: Vec<_> =
        team.ours.iter().chain(peers.iter().copied()).map(|entry| (entry, &calls[..])).collect();
    let usual_budget =
        Duration::from_millis(if input.group == Group::Language { 250 } else { 400 });
    let times = best_times(&entries, &mut scratch, options.time.unwrap_or(usual_budget));
    let timing = |index: usize| Timing { name: entries[index].0.name, seconds: times[index] };

    let comparisons = backends.iter().enumerate().map(|(index, &backend)| {
        let mut peers: Vec<Timing> = (backends.len()..entries.len())
            .filter(|&peer| faces(entries[peer].0, backend))
            .map(timing)
            .collect();
        peers.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let target = match has_baseline {
            true => Some(BASELINE_TARGET),
            false => {
                row.target(input.group, backend).filter(|_| backend != Backend::Scalar || has_icu)
            }
        };
        Comparison { backend, ours: timing(index), peers, target }
    });
    Ok(Some(Race {
        row,
        input,
        calls: calls.len(),
        bytes: calls.iter().map(|call| call.text.len()).sum(),
        comparisons: comparisons.collect(),
        dissenters,
        fault,
    }))
}

/// The GB/s at which `text` is copied. Text that outgrows the caches holds everyone to about this.
pub fn copying_speed(text: &str) -> f64 {
    let job = Job::of(text.as_bytes(), String::new());
    let calls = job.calls();
    let copier = Contender::new("memcpy", |call, scratch| {
        scratch.bytes[..call.text.len()].copy_from_slice(call.text);
        Answer::Bytes(call.text.len().cast_signed())
    });
    let budget = Duration::from_millis(30);
    let times = best_times(&[(&copier, &calls)], &mut Scratch::for_calls(&calls), budget);
    text.len() as f64 / times[0] / 1e9
}

/// All our backends and at least one peer must give the same results. Returns the peers that
/// do not, as those with an older Unicode version may.
fn check(
    ours: &[Contender],
    peers: &[&Contender],
    calls: &[Call],
    scratch: &mut Scratch,
) -> Result<Vec<&'static str>, String> {
    let expected = ours[0]
        .fingerprints(calls, scratch)
        .map_err(|code| format!("u8x fails with error {code}"))?;
    let mut agrees = |other: &Contender| {
        other.fingerprints(calls, scratch).is_ok_and(|results| results == expected)
    };
    if !ours[1..].iter().all(&mut agrees) {
        return Err("the backends give different results".into());
    }
    let mut dissenters: Vec<_> =
        peers.iter().filter(|peer| !agrees(peer)).map(|peer| peer.name).collect();
    if !peers.is_empty() && dissenters.len() == peers.len() {
        return Err("no peer gives the same result".into());
    }
    dissenters.dedup();
    Ok(dissenters)
}
