//! Decides how each column is read, from the verdict on it and the plan.

use u8x::charset::Charset;
use u8x::column::{Judgement, Reading, ServerCharset, Verdict};

use super::inventory::{Evidence, judged_column};
use super::plan::{Entry, Loss, Plan};
use super::remark::{Level, Remark, counted};
use super::schema::Table;
use super::stored::{is_unicode, judged_charset};

pub struct Decision {
    /// What the plan calls the column.
    pub name: String,
    pub line: u64,
    pub declared: ServerCharset,
    pub judgement: Judgement,
    /// The reading of the verdict, which the plan may overrule.
    pub found: Reading,
    pub options: Entry,
}

impl Decision {
    /// `None` for a column that holds no strings.
    pub fn for_column(
        table: &Table,
        column: usize,
        evidence: &Evidence,
        plan: &Plan,
    ) -> Option<Self> {
        let declared = judged_column(&table.columns[column])?;
        let mut decision =
            Self::new(plan.for_column(table, column), table.line, declared, evidence.verdict);
        if table.is_settled && matches!(declared.name(), "utf8mb4" | "ascii" | "binary") {
            decision = Self::new((decision.name, Entry::default()), table.line, declared, None);
            decision.judgement = Judgement::Declared;
        } else if evidence.has_text && decision.judgement == Judgement::Ascii {
            decision.judgement = Judgement::Assumed;
        }
        Some(decision)
    }

    pub fn new(
        (name, options): (String, Entry),
        line: u64,
        declared: ServerCharset,
        verdict: Option<Verdict>,
    ) -> Self {
        let as_declared =
            Reading::of(judged_charset(declared).standard().unwrap_or(Charset::Ascii));
        let (judgement, found) =
            verdict.map_or((Judgement::Ascii, as_declared), |it| (it.judgement, it.reading));
        Self { name, line, declared, judgement, found, options }
    }

    pub fn reading(&self) -> Reading {
        self.options.holds.unwrap_or(self.found)
    }

    pub fn is_planned(&self) -> bool {
        self.options != Entry::default()
    }

    pub fn remark(&self, level: Level, text: impl Into<String>) -> Remark {
        Remark::new(level, self.line, &self.name, text)
    }

    /// What stands against the reading. `examples` are values as they would come out.
    pub fn objection(&self, examples: &str) -> Option<Remark> {
        let (declared, found) = (self.declared.name(), self.found);
        let holds = Entry { holds: Some(found), ..Entry::default() };
        let Some(planned) = self.options.holds else {
            let text = match self.judgement {
                Judgement::Doubtful => {
                    format!("is doubtful: declared {declared}, it may hold {found}")
                }
                Judgement::Mixed => format!("is mixed in a way that no rule settles: {found}"),
                _ => return None,
            };
            let text = format!("{text}, which gives {examples}");
            return Some(self.remark(Level::Problem, text).settled_by(holds));
        };
        let is_proved = matches!(self.judgement, Judgement::Declared | Judgement::Other);
        if !is_proved || planned.or(found) == Some(planned) || planned.has_binary() {
            return None;
        }
        let text =
            format!("the plan says {planned}, which gives {examples}; the values prove {found}");
        // Reading UTF-8 as a legacy charset can only garble it.
        let is_all_utf8 = found.has_utf8() && !found.has_legacy();
        Some(match is_all_utf8 && !planned.has_utf8() {
            true => self.remark(Level::Problem, text).settled_by(holds),
            false => self.remark(Level::Warning, text),
        })
    }

    /// The server writes `?` for what it cannot convert, and such a dump has lost it for good.
    pub fn loss_in_dumping(&self, evidence: &Evidence) -> Option<Remark> {
        let (dumped, declared) = (evidence.converted_to?, self.declared);
        let has_holes = || {
            (0x80..=0xFF).any(|byte| {
                declared
                    .decode(&[byte], u8x::Policy::Strict, &mut u8x::Writer::new(&mut []))
                    .is_err()
            })
        };
        let (level, count) = match (is_unicode(dumped), self.reading().has_binary()) {
            (true, true) if !is_unicode(declared) && has_holes() => {
                (Level::Problem, evidence.with_question_mark)
            }
            (true, _) if dumped.max_char_len() == 3 && declared.max_char_len() == 4 => {
                (Level::Warning, evidence.with_question_mark)
            }
            (true, _) => return None,
            _ if declared.name() == "ascii" => return None,
            _ if evidence.with_question_marks > 0 => (Level::Problem, evidence.with_question_marks),
            _ => (Level::Warning, evidence.with_question_mark),
        };
        let text = format!(
            "has '?' in {}, which is what the server writes where it cannot convert from {} to {}. \
             Dump again with --default-character-set=binary",
            counted(count, "value"),
            declared.name(),
            dumped.name(),
        );
        Some(match level {
            Level::Problem if self.options.bad.is_none() => self
                .remark(level, text)
                .settled_by(Entry { bad: Some(Loss::Replace), ..Entry::default() }),
            _ => self.remark(Level::Warning, text),
        })
    }
}
