//! Decides which words of a piece one mistake has damaged, and how much undoing it there gains.
//!
//! Each word has a cost as it stands and a cost undone, by the detector's model of text. Damage
//! comes in stretches, so going from good words to damaged ones or back has a price, and the
//! cheapest way through the piece wins (Viterbi's algorithm). A word that could be either follows
//! its neighbours, while "Zürich" stays good next to any amount of damage.

use super::evidence::{Gain, PROSE, Trial, bits, is_legacy_nonsense};
use super::piece::{CAPACITY, Cell, Cells, chars_of};
use super::step::{Family, Step};
use super::traits::{Charsets, Shape, only};
use super::undoing::Undoing;
use crate::charset::Charset;
use crate::detect::prose::Scorer;
use crate::detect::scorer_for;

/// For going from good words to damaged ones, or back. Misread UTF-8 is often pasted into good
/// text, but a legacy charset is misread a whole field at a time.
const BORDER_OF_UTF8: Gain = bits(7);
const BORDER_IN_FIELD: Gain = bits(12);
/// The same where a field ends, or where a word cannot be misread UTF-8.
const LIKELY_BORDER: Gain = bits(2);
const FIELD_SEPARATORS: &[u8] = b"\t;|\"<>=";

/// Against misread UTF-8, for each character in a word that is damaged in another way.
const OTHER_DAMAGE: Gain = bits(8);

/// What a few words may cost beyond prose.
const SLACK: Gain = bits(6);

/// What a character costs in a language that the model does not know, such as Occitan. Its "è" is
/// no misread "č", unless the words around it read better than that as Czech.
const UNKNOWN_LANGUAGE: Gain = bits(5);
/// The most that one word, such as a name or an address, counts against that.
const STRANGE_WORD: Gain = bits(6);
/// For a word with a sign in place of a letter, which no language has.
const SIGN_IN_WORD: Gain = bits(16);

/// Against a Latin step, for each word that the model is apt to mistake.
const LIKELY_WESTERN: Gain = bits(4);

/// Stands for a cost that no way through the piece pays.
const NEVER: Gain = Gain::MAX / 4;

/// The model, blind to U+FFFD: a lost character says nothing of either reading.
struct Reader(Scorer);

impl Reader {
    fn new(written_in: Charset) -> Self {
        Self(scorer_for(written_in))
    }

    #[inline]
    fn push(&mut self, c: char) {
        match c {
            char::REPLACEMENT_CHARACTER => {}
            // Uzbek and Hawaiian spell with these.
            'ʻ' | 'ʼ' => self.0.push('’'),
            _ => self.0.push(c),
        }
    }

    fn cost(&self) -> Gain {
        self.0.cost() as Gain
    }

    fn finish(&mut self) -> Gain {
        self.0.finish();
        self.cost()
    }
}

/// What each start of a piece costs as it stands. Only the ends of words are exact.
pub(super) struct Baseline([Gain; CAPACITY + 1]);

impl Baseline {
    pub const fn new() -> Self {
        Self([0; CAPACITY + 1])
    }

    pub fn measure(&mut self, cells: &[Cell]) {
        let mut reader = Reader::new(Charset::Utf8);
        for (cost, cell) in self.0[1..].iter_mut().zip(cells) {
            reader.push(cell.c);
            *cost = reader.cost();
        }
        self.0[cells.len()] = reader.finish();
    }
}

/// One way through the words so far.
#[derive(Clone, Copy, Default)]
struct Way {
    gain: Gain,
    /// What the model alone says that the mended words gain.
    fit: Gain,
    /// A bit for each word that the step changes: whether it is mended.
    mended: [u64; CAPACITY / 2 / 64],
    /// What the mended words cost beyond prose of their length.
    awkwardness: Gain,
    /// Whether a character beyond ASCII is left that the step does not explain.
    is_partial: bool,
}

impl Way {
    fn best_of(self, other: Self, border: Gain) -> Self {
        if self.gain >= other.gain - border {
            self
        } else {
            Self { gain: other.gain - border, ..other }
        }
    }
}

/// The best way that ends in a good word, and the best that ends in a damaged one.
struct Ways {
    family: Family,
    good: Way,
    damaged: Way,
    /// What a border before the next word costs.
    border: Gain,
    changed_words: usize,
    /// What speaks against the step, whichever way is taken.
    doubt: Gain,
    /// How much better all the words read undone than an unknown language would.
    fluency: Gain,
    /// How much better the ASCII words read among the undone ones.
    agreement: Gain,
}

impl Ways {
    fn new(family: Family) -> Self {
        let way = Way::default();
        Self {
            family,
            good: way,
            damaged: way,
            border: 0,
            changed_words: 0,
            doubt: 0,
            fluency: 0,
            agreement: 0,
        }
    }

    fn pass(&mut self, trial: &Trial, undoing: &Undoing) {
        let is_utf8 = self.family.is_utf8();
        if trial.word.is_changed() {
            self.pass_changed(trial, undoing);
            self.border = if is_utf8 { BORDER_OF_UTF8 } else { BORDER_IN_FIELD };
        } else if trial.word.strays > 0 {
            self.border = if is_utf8 { LIKELY_BORDER } else { self.border.min(BORDER_OF_UTF8) };
            self.good = Way { is_partial: true, ..self.good.best_of(self.damaged, self.border) };
            self.damaged.gain = -NEVER;
        } else if !is_utf8 {
            // The other words may be of the language that the mended ones point to.
            self.damaged.gain += trial.cost_as_is - trial.cost_undone;
        } else {
            self.agreement += trial.cost_as_is - trial.cost_undone;
        }
        let ends_field = |c: char| c.is_ascii() && FIELD_SEPARATORS.contains(&(c as u8));
        if !is_utf8 && chars_of(trial.as_is).any(ends_field) {
            self.border = self.border.min(LIKELY_BORDER);
        }
        let unexplained = trial.word.glued + trial.word.short;
        let readers = match undoing {
            Undoing::Utf8(misreading) if misreading.is_western() => only(Charset::Cp1252),
            _ => Charsets::MAX,
        };
        if is_utf8 && trial.word.glued > 0 && is_legacy_nonsense(trial.as_is, readers) {
            self.doubt += OTHER_DAMAGE * unexplained as Gain;
        }
        if self.family == Family::Latin {
            let unknown = UNKNOWN_LANGUAGE * trial.undone.len() as Gain;
            self.fluency += (unknown - trial.cost_undone).max(-STRANGE_WORD);
            let is_sign = |c: char| !c.is_ascii() && !Shape::of(c).is_letter();
            if trial.word.is_changed() && chars_of(trial.as_is).any(is_sign) {
                self.fluency += SIGN_IN_WORD;
            }
            if trial.word.is_changed() && trial.is_likely_western() {
                self.doubt += LIKELY_WESTERN;
            }
            // A letter that the mistake would not have spared shows that it was not made.
            if trial.word.glued > 0 {
                self.doubt = NEVER;
            }
        }
    }

    fn pass_changed(&mut self, trial: &Trial, undoing: &Undoing) {
        let Self { good, damaged, border, changed_words, .. } = self;
        (*good, *damaged) = (good.best_of(*damaged, *border), damaged.best_of(*good, *border));
        good.is_partial = true;
        damaged.is_partial |= trial.word.strays > 0;
        damaged.gain += trial.gain(undoing);
        damaged.fit += trial.cost_as_is - trial.cost_undone;
        damaged.awkwardness += trial.cost_undone - PROSE * trial.undone.len() as Gain;
        damaged.mended[*changed_words / 64] |= 1 << (*changed_words % 64);
        *changed_words += 1;
    }

    fn best(&self) -> Way {
        let way = self.good.best_of(self.damaged, 0);
        let gain = match self.family {
            Family::Latin => way.gain.min(self.fluency) - self.doubt,
            // Any bytes can be read in another alphabet, and one nonsense may well beat another.
            Family::Alphabet => way.gain - 3 * (way.awkwardness - SLACK).max(0),
            _ => way.gain - self.doubt,
        };
        Way { gain, ..way }
    }
}

pub(super) struct Verdict {
    pub step: Step,
    way: Way,
    agreement: Gain,
}

impl Verdict {
    /// Reads the piece with `step` undone. `scratch` is overwritten.
    pub fn on(step: Step, cells: &[Cell], baseline: &Baseline, scratch: &mut Cells) -> Self {
        let (undoing, mut reader) = (Undoing::new(step, cells), Reader::new(step.charsets().0));
        let mut ways = Ways::new(step.family());
        let (mut start, mut cost_before) = (0, 0);
        scratch.truncate(0);
        while start < cells.len() {
            let len_before = scratch.len();
            let word = undoing.word(cells, start, scratch);
            let undone = &scratch[len_before..];
            chars_of(undone).for_each(|c| reader.push(c));
            let cost_after = if word.end == cells.len() { reader.finish() } else { reader.cost() };
            let trial = Trial {
                word,
                is_last: word.end == cells.len(),
                before: &cells[..start],
                as_is: &cells[start..word.end],
                undone,
                cost_as_is: baseline.0[word.end] - baseline.0[start],
                cost_undone: cost_after - cost_before,
            };
            ways.pass(&trial, &undoing);
            (start, cost_before) = (word.end, cost_after);
        }
        Self { step, way: ways.best(), agreement: ways.agreement }
    }

    /// What the mended words gain, before the price of the step.
    pub fn gain(&self) -> Gain {
        self.way.gain
    }

    /// How well the step explains the piece, to choose among those that are proved. That a list
    /// of letters might be meant speaks against each change, but not for a rival.
    pub fn merit(&self) -> Gain {
        if self.step.family().is_utf8() {
            self.way.gain + self.agreement
        } else {
            self.way.gain.midpoint(self.way.fit)
        }
    }

    /// Whether the step explains every character beyond ASCII.
    pub fn is_complete(&self) -> bool {
        !self.way.is_partial
    }

    /// Writes the piece with its damaged words mended, and returns whether it met CESU-8.
    pub fn carry_out(&self, cells: &[Cell], out: &mut Cells) -> bool {
        let undoing = Undoing::new(self.step, cells);
        let (mut start, mut changed_words, mut met_cesu8) = (0, 0, false);
        out.truncate(0);
        while start < cells.len() {
            let len_before = out.len();
            let word = undoing.word(cells, start, out);
            if word.is_changed() {
                if self.way.mended[changed_words / 64] >> (changed_words % 64) & 1 == 0 {
                    out.truncate(len_before);
                    out.extend(&cells[start..word.end]);
                } else {
                    met_cesu8 |= word.met_cesu8;
                }
                changed_words += 1;
            }
            start = word.end;
        }
        met_cesu8
    }
}
