//! Runs the passes over a dump, and gathers what they find.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, Write};

use super::collation::mixed_collations;
use super::decision::Decision;
use super::dump::Fault;
use super::duplicates::Duplicates;
use super::inventory::Inventory;
use super::keys::{KeyCheck, unchecked};
use super::layout::{Facts, check_foreign_keys, lay_out};
use super::passage::name_of_passages;
use super::plan::{Entry, Plan};
use super::remark::{Level, Remark};
use super::rewrite::{Orders, Tallies, rewrite};
use super::schema::Table;
use super::tally::Tally;

/// The default `max_allowed_packet` of MariaDB, and of every client.
const MAX_PACKET: u64 = 16 << 20;

pub struct Migration<D> {
    dump: D,
    collation: Option<String>,
    inventory: Inventory,
    /// By table and column.
    columns: Vec<Vec<Option<Decision>>>,
    passages: Vec<Decision>,
    /// The tables as they come out.
    pub new: Vec<Table>,
    pub tallies: Tallies,
    /// Complete once the dump has been written.
    pub remarks: Vec<Remark>,
}

impl<D: Read + Seek> Migration<D> {
    /// Reads the dump once, and decides what to do with it.
    pub fn prepare(mut dump: D, plan: &Plan, collation: Option<&str>) -> Result<Self, Fault> {
        dump.rewind().map_err(Fault::Input)?;
        let inventory = Inventory::take(&mut dump)?;
        let tables = &inventory.catalog.tables;
        let columns = tables.iter().zip(&inventory.evidence).map(|(table, evidence)| {
            let decide = |(column, evidence)| Decision::for_column(table, column, evidence, plan);
            evidence.iter().enumerate().map(decide).collect()
        });
        let passages = inventory.passages.iter().map(|passages| {
            let (name, verdict) = (name_of_passages(passages.charset), inventory.judge(passages));
            let (options, line) = (plan.named(&name), passages.line);
            // Comments that are in doubt stay as the server has them.
            let verdict =
                Some(verdict).filter(|it| it.judgement.is_settled() || !passages.may_stay);
            Decision::new((name, options), line, passages.charset, verdict)
        });
        let (columns, passages): (_, Vec<_>) = (columns.collect(), passages.collect());
        let tallies = Tallies::new(tables, passages.len());
        let (collation, new, remarks) = (collation.map(String::from), Vec::new(), Vec::new());
        let mut migration =
            Self { dump, collation, inventory, columns, passages, new, tallies, remarks };
        migration.new = migration.review();
        Ok(migration)
    }

    /// Writes the new dump to what `open` gives, which is returned unless there is a problem.
    ///
    /// A definition comes before its rows. If they prove too long for it, all is written again.
    pub fn write<W: Write>(
        &mut self,
        mut open: impl FnMut() -> io::Result<W>,
    ) -> Result<Option<W>, Fault> {
        loop {
            let mut out =
                (!self.has(Level::Problem)).then(&mut open).transpose().map_err(Fault::Output)?;
            let mut check = KeyCheck::Hashing(Duplicates::default());
            self.tallies = match &mut out {
                Some(out) => self.pass(&mut check, out),
                None => self.pass(&mut check, &mut io::sink()),
            }?;
            let new = self.review();
            if new != self.new || out.is_none() && !self.has(Level::Problem) {
                self.new = new;
                continue;
            }
            let collisions = check.finish().map_err(Fault::Output)?;
            if !collisions.is_empty() {
                let mut check = KeyCheck::Fetching(collisions);
                self.pass(&mut check, &mut io::sink())?;
                self.remarks.extend(
                    check.finish().map_err(Fault::Output)?.remarks(&self.new, &self.columns),
                );
            }
            self.complete_remedies();
            return Ok(out.filter(|_| !self.has(Level::Problem)));
        }
    }

    fn pass(&mut self, check: &mut KeyCheck, out: &mut dyn Write) -> Result<Tallies, Fault> {
        let orders = Orders {
            old: &self.inventory.catalog.tables,
            new: &self.new,
            columns: &self.columns,
            passages: &self.passages,
            collation: self.collation.as_deref(),
            lacks_charset: self.inventory.lacks_charset,
        };
        self.dump.rewind().map_err(Fault::Input)?;
        rewrite(&mut self.dump, orders, check, out)
    }
}

impl<D> Migration<D> {
    pub fn old(&self) -> &[Table] {
        &self.inventory.catalog.tables
    }

    pub fn has(&self, level: Level) -> bool {
        self.remarks.iter().any(|remark| remark.level == level)
    }

    /// The string columns of a table, by their numbers.
    pub fn columns_of(&self, table: usize) -> impl Iterator<Item = (usize, &Decision, &Tally)> {
        let all = self.columns[table].iter().zip(&self.tallies.columns[table]).enumerate();
        all.filter_map(|(column, (decision, tally))| Some((column, decision.as_ref()?, tally)))
    }

    pub fn passages(&self) -> impl Iterator<Item = (&Decision, &Tally)> {
        self.passages.iter().zip(&self.tallies.passages)
    }

    /// All that a plan can name.
    pub fn subjects(&self) -> impl Iterator<Item = (&Decision, &Tally)> {
        let columns = (0..self.columns.len()).flat_map(|table| self.columns_of(table));
        columns.map(|(_, decision, tally)| (decision, tally)).chain(self.passages())
    }

    /// Makes the remarks anew from all that is known so far, and returns the new tables.
    fn review(&mut self) -> Vec<Table> {
        let mut remarks = Vec::new();
        for (decision, tally) in self.subjects() {
            remarks.extend(decision.objection(&tally.examples()));
            remarks.extend(tally.remarks(decision));
        }
        let mut tables = Vec::new();
        for (number, old) in self.old().iter().enumerate() {
            let mut facts: Vec<_> = old.columns.iter().map(|_| None).collect();
            for (column, decision, tally) in self.columns_of(number) {
                let evidence = &self.inventory.evidence[number][column];
                remarks.extend(decision.loss_in_dumping(evidence));
                facts[column] = Some(Facts { decision, evidence, tally });
            }
            let new = lay_out(old, &facts, self.collation.as_deref(), &mut remarks);
            remarks.extend(unchecked(old, &new));
            tables.push(new);
        }
        check_foreign_keys(&self.inventory.catalog, &tables, &mut remarks);
        remarks.extend(mixed_collations(self.old(), &tables));
        if let (bytes @ MAX_PACKET.., line) = self.tallies.longest_insert {
            let size = format!("{}M", (bytes >> 20) + 1);
            let text =
                format!("needs max_allowed_packet={size} or more, in the server and in the client");
            remarks.push(Remark::new(Level::Warning, line, "the longest INSERT", text));
        }
        self.remarks = remarks;
        tables
    }

    /// A plan has one line for a column, so each remedy must carry all that the column needs.
    fn complete_remedies(&mut self) {
        self.remarks.sort_by_key(|remark| (remark.level, remark.line));
        let mut lines = BTreeMap::<String, Entry>::new();
        let problems = self.remarks.iter().filter(|remark| remark.level == Level::Problem);
        let wanted =
            problems.filter_map(|remark| remark.remedy.as_ref()).map(|(name, entry)| (name, entry));
        let planned = self.subjects().map(|(decision, _)| (&decision.name, &decision.options));
        for (name, entry) in wanted.chain(planned.filter(|(_, entry)| **entry != Entry::default()))
        {
            let line = lines.entry(name.clone()).or_default();
            *line = std::mem::take(line).or(entry);
        }
        for (name, entry) in self.remarks.iter_mut().filter_map(|remark| remark.remedy.as_mut()) {
            *entry = lines.get(name).cloned().unwrap_or_default().or(entry);
        }
    }
}
