//! Chooses the charset of a source from what the user says, what the file declares and what its
//! bytes show. What is said beats a guess, unless the bytes plainly contradict it.

use u8x::charset::Charset;
use u8x::detect::{Guess, detect, plausibility, reads_alike};

use super::declared::Declared;
use crate::content::is_utf8;
use crate::excerpt::{excerpt, percent};
use crate::finding::{Finding, Place};
use crate::position::lines_of;

/// Below this plausibility, the bytes plainly contradict a charset.
const CONTRADICTED: f32 = 0.1;
/// From this one on, they bear it out.
const BORNE_OUT: f32 = 0.9;

/// What is known of a source at its first text beyond ASCII.
pub struct Evidence<'a> {
    /// That text.
    pub sample: &'a [u8],
    pub declared: &'a [Declared],
    pub candidates: &'a [Charset],
}

pub enum Choice {
    /// Named by the user or the file, and not contradicted.
    Named(Charset),
    /// Named by neither.
    Guessed(Guess),
    /// The charset to use if the user overrules the finding.
    Disputed(Charset, Finding),
}

/// `guess` for a source whose start had no NUL, and so no line end in UTF-16 or UTF-32.
pub fn for_plain_text(guess: Guess) -> Guess {
    let most = if guess.charset.is_wide() { 0.5 } else { 1.0 };
    Guess { confidence: guess.confidence.min(most), ..guess }
}

impl Evidence<'_> {
    /// For a source whose charset the user did not name.
    pub fn choose(&self) -> Choice {
        let Some(first) = self.declared.first() else { return Choice::Guessed(self.guess()) };
        if is_utf8(self.sample) {
            return self.against_utf8();
        }
        let best = self.best_declared();
        if let Some((_, charset, _)) = best.filter(|&(.., fit)| fit >= CONTRADICTED) {
            return Choice::Named(charset);
        }
        let guess = self.guess();
        if let Some((_, charset, _)) = best
            && (reads_alike(self.sample, charset, guess.charset) || self.is_table(charset, guess))
        {
            return Choice::Named(charset);
        }
        let objection = match first.charset {
            // A few damaged bytes, which are reported at their place.
            Some(Charset::Utf8) if guess.charset == Charset::Utf8 => return Choice::Guessed(guess),
            Some(_) => format!("reads as {}", self.describe(guess)),
            None => format!("that is no charset known here; it reads as {}", self.describe(guess)),
        };
        Choice::Disputed(guess.charset, first.but(&objection))
    }

    /// For a source that is valid UTF-8.
    pub fn against_utf8(&self) -> Choice {
        match self.declared.iter().find(|declared| declared.misreads_utf8()) {
            Some(declared) => Choice::Disputed(Charset::Utf8, declared.but("is UTF-8")),
            None => Choice::Named(Charset::Utf8),
        }
    }

    /// For a file that will be replaced by its reading in `from`, which the user named.
    pub fn check(&self, from: Charset) -> Choice {
        let (name, fit) = (from.iconv_name(), plausibility(self.sample, from));
        let rival = self.best_declared().filter(|&(_, declared, its_fit)| {
            fit < BORNE_OUT && its_fit >= BORNE_OUT && !reads_alike(self.sample, from, declared)
        });
        if let Some((declared, ..)) = rival {
            let objection = format!("-f says {name}, in which it reads: {}", self.excerpt(from));
            return Choice::Disputed(from, declared.but(&objection));
        }
        let guess = (fit < CONTRADICTED).then(|| detect(self.sample, &[]));
        // Lines of UTF-8 are reported one by one.
        match guess.filter(|guess| guess.charset != Charset::Utf8 && !guess.is_doubtful()) {
            Some(guess) => {
                let reason = format!("-f says {name}, but it reads as {}", self.describe(guess));
                Choice::Disputed(from, Finding::new(Place::default(), reason))
            }
            None => Choice::Named(from),
        }
    }

    /// Whether the text is single characters of `declared`, as a keyboard's layout is. That is
    /// implausible in every charset, and so contradicts none.
    fn is_table(&self, declared: Charset, guess: Guess) -> bool {
        let mut runs = self.sample.split(u8::is_ascii).filter(|run| !run.is_empty());
        let is_character =
            |run: &[u8]| matches!(run, &[byte] if declared.decode_byte(byte) >= Some('\u{A0}'));
        guess.is_doubtful() && runs.all(is_character)
    }

    fn guess(&self) -> Guess {
        for_plain_text(detect(self.sample, self.candidates))
    }

    /// The legacy declaration that fits best, the first of equals, with its charset and its fit.
    fn best_declared(&self) -> Option<(&Declared, Charset, f32)> {
        let mut best: Option<(&Declared, Charset, f32)> = None;
        let mut tried = Vec::new();
        for declared in self.declared {
            let Some(named) = declared.charset.filter(|named| !tried.contains(named)) else {
                continue;
            };
            tried.push(named);
            if named == Charset::Utf8 || named.is_wide() {
                continue;
            }
            let charset = self.as_meant(named);
            let fit = plausibility(self.sample, charset);
            if best.is_none_or(|best| best.2 < BORNE_OUT && fit > best.2) {
                best = Some((declared, charset, fit));
            }
        }
        best
    }

    /// People declare a standard and write what Windows added to it, as browsers know.
    fn as_meant(&self, declared: Charset) -> Charset {
        let extended = match declared {
            Charset::Iso8859_1 => Charset::Cp1252,
            Charset::Iso8859_9 => Charset::Cp1254,
            Charset::Tis620 | Charset::Iso8859_11 => Charset::Cp874,
            _ => return declared,
        };
        if reads_alike(self.sample, declared, extended) { declared } else { extended }
    }

    fn describe(&self, guess: Guess) -> String {
        let (name, percent) = (guess.charset.iconv_name(), percent(guess));
        format!("{name} ({percent}%): {}", self.excerpt(guess.charset))
    }

    fn excerpt(&self, charset: Charset) -> String {
        excerpt(lines_of(self.sample).find(|line| !line.is_ascii()).unwrap_or(self.sample), charset)
    }
}
