//! Works through the sources, on several threads where it can, and counts what became of them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::finding::Failure;
use crate::report::{Report, Status};
use crate::walk::{Listing, Origin, Source};

/// What became of a source.
#[derive(Clone, Copy)]
pub enum Fate {
    Changed,
    WouldChange,
    Fine,
    Skipped,
    Findings,
    Trouble,
}

/// In the order of [`Fate`].
const FATES: [&str; 6] =
    ["changed", "would change", "fine", "skipped", "with findings", "not read or not written"];

#[derive(Default)]
struct Totals {
    counts: [AtomicUsize; FATES.len()],
    /// What stops the whole run.
    fatal: Mutex<Option<Failure>>,
}

impl Totals {
    /// Reports and counts the `result` of a source, and tells whether to go on.
    fn add(&self, source: &Source, result: Result<Fate, Failure>, mut part: Report) -> bool {
        let fate = account_for(source, result, &mut part);
        let counted = match (part.status(), &fate) {
            (Status::Trouble, _) => Fate::Trouble,
            (Status::Findings, _) => Fate::Findings,
            (Status::Fine, fate) => *fate.as_ref().unwrap_or(&Fate::Skipped),
        };
        self.counts[counted as usize].fetch_add(1, Relaxed);
        let Err(failure) = fate.and(part.end_part()) else { return true };
        self.fatal.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(failure);
        false
    }

    fn finish(self, listing: &Listing, report: &mut Report) -> Result<(), Failure> {
        let counts = self.counts.map(AtomicUsize::into_inner);
        for (fate, status) in [(Fate::Findings, Status::Findings), (Fate::Trouble, Status::Trouble)]
        {
            if counts[fate as usize] > 0 {
                report.raise(status);
            }
        }
        self.fatal.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)?;
        if !listing.is_tree {
            return Ok(());
        }
        let all: usize = counts.iter().sum();
        let mut line = format!("{all} {}", if all == 1 { "file" } else { "files" });
        let fates = counts.iter().zip(FATES).filter(|(count, _)| **count > 0);
        for (index, (count, fate)) in fates.enumerate() {
            line += &format!("{} {count} {fate}", if index == 0 { ":" } else { "," });
        }
        report.totals(&line)
    }
}

/// Reports a failure that concerns `source` alone.
fn account_for(
    source: &Source,
    result: Result<Fate, Failure>,
    report: &mut Report,
) -> Result<Fate, Failure> {
    match result {
        Err(Failure::Text(finding)) => report.finding(&source.path, &finding)?,
        Err(Failure::File(error)) => report.trouble(&source.path, &error),
        Err(Failure::Skipped(why)) if source.origin == Origin::Argument => {
            report.note(&source.path, &format!("skipped: {why}"));
        }
        Err(Failure::Skipped(_)) => {}
        done_or_fatal => return done_or_fatal,
    }
    Ok(Fate::Skipped)
}

fn start(listing: &Listing, report: &mut Report) -> Totals {
    report.start_progress(|| listing.sources.iter().map(Source::size).sum());
    Totals::default()
}

/// Runs `process` on each source in turn. A failure of one is reported, and the next is taken.
pub fn in_order(
    listing: &Listing,
    report: &mut Report,
    mut process: impl FnMut(&Source, &mut Report) -> Result<Fate, Failure>,
) -> Result<(), Failure> {
    let totals = start(listing, report);
    for source in &listing.sources {
        let mut part = report.part(None);
        if !totals.add(source, process(source, &mut part), part) {
            break;
        }
    }
    totals.finish(listing, report)
}

/// The same on up to `threads` threads, with the same output.
pub fn in_parallel(
    listing: &Listing,
    threads: usize,
    report: &mut Report,
    process: impl Fn(&Source, &mut Report) -> Result<Fate, Failure> + Sync,
) -> Result<(), Failure> {
    let (sources, threads) = (&listing.sources, threads.min(listing.sources.len()));
    if threads <= 1 {
        return in_order(listing, report, process);
    }
    let (totals, next) = (start(listing, report), AtomicUsize::new(0));
    // Sources are taken in order, so the one whose turn it is never waits.
    let work = || {
        loop {
            let turn = next.fetch_add(1, Relaxed);
            let Some(source) = sources.get(turn) else { return };
            let mut part = report.part(Some(turn));
            if !totals.add(source, process(source, &mut part), part) {
                next.store(sources.len(), Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        // Where the system allows fewer threads, those do all the work.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    totals.finish(listing, report)
}
