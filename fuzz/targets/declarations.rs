//! The command's reader of declarations: what it finds lies in the text, and after rewriting, each
//! names the new charset and no other byte has changed.

#![no_main]

#[path = "../../cli/src/declaration/mod.rs"]
mod declaration;

use std::path::Path;

use declaration::{Declaration, Ends, find, mentions, rewrite};
use u8x::charset::Charset;

/// What a byte from 80 up stands for, as the fuzzer would take long to find such words.
const PIECES: &str = "<?xml |<?php |?>|<meta |<!--|-->|<script>|</script>|<![CDATA[|]]>|<%|%>|\
    <<<A\n|\nA;|/*|*/|//|encoding=\"|charset=|@charset \"|name=|http-equiv=Content-Type |\
    msgid \"\"\nmsgstr \"\"\n|\"Content-Type: text/plain; |-*- |coding: |# |vim: |fenc=|\
    Local Variables:\n|End:|=encoding |scriptencoding |SET NAMES |koi8-r|UTF-8|latin-1|-unix|\
    cp1251|ISO_8859-1:1987|x-unknown|\u{FEFF}|я";

/// The text around the labels.
fn between<'a>(text: &'a [u8], declarations: &[Declaration]) -> Vec<&'a [u8]> {
    let starts = [0].into_iter().chain(declarations.iter().map(|found| found.label.end));
    let ends = declarations.iter().map(|found| found.label.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, recipe)) = data.split_first() else { return };
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut text = Vec::new();
    for &byte in recipe {
        match pieces.get(usize::from(byte.wrapping_sub(0x80))) {
            Some(piece) => text.extend(piece.bytes()),
            None => text.push(byte),
        }
    }
    let path = Path::new(["a", "a.php"][usize::from(choice & 1)]);
    let ends = Ends { start: choice & 2 == 0, end: choice & 4 == 0 };
    let to = [Charset::Utf8, Charset::Cp1251][usize::from(choice >> 3 & 1)];

    let found = find(&text, path, ends);
    assert!(found.iter().all(|found| text[found.label.clone()].is_ascii()));
    let rewritten = rewrite(&text, &found, to);
    let mut offset = 0;
    for (kept, old) in between(&text, &found).into_iter().zip(found.iter().map(Some).chain([None]))
    {
        assert!(rewritten[offset..].starts_with(kept));
        offset += kept.len();
        if let Some(old) = old {
            let alone = rewrite(&text[..old.label.end], std::slice::from_ref(old), to);
            let label = &alone[old.label.start..];
            assert!(
                rewritten[offset..].starts_with(label) && Charset::from_label(label) == Some(to)
            );
            offset += label.len();
        }
    }
    assert_eq!(offset, rewritten.len());

    for (name, charset) in mentions(&text) {
        assert_eq!(Charset::from_label(&text[name]), Some(charset));
    }
});
