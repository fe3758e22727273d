//! Repair: damaged text comes back, and good text stays.

#[allow(dead_code, reason = "shared with detection")]
#[path = "../detect/accuracy_rows.rs"]
mod accuracy_rows;
#[path = "../support/mod.rs"]
mod support;
#[allow(dead_code, reason = "shared with detection")]
#[path = "../detect/world_rows.rs"]
mod world_rows;

mod damage;
mod harm;
mod rules;

use support::data;
use u8x::repair::{Step, repair};
use u8x::{Policy, Writer};

fn repaired_with_steps(text: impl AsRef<[u8]>) -> (String, Vec<Step>) {
    let text = text.as_ref();
    let mut buffer = vec![0; 3 * text.len()];
    let mut out = Writer::new(&mut buffer);
    let steps = repair(text, Policy::Strict, &mut out).unwrap();
    assert!(out.is_complete(), "U8X_REPAIR_SIZE is too small");
    (String::from_utf8(out.written().into()).unwrap(), steps.to_vec())
}

fn repaired(text: impl AsRef<[u8]>) -> String {
    repaired_with_steps(text).0
}
