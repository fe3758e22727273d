//! Tells what was found in a dump: for people, in JSON, and as the draft of a plan.

use std::collections::HashMap;
use std::path::Path;

use serde_json::json;
use u8x::column::{Judgement, ServerCharset};

use super::decision::Decision;
use super::migration::Migration;
use super::plan::Entry;
use super::remark::{Level, Remark, counted};
use super::schema::Column;
use super::tally::Tally;
use crate::finding::{Failure, name};
use crate::report::Report;
use crate::terminal::visible;

/// A line for each column of strings, with its counts and samples below it.
pub fn columns<D>(
    migration: &Migration<D>,
    path: &Path,
    report: &mut Report,
) -> Result<(), Failure> {
    for (number, (old, new)) in migration.old().iter().zip(&migration.new).enumerate() {
        let rows = counted(migration.tallies.rows[number], "row");
        report.heading(&visible(format!("{} ({rows})", old.full_name()).as_bytes()))?;
        for (column, decision, tally) in migration.columns_of(number) {
            let types = (definition(&old.columns[column]), definition(&new.columns[column]));
            subject(decision, tally, types, path, report)?;
        }
    }
    for (decision, tally) in migration.passages() {
        report.heading("Comments and strings in definitions")?;
        subject(
            decision,
            tally,
            (decision.declared.name().into(), "utf8mb4".into()),
            path,
            report,
        )?;
    }
    Ok(())
}

fn definition(column: &Column) -> String {
    match column.charset().filter(|_| column.kind.is_text()).map(ServerCharset::name) {
        Some(charset) => format!("{} {charset}", column.kind),
        None => column.kind.to_string(),
    }
}

fn holding(decision: &Decision) -> String {
    let reading = decision.reading();
    match decision.judgement {
        _ if decision.options.holds.is_some() => format!("holds {reading}, by the plan"),
        Judgement::Ascii => "holds only ASCII".into(),
        Judgement::Declared => format!("holds {reading}, as declared"),
        Judgement::Assumed => format!("holds {reading}, as declared; too little to prove it"),
        Judgement::Other => format!("really holds {reading}"),
        Judgement::Mixed => format!("is mixed: {reading}"),
        _ => format!("is doubtful: may hold {reading}"),
    }
}

fn subject(
    decision: &Decision,
    tally: &Tally,
    (old, new): (String, String),
    path: &Path,
    report: &mut Report,
) -> Result<(), Failure> {
    let text = || format!("  {}: declared {old}, {}", decision.name, holding(decision));
    report.record(path, text, || {
        let kinds = tally.kinds.iter().map(|kind| {
            let samples: Vec<_> = kind.samples.iter().map(|it| &it[1..it.len() - 1]).collect();
            json!({ "holds": kind.reading.to_string(), "count": kind.count, "samples": samples })
        });
        json!({
            "type": "column", "name": decision.name, "line": decision.line, "declared": old,
            "becomes": new, "holds": decision.reading().to_string(),
            "judgement": decision.judgement.name(), "planned": decision.options.holds.is_some(),
            "values": kinds.collect::<Vec<_>>(), "mended": tally.mended,
        })
    })?;
    for kind in tally.kinds.iter().filter(|_| decision.judgement != Judgement::Ascii) {
        let samples = if kind.samples.is_empty() { "" } else { ": " };
        let line =
            format!("{:>10} {}{samples}{}", kind.count, kind.reading, kind.samples.join(", "));
        report.heading(&visible(line.as_bytes()))?;
    }
    if tally.mended > 0 {
        report.heading(&format!(
            "{:>10} with stale lengths in serialized data, mended",
            tally.mended
        ))?;
    }
    Ok(())
}

pub fn remarks<D>(
    migration: &Migration<D>,
    path: &Path,
    report: &mut Report,
) -> Result<(), Failure> {
    for Remark { level, line, subject, text, remedy } in &migration.remarks {
        let plan = remedy.as_ref().map(|(column, entry)| entry.line(column));
        let words = || format!("{}:{line}: {}: {subject}: {text}", name(path), level.name());
        report.record(path, words, || {
            json!({
                "type": "finding", "level": level.name(), "line": line, "subject": subject,
                "reason": text, "plan": plan,
            })
        })?;
        if let Some(plan) = &plan {
            report.heading(&format!("  for the plan:\n    {}", visible(plan.as_bytes())))?;
        }
    }
    Ok(())
}

pub fn totals<D>(migration: &Migration<D>) -> String {
    let count = |level: Level| {
        let count = migration.remarks.iter().filter(|remark| remark.level == level).count();
        counted(count as u64, level.name())
    };
    let tables = counted(migration.new.len() as u64, "table");
    let rows = counted(migration.tallies.rows.iter().sum(), "row");
    format!(
        "{tables}, {rows}: {}, {}, {}",
        count(Level::Problem),
        count(Level::Change),
        count(Level::Warning)
    )
}

const DRAFT: &str = "\
# A plan for `u8x sql convert --plan`. Check each line against the values shown above it.
# Lines that start with # are not needed, or would lose characters: remove the # to use one.
";

pub fn draft<D>(migration: &Migration<D>) -> String {
    let mut remarks = HashMap::<&str, Vec<(&Remark, &Entry)>>::new();
    for remark in &migration.remarks {
        if let Some((name, entry)) = &remark.remedy {
            remarks.entry(name).or_default().push((remark, entry));
        }
    }
    let mut drafts = Vec::<(&str, String)>::new();
    for (decision, tally) in migration.subjects() {
        let remarks = remarks.remove(decision.name.as_str()).unwrap_or_default();
        let mut notes: Vec<_> =
            remarks.iter().map(|(it, _)| format!("{}: {}", it.level.name(), it.text)).collect();
        let (entry, is_active) = match remarks.first() {
            Some((remark, entry)) if remark.level == Level::Problem => {
                ((*entry).clone(), entry.bad == decision.options.bad)
            }
            _ if decision.is_planned() => (decision.options.clone(), true),
            Some((_, entry)) => ((*entry).clone(), false),
            None if decision.judgement == Judgement::Ascii => continue,
            None => (Entry { holds: Some(decision.found), ..Entry::default() }, false),
        };
        if notes.is_empty() {
            notes.push(format!(
                "Declared {}, {}: {}",
                decision.declared.name(),
                holding(decision),
                tally.examples()
            ));
        }
        let notes: String =
            notes.iter().map(|note| format!("# {}\n", visible(note.as_bytes()))).collect();
        let line = entry.line(&decision.name);
        drafts.push((
            &decision.name,
            format!("\n{notes}{}{line}\n", if is_active { "" } else { "# " }),
        ));
    }
    // A table that is defined twice, or named without its database, must not get two lines.
    let mut seen = std::collections::HashSet::new();
    drafts.retain(|(name, _)| seen.insert(*name));
    drafts.into_iter().fold(DRAFT.into(), |all: String, (_, draft)| all + &draft)
}
