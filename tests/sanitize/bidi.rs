//! Balancing of bidi controls, against a plain stack that follows UAX #9, X1 to X8.

use crate::support::Rng;
use crate::{PLAIN, assert_cleans};
use u8x::sanitize::MAX_BIDI_DEPTH;

/// Spells embeddings as `()`, isolates as `[]` and an override as `!`.
fn controls(picture: &str) -> String {
    let control = |c| match c {
        '(' => '\u{202B}',
        ')' => '\u{202C}',
        '[' => '\u{2068}',
        ']' => '\u{2069}',
        '!' => '\u{202E}',
        other => other,
    };
    picture.chars().map(control).collect()
}

fn assert_balances(picture: &str, expected: &str) {
    assert_cleans(&controls(picture), PLAIN, &controls(expected));
}

#[test]
fn only_controls_balanced_in_their_line_stay() {
    assert_balances("a(b[c]d)e", "a(b[c]d)e");
    assert_balances("a!gpj.exe)", "agpj.exe");
    assert_balances(")a(b(c)]", "ab(c)");
    assert_balances("[a(b]c)", "[ab]c");
    assert_balances("(a[b)c]d)", "(a[bc]d)");
    for line_end in ["\n", "\r", "\u{2028}", "\u{2029}"] {
        assert_balances(&format!("[a{line_end}b](c)"), &format!("a{line_end}b(c)"));
    }
    assert_balances("(a\u{85}b)(c\x0Cd)", "a\nbc\nd");
}

#[test]
fn nesting_past_the_limit_is_removed() {
    for (open, close) in [("(", ")"), ("[", "]")] {
        let nested = |depth| format!("{}a{}", open.repeat(depth), close.repeat(depth));
        for depth in [125, 126, 100_000] {
            assert_balances(&nested(depth), &nested(125));
        }
    }
}

fn balanced_by_stack(picture: &str) -> String {
    let mut stays: Vec<bool> = picture.chars().map(|c| !"()[]".contains(c)).collect();
    // Openers past the limit are matched like any other, but never marked as staying.
    let mut open: Vec<(usize, char)> = Vec::new();
    for (at, c) in picture.char_indices() {
        let partner = match c {
            ')' => open.len().checked_sub(1).filter(|&top| open[top].1 == '('),
            ']' => open.iter().rposition(|&(_, opener)| opener == '['),
            _ => None,
        };
        if let Some(level) = partner {
            stays[at] = level < MAX_BIDI_DEPTH;
            stays[open[level].0] = level < MAX_BIDI_DEPTH;
            open.truncate(level);
        } else if c == '\n' {
            open.clear();
        } else if "([".contains(c) {
            open.push((at, c));
        }
    }
    picture.chars().zip(stays).filter_map(|(c, stays)| stays.then_some(c)).collect()
}

#[test]
fn long_random_lines_agree_with_a_stack() {
    let mut rng = Rng::new(9);
    for alphabet in ["()[]a\n", "(())[]a", "((((()))[[]", "((()", "[[]()"] {
        for _ in 0..100 {
            let picture: String =
                (0..rng.below(1500)).map(|_| char::from(rng.pick(alphabet.as_bytes()))).collect();
            assert_balances(&picture, &balanced_by_stack(&picture));
        }
    }
}
