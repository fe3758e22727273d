//! Pipes, terminals and hooks.

use crate::{COMMENT, Tree, iconv, pipe};

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let tree = Tree::new();
    tree.write("large", iconv("CP1251", &COMMENT.repeat(50_000)));
    for (arguments, status) in [("convert -f CP1251", 0), ("check", 1), ("detect --by-line", 0)] {
        let run =
            tree.shell(&format!("$U8X {arguments} large | head -c1; exit ${{PIPESTATUS[0]}}"));
        assert_eq!((run.status, &*run.stderr), (status, ""), "{arguments}");
    }
}

#[test]
fn input_larger_than_the_memory_limit_is_converted() {
    let script = "ulimit -v 65536; yes $'\\xEC\\xE8\\xF0' | head -c 100000000 |
                  $U8X convert -f CP1251 -t UTF-8 | wc -c";
    assert_eq!(Tree::new().shell(script).all(), (0, "175000000\n", ""));
}

#[test]
fn output_that_cannot_be_written_is_trouble() {
    let tree = Tree::new();
    for command in ["case upper", "detect"] {
        let run = tree.write("a", COMMENT).shell(&format!("$U8X {command} a >/dev/full"));
        assert_eq!(run.all(), (2, "", "u8x: cannot write the output: No space left on device\n"));
    }
}

#[test]
fn a_file_is_not_appended_to_itself_for_ever() {
    let tree = Tree::new();
    let run = tree.write("a", COMMENT).shell("ulimit -f 1000; $U8X case upper a >>a");
    assert_eq!(run.all(), (2, "", "u8x: a: the input is also the output\n"));
}

#[test]
fn control_characters_in_names_are_escaped_everywhere() {
    let tree = Tree::new();
    tree.write(b"a\x1B[2J\n\xC2\x9B\xFF", b"\x80").write("b\u{7F}\u{9B}", b"\x80");
    assert!(tree.u8x("check .").text().starts_with("./a\\x1B[2J\\n\\u{9b}\\xFF:1:1: "));
    let run = tree.u8x("check --json .");
    assert!(run.stdout.iter().all(|&byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    assert_eq!(run.json()[0]["path_bytes"], "2E 2F 61 1B 5B 32 4A 0A C2 9B FF");
    assert_eq!(run.json()[1]["path"], "./b\u{7F}\u{9B}");
    for arguments in ["check gone\x1B[2J", "check --\x1B[2J", "convert -f \x1B[2J\u{9B}"] {
        assert!(!pipe(arguments, "").stderr.contains(['\x1B', '\u{9B}']), "{arguments:?}");
    }
}

/// Runs the command on a terminal of its own.
fn on_terminal(tree: &Tree, arguments: &str) -> String {
    let script = format!("TERM=xterm script -qec \"$U8X {arguments}\" /dev/null");
    tree.shell(&script).text().into()
}

#[test]
fn text_is_escaped_on_a_terminal_and_exact_in_a_pipe() {
    let tree = Tree::new();
    tree.write("a", "\x1B]0;заголовок\x07\n");
    assert_eq!(on_terminal(&tree, "normalize a"), "\\x1B]0;заголовок\\x07\r\n");
    assert_eq!(tree.u8x("normalize a").stdout, tree.read("a"));
    assert!(!on_terminal(&tree, "detect --by-line a").contains("\x1B]"));
}

#[test]
fn a_progress_bar_is_drawn_on_a_terminal() {
    let tree = Tree::new();
    tree.write("a", iconv("CP1251", COMMENT));
    assert!(on_terminal(&tree, "convert -i .").contains("B/31 B"));
}

#[test]
fn bash_completes_commands_and_options() {
    let completions = concat!(env!("CARGO_MANIFEST_DIR"), "/completions/u8x.bash");
    let run = Tree::new().shell(&format!(
        "source '{completions}'; COMP_WORDS=(u8x convert --by); COMP_CWORD=2
         _u8x u8x --by convert; echo $COMPREPLY"
    ));
    assert_eq!(run.all(), (0, "--by-line\n", ""));
}
