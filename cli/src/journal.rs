//! What a job has to say of one source.

use std::path::Path;

use u8x::charset::Charset;

use crate::finding::{Failure, Finding};
use crate::report::Report;

pub struct Journal<'a> {
    pub path: &'a Path,
    pub report: &'a mut Report,
    /// Whether doubts are accepted.
    force: bool,
    /// The charsets that were read, or the mistakes that were undone.
    pub details: Vec<&'static str>,
    /// The first line of each stretch that was read in one charset.
    readings: Vec<(u64, Charset)>,
    /// Whether a doubt was reported, and not accepted.
    pub has_doubts: bool,
}

impl<'a> Journal<'a> {
    pub fn new(path: &'a Path, force: bool, report: &'a mut Report) -> Self {
        Self { path, report, force, details: Vec::new(), readings: Vec::new(), has_doubts: false }
    }

    pub fn add_detail(&mut self, detail: &'static str) {
        if !self.details.contains(&detail) {
            self.details.push(detail);
        }
    }

    /// Notes that the source is read as `charset` from `line` on.
    pub fn add_reading(&mut self, line: u64, charset: Charset) {
        if self.readings.last().is_none_or(|&(_, last)| last != charset) {
            self.readings.push((line, charset));
            self.add_detail(charset.iconv_name());
        }
    }

    pub fn reading_of(&self, line: u64) -> Charset {
        let later = self.readings.partition_point(|&(first, _)| first <= line);
        self.readings[..later].last().map_or(Charset::Utf8, |&(_, charset)| charset)
    }

    /// Reports what may come out wrong. Without `--force`, no file is replaced after it.
    pub fn doubt(&mut self, finding: &Finding) -> Result<(), Failure> {
        if self.force {
            return self.remark(finding);
        }
        self.has_doubts = true;
        self.report.finding(self.path, finding)
    }

    pub fn remark(&mut self, finding: &Finding) -> Result<(), Failure> {
        self.report.remark(self.path, finding)
    }
}
