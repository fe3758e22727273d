//! The automata for words and lines, from `icu_segmenter`, over one set of classes.

use std::collections::BTreeSet;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup as Group};
use icu_segmenter::provider::{Acceptance, Baked, SegmenterStateMachine as Machine};

use crate::emit::{all_chars, array, char_map, list, rows, rows_with};

#[path = "../../../src/segment/kinds.rs"]
mod kinds;
use kinds::*;

const WORDS: &Machine = Baked::SINGLETON_SEGMENTER_BREAK_WORD_V2;
const LINES: &Machine = Baked::SINGLETON_SEGMENTER_BREAK_LINE_V2;

/// All that the library tells characters apart by. Letters and digits sort last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    is_alphanumeric: bool,
    is_ascii: bool,
    word_symbol: u8,
    line_symbol: u8,
}

impl Class {
    fn of(c: char) -> Self {
        let category = CodePointMapData::<GeneralCategory>::new().get(c);
        Self {
            is_alphanumeric: Group::Letter.union(Group::Number).contains(category),
            is_ascii: c.is_ascii(),
            word_symbol: symbol(WORDS, c),
            line_symbol: symbol(LINES, c),
        }
    }

    /// The kind whose examples, in `kinds`, include a character that is `alike` to this class.
    fn kind(kinds: &[(u8, &str)], alike: impl Fn(Self) -> bool) -> u8 {
        let found = kinds.iter().find(|(_, examples)| examples.chars().map(Self::of).any(&alike));
        found.map_or(RARE, |&(kind, _)| kind)
    }

    fn word_kind(self) -> u8 {
        use word::*;
        let anywhere = [
            (LETTER, "a"),
            (HEBREW, "א"),
            (MARK, "\u{301}"),
            (DIGIT, "1"),
            (IDEOGRAPH, "中"),
            (SPACE, " "),
            (CR, "\r"),
            (LF, "\n"),
            (QUOTE, "\""),
            (CONNECTOR, "_"),
            (SIGN, "!©"),
        ];
        // The kernel looks across just one byte.
        let in_ascii = [(COLON, ":"), (COMMA, ","), (DOT, ".'")];
        let beyond_ascii = [(APOSTROPHE, "’·")];
        let kinds =
            [&anywhere[..], if self.is_ascii { &in_ascii[..] } else { &beyond_ascii }].concat();
        let traits = |class: Self| (class.word_symbol, class.is_alphanumeric);
        Self::kind(&kinds, |example| traits(example) == traits(self))
    }

    fn line_kind(self) -> u8 {
        use line::*;
        let kinds = [
            (LETTER, "a"),
            (MARK, "\u{301}א"),
            (DIGIT, "1"),
            (IDEOGRAPH, "中가각"),
            (SPACE, " "),
            (CR, "\r"),
            (LF, "\n"),
            (QUOTE, "\""),
            (OPEN, "("),
            (CLOSE, ")"),
            (TRAILER, "!！}。ぁ\t"),
            (STOP, ".’"),
            (SLASH, "/"),
            (HYPHEN, "-"),
            (POSTFIX, "%"),
        ];
        Self::kind(&kinds, |example| example.line_symbol == self.line_symbol)
    }
}

/// The symbol under the default rules. Those past the shift are there to be tailored.
fn symbol(machine: &Machine, c: char) -> u8 {
    let symbol = machine.symbols.get(c);
    match symbol.checked_sub(machine.pseudo_symbol_shift) {
        Some(index) => machine.pseudo_symbol_map.get(index.into()).expect("a default").0,
        None => symbol,
    }
}

/// A value for each of 256 numbers, so that the library need check no index.
fn padded<T: Default + std::fmt::Display>(values: impl Iterator<Item = T>) -> String {
    list(values.chain(std::iter::repeat_with(T::default)).take(256))
}

fn automaton(name: &str, machine: &Machine, symbols: impl Iterator<Item = u8>) -> String {
    assert_eq!((START, STUCK), (Machine::START_STATE, Machine::TRASH_STATE));
    assert!(machine.num_lookaheads <= 1, "the library remembers one proposal");
    let roles = machine.states.iter().map(|(acceptance, lookahead)| {
        let role = match acceptance {
            Acceptance::Continue => 0,
            Acceptance::Accept(_) => ACCEPTS,
            Acceptance::Conditional(..) => CONFIRMS,
        };
        role | lookahead.map_or(0, |_| PROPOSES)
    });
    format!(
        "pub(super) static {name}: super::automaton::Automaton = super::automaton::Automaton {{\n\
         columns: {},\nsteps: &{},\nroles: {},\n}};\n\n",
        padded(symbols.map(|symbol| usize::from(symbol) * machine.states.len())),
        list(machine.transitions.iter()),
        padded(roles),
    )
}

fn kinds(name: &str, by_class: &[u8], class_of: impl Fn(char) -> usize) -> String {
    let kind = |c| by_class[class_of(c)];
    let three_byte: Vec<u8> = (0..16)
        .map(|lead| {
            let chars = (lead << 12..(lead + 1) << 12).filter_map(char::from_u32);
            let kinds: Vec<u8> = chars.map(kind).collect();
            let count = |&wanted: &u8| kinds.iter().filter(|&&kind| kind == wanted).count();
            (0..16).max_by_key(count).expect("a kind")
        })
        .collect();
    let unusual = rows_with(|c| match c.len_utf8() {
        2 => kind(c) != LETTER,
        3 => kind(c) != three_byte[c as usize >> 12],
        _ => true,
    });
    format!(
        "pub(super) static {name}: super::rules::Kinds = super::rules::Kinds {{\n\
         ascii: {},\nthree_byte: {},\nunusual: {},\nby_class: {},\n}};\n\n",
        list(('\0'..='\x7F').map(kind)),
        list(&three_byte),
        rows(&unusual),
        padded(by_class.iter().copied()),
    )
}

pub fn generate() -> String {
    let end_of_text = Class {
        word_symbol: Machine::EOT_SYMBOL,
        line_symbol: Machine::EOT_SYMBOL,
        ..Class::default()
    };
    let classes =
        Vec::from_iter(BTreeSet::from_iter(all_chars().map(Class::of).chain([end_of_text])));
    assert!(classes.len() <= 256 && classes[usize::from(END_OF_TEXT)] == end_of_text);
    let class_of = |c| classes.binary_search(&Class::of(c)).expect("a class");
    let by_class = |kind: fn(Class) -> u8| Vec::from_iter(classes.iter().copied().map(kind));
    let tables = [
        format!(
            "pub(super) const FIRST_ALPHANUMERIC: u8 = {};\n\n",
            classes.partition_point(|class| !class.is_alphanumeric)
        ),
        array("SHORT_CLASSES", "u8", ('\0'..'\u{800}').map(class_of)),
        char_map("LONG_CLASSES", "u8", |c| if c < '\u{800}' { 0 } else { class_of(c) }),
        automaton("WORD_AUTOMATON", WORDS, classes.iter().map(|class| class.word_symbol)),
        automaton("LINE_AUTOMATON", LINES, classes.iter().map(|class| class.line_symbol)),
        kinds("WORD_KINDS", &by_class(Class::word_kind), class_of),
        kinds("LINE_KINDS", &by_class(Class::line_kind), class_of),
    ];
    tables.concat()
}
