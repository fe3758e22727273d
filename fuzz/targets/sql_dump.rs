//! Any bytes as a dump: they are refused with a line that they have, or converted to a dump that
//! is UTF-8 and reads back with the same tables and rows.
//!
//! The command is no library, so its modules are compiled in here.

#![no_main]
#![allow(dead_code)]

#[path = "../../cli/src/sql"]
mod sql {
    pub mod cell;
    pub mod collation;
    pub mod decision;
    pub mod declarations;
    pub mod dump;
    pub mod duplicates;
    pub mod editor;
    pub mod equality;
    pub mod inventory;
    pub mod keys;
    pub mod layout;
    pub mod limits;
    pub mod migration;
    pub mod passage;
    pub mod plan;
    pub mod remark;
    pub mod rewrite;
    pub mod schema;
    pub mod stored;
    pub mod tally;
    pub mod value;
}

use std::io::Cursor;

use sql::dump::Fault;
use sql::migration::Migration;
use sql::plan::Plan;

/// What the input stands between, so that few bytes reach far.
const FRAMES: [(&str, &str); 6] = [
    ("", ""),
    ("SET NAMES cp1251; CREATE TABLE t (", ") CHARSET=cp1251;"),
    (
        "SET NAMES binary; CREATE TABLE t (a text, b blob) CHARSET=latin1; INSERT INTO t VALUES (",
        ");",
    ),
    (
        "SET NAMES sjis; CREATE TABLE t (a char(9) UNIQUE) CHARSET=sjis; INSERT INTO t VALUES ('",
        "');",
    ),
    ("SET NAMES utf8; CREATE TABLE t (a text) CHARSET=cp1251; INSERT INTO t VALUES ('", "');"),
    ("SET NAMES gbk;\nDELIMITER $$\nCREATE PROCEDURE p() ", "$$"),
];

/// The new dump unless there is a problem, and the rows of each table.
fn convert(dump: &[u8]) -> Result<(Option<Vec<u8>>, Vec<u64>), Fault> {
    let mut migration = Migration::prepare(Cursor::new(dump), &Plan::default(), None)?;
    Ok((migration.write(|| Ok(Vec::new()))?, migration.tallies.rows))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else { return };
    let (head, tail) = FRAMES[usize::from(choice) % FRAMES.len()];
    let dump = [head.as_bytes(), text, tail.as_bytes()].concat();
    match convert(&dump) {
        Ok((Some(new), rows)) => {
            let text = str::from_utf8(&new).unwrap();
            let (_, rows_again) =
                convert(&new).unwrap_or_else(|fault| panic!("{fault:?} in {text}"));
            assert_eq!(rows, rows_again, "{text}");
        }
        Ok((None, _)) => {}
        Err(Fault::Unreadable { line, .. }) => {
            assert!((1..=dump.split(|&byte| byte == b'\n').count() as u64).contains(&line));
        }
        Err(fault) => panic!("{fault:?}"),
    }
});
