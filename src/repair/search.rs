//! Finds the mistake that explains a piece best and undoes it, again and again until none is left.

use super::candidates;
use super::evidence::{Gain, bits};
use super::gate;
use super::judge::{Baseline, Verdict};
use super::piece::{CAPACITY, Cell, Cells, Piece, chars_of};
use super::screen::Screen;
use super::sequence::in_cp1252;
use super::shortcut;
use super::step::{Family, Step, Steps, is_among};
use super::step_set::StepSet;
use crate::charset::Charset;
use crate::{Writer, utf8};

/// The price of a step that a neighbouring piece has already proved.
const PROVED_NEARBY: Gain = bits(3);

/// Against Windows-1252, beside other steps, where it takes Latin-1 as well to explain a piece.
const TWO_READERS: Gain = bits(10);

/// The most layers, or different mistakes side by side, that are undone in a piece.
const MOST_ROUNDS: usize = 12;

/// How many times its own length may be read in the trials of a piece.
const MOST_READINGS: usize = 10;

/// So many characters more may be read, from what earlier pieces have not used. A text starts with
/// that much, so a short one is searched to the end.
const RESERVE: usize = 8192;

/// The memory that a search takes.
pub(super) struct Workshop {
    /// The piece as it stands, and room for what a step makes of it.
    buffers: [Cells; 2],
    is_second_current: bool,
    baseline: Baseline,
    reserve: usize,
}

pub(super) struct Outcome {
    /// What was undone, the latest mistake first.
    pub layers: Steps,
    /// Some step gains enough if a neighbour has proved it.
    pub has_hope: bool,
    /// How many bytes of the piece the result stands for. Of a cut one, the last are left out.
    pub len: usize,
}

impl Workshop {
    pub const fn new() -> Self {
        let buffers = [Cells::new(), Cells::new()];
        Self { buffers, is_second_current: false, baseline: Baseline::new(), reserve: RESERVE }
    }

    /// The piece as the last search has left it.
    pub fn result(&self) -> &[Cell] {
        &self.buffers[usize::from(self.is_second_current)]
    }

    /// Mends `piece`. A neighbour has proved the steps `nearby`.
    pub fn mend(&mut self, piece: &Piece, nearby: &[Step]) -> Outcome {
        let [cells, scratch] = &mut self.buffers;
        cells.truncate(0);
        for (at, unit) in utf8::units(piece.text) {
            cells.push(Cell { c: unit.or_replacement(), source: at as u16 });
        }
        let mut search = Search {
            budget: self.reserve + MOST_READINGS * cells.len(),
            is_cut: piece.is_cut,
            cells,
            scratch,
            baseline: &mut self.baseline,
            nearby,
            outcome: Outcome { layers: Steps::default(), has_hope: false, len: piece.text.len() },
            met_cesu8: false,
        };
        self.is_second_current = false;
        for _ in 0..MOST_ROUNDS {
            let Some((step, is_last)) = search.undo_one() else { break };
            let is_latin1 =
                step.in_latin1() != step && !chars_of(search.cells).any(is_only_in_cp1252);
            search.outcome.layers.push(if is_latin1 { step.in_latin1() } else { step });
            core::mem::swap(&mut search.cells, &mut search.scratch);
            self.is_second_current ^= true;
            if is_last || search.outcome.layers.len() >= nearby.len() && is_plain(search.cells) {
                break;
            }
        }
        self.reserve = search.budget.min(RESERVE);
        if search.met_cesu8 {
            search.outcome.layers.push(Step::Cesu8);
        }
        search.outcome
    }
}

struct Search<'a> {
    cells: &'a mut Cells,
    scratch: &'a mut Cells,
    baseline: &'a mut Baseline,
    nearby: &'a [Step],
    is_cut: bool,
    /// How many more characters may be read in trials.
    budget: usize,
    outcome: Outcome,
    met_cesu8: bool,
}

/// The trials of one round.
#[derive(Default)]
struct Round {
    is_measured: bool,
    /// The best proved verdict, and its merit less its price.
    best: Option<(Verdict, Gain)>,
}

impl Search<'_> {
    /// Writes the piece to `scratch` with one more step undone. Returns the step, and whether
    /// nothing can be left to undo.
    fn undo_one(&mut self) -> Option<(Step, bool)> {
        let standing = self.nearby.get(self.outcome.layers.len()).map(|step| step.in_cp1252());
        let (wholly, len) = candidates::wholly_utf8(self.cells, self.is_cut);
        if let Some(first_left_out) = self.cells.get(len) {
            self.outcome.len = first_left_out.source.into();
            self.cells.truncate(len);
        }
        if let Some(step) = standing.filter(|&step| wholly.contains(step)).or(wholly.first())
            && candidates::rivals(step, serious_rivals(standing, step, wholly), self.cells)
                .is_empty()
            && shortcut::undo_utf8(step, standing == Some(step), self.cells, self.scratch)
        {
            return Some((step, false));
        }
        if let Some(step) = standing.filter(|step| step.family() == Family::Alphabet)
            && shortcut::undo_alphabet(step, self.cells, self.scratch)
        {
            return Some((step, true));
        }
        let mut round = Round::default();
        if !self.try_utf8(wholly, &mut round) {
            let screen = Screen::of(chars_of(self.cells));
            let [legacy, utf8] = candidates::others(self.cells, &screen, self.nearby, self.scratch);
            for step in legacy {
                self.try_step(step, &mut round);
            }
            self.try_utf8(utf8.without(wholly), &mut round);
        }
        let (verdict, _) = round.best?;
        self.met_cesu8 |= verdict.carry_out(self.cells, self.scratch);
        Some((verdict.step, verdict.is_complete() && verdict.step.family() == Family::Alphabet))
    }

    /// Returns whether one of `steps` explains the whole piece. Those that would make the same of
    /// it are not tried after that.
    fn try_utf8(&mut self, mut steps: StepSet, round: &mut Round) -> bool {
        let mut is_explained = false;
        while let Some(step) = steps.next() {
            if self.try_step(step, round) {
                (steps, is_explained) = (candidates::rivals(step, steps, self.cells), true);
            }
        }
        is_explained
    }

    /// Returns whether `step` is proved, is the best so far, and explains the whole piece.
    fn try_step(&mut self, step: Step, round: &mut Round) -> bool {
        let Some(left) = self.budget.checked_sub(self.cells.len()) else { return false };
        self.budget = left;
        if !core::mem::replace(&mut round.is_measured, true) {
            self.baseline.measure(self.cells);
        }
        let verdict = Verdict::on(step, self.cells, self.baseline, self.scratch);
        let price = match step.price() as Gain {
            price if is_among(self.nearby, step) => price.min(PROVED_NEARBY),
            // Whoever made a mistake once is apt to make it again.
            price if is_among(&self.outcome.layers, step) => price / 2,
            price => price,
        };
        self.outcome.has_hope |= verdict.gain() > PROVED_NEARBY;
        let (mut merit, is_complete) = (verdict.merit() - price, verdict.is_complete());
        if step == Step::Utf8AsCp1252 && mixes_latin1_and_cp1252(self.cells) {
            merit -= TWO_READERS;
        }
        let is_best =
            verdict.gain() > price && round.best.as_ref().is_none_or(|best| merit > best.1);
        if is_best {
            round.best = Some((verdict, merit));
        }
        is_best && is_complete
    }
}

/// Once a neighbour has proved Windows-1252, only its near twin may explain a piece better.
fn serious_rivals(standing: Option<Step>, step: Step, all: StepSet) -> StepSet {
    let is_settled = standing == Some(step) && step == Step::Utf8AsCp1252;
    all.those(|rival| !is_settled || rival == Step::Utf8AsIso8859_15)
}

fn is_plain(cells: &[Cell]) -> bool {
    let mut room = [0; CAPACITY];
    let mut text = Writer::new(&mut room);
    chars_of(cells).for_each(|c| text.push_char(c));
    text.is_complete() && gate::is_plain(text.written())
}

fn mixes_latin1_and_cp1252(cells: &[Cell]) -> bool {
    chars_of(cells).any(|c| in_cp1252(c) != c) && chars_of(cells).any(is_only_in_cp1252)
}

fn is_only_in_cp1252(c: char) -> bool {
    c > '\u{FF}' && Charset::Cp1252.encode_char(c).is_some()
}
