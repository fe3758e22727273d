//! What replacing a file keeps, and what it refuses.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use crate::{COMMENT, PNG, Tree, iconv};

/// Runs `u8x` with these arguments while its input stays open, and `meanwhile` once it writes.
fn while_writing(arguments: &str, meanwhile: &str) -> String {
    format!(
        "mkfifo in; set -m; u8x {arguments} <in & exec 3>in; rm in; echo text >&3
         until compgen -G '.u8x-*' >/dev/null; do sleep 0.01; done
         {meanwhile}; exec 3>&-; wait $!"
    )
}

#[test]
#[cfg(target_os = "linux")]
fn permissions_end_as_they_began_under_a_default_access_list() {
    // The kernel's form of a list that lets `user` read: owner, user, group, mask, others.
    let list = |user: u32| {
        let entries = [(1_u16, 6_u16, !0), (2, 4, user), (4, 4, !0), (0x10, 4, !0), (0x20, 0, !0)];
        let entry = |(tag, rights, id): (u16, u16, u32)| {
            [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        };
        [2_u32.to_le_bytes().to_vec(), entries.map(entry).concat()].concat()
    };
    let (tree, access) = (Tree::new(), "system.posix_acl_access");
    tree.write("bare", "Я").write("listed", "Я").write("out", "").prepare("chmod 640 *");
    if xattr::set(tree.path(""), "system.posix_acl_default", &list(4321)).is_err() {
        return eprintln!("skipped: this file system has no access lists");
    }
    xattr::set(tree.path("listed"), access, &list(1234)).unwrap();
    tree.prepare("u8x case lower -i --backup bare listed; u8x case upper bare -o out");
    for name in ["bare", "bare~", "listed", "listed~", "out"] {
        assert_eq!(fs::metadata(tree.path(name)).unwrap().permissions().mode() & 0o777, 0o640);
        let expected = name.starts_with("listed").then(|| list(1234));
        assert_eq!(xattr::get(tree.path(name), access).unwrap(), expected, "{name}");
    }
}

#[test]
fn a_read_only_file_is_replaced_only_by_force() {
    let tree = Tree::new();
    tree.write("a", "Я").prepare("chmod 444 a");
    for mode in ["-n a", "-i a", "a -o a"] {
        let run = tree.u8x(&format!("case lower {mode}"));
        assert!(run.status == 2 && run.stderr.ends_with("a: read-only; --force replaces it\n"));
    }
    assert_eq!((tree.text("a"), tree.u8x("case upper -i a").status), ("Я".into(), 0));
    assert_eq!((tree.u8x("case lower -i --force a").status, tree.text("a")), (0, "я".into()));
    assert_eq!(fs::metadata(tree.path("a")).unwrap().mode() & 0o777, 0o444);
}

#[test]
fn a_dry_run_meets_the_trouble_that_the_real_one_does() {
    let tree = Tree::new();
    tree.write("closed/a", "Я").write("open/theirs", "Я");
    tree.prepare("chmod 666 */*; chmod 555 closed; chmod 777 . open; cp $U8X u8x");
    let is_root = fs::metadata(tree.path("")).unwrap().uid() == 0;
    let (user, directories) = match is_root {
        true => ("setpriv --reuid 65534 --regid 65534 --clear-groups", &["closed", "open"][..]),
        false => ("", &["closed"][..]),
    };
    for directory in directories {
        let run = |mode| tree.shell(&format!("{user} ./u8x case lower {mode} {directory}"));
        let (dry, real) = (run("-n"), run("-i"));
        assert!(dry.status == 2 && dry.stderr.contains(": cannot "), "{}", dry.stderr);
        assert_eq!(dry.all(), real.all());
    }
    tree.prepare("chmod 755 closed");
}

#[test]
fn a_backup_keeps_the_old_bytes_and_is_neither_converted_nor_overwritten() {
    let legacy = iconv("CP1251", COMMENT);
    for (option, backup) in [("--backup", "a~"), ("--backup=.orig", "a.orig")] {
        let (tree, convert) = (Tree::new(), format!("convert -i {option} ."));
        tree.write("a", &legacy).write("same", COMMENT);
        assert_eq!(tree.u8x(&convert).all(), (0, "./a: changed (windows-1251)\n", ""));
        assert_eq!(tree.u8x(&convert).all(), (0, "", ""));
        assert_eq!((tree.text("a"), tree.names().len()), (COMMENT.into(), 3));
        for mode in ["-n", "-i"] {
            assert_eq!(tree.u8x(&format!("case upper {mode} {option} a")).status, 2);
        }
        assert_eq!((tree.text("a"), tree.read(backup)), (COMMENT.into(), legacy.clone()));
    }
}

#[test]
fn an_output_that_changed_meanwhile_is_left() {
    for before in ["echo old >out", ":"] {
        let tree = Tree::new();
        let run =
            tree.prepare(before).shell(&while_writing("case upper -o out", "echo theirs >out"));
        assert!(run.status == 2 && run.stderr.contains("changed by another program"));
        assert_eq!((tree.text("out"), tree.names().len()), ("theirs\n".into(), 1));
    }
}

#[test]
fn an_input_is_overwritten_by_the_output_only_as_it_would_be_in_place() {
    let tree = Tree::new();
    tree.write("logo", PNG).write("done", COMMENT);
    for command in ["convert -f CP1251 logo -o logo", "sanitize -o ./logo <logo"] {
        assert_eq!(tree.shell(&format!("u8x {command}")).status, 1);
    }
    assert_eq!(tree.u8x("convert -f CP1251 done -o done").status, 0);
    assert_eq!((tree.read("logo"), tree.text("done")), (PNG.into(), COMMENT.into()));
}

#[test]
fn the_output_goes_where_a_dangling_link_points() {
    let tree = Tree::new();
    tree.write("a", "Я").prepare("mkdir d; ln -s ../new d/link; ln -s loop loop");
    assert_eq!(tree.u8x("case lower a -o d/link").all(), (0, "", ""));
    assert_eq!(tree.u8x("case lower a -o loop").status, 2);
    assert!(
        tree.text("new") == "я"
            && tree.path("d/link").is_symlink()
            && tree.path("loop").is_symlink()
    );
}

#[test]
fn an_interruption_leaves_no_temporary_file() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let (tree, kill) = (Tree::new(), format!("kill -{signal} $!; wait $!; exit"));
        tree.write("script", while_writing("case upper -o out", &kill));
        // A test runner in the background passes on that it ignores SIGINT.
        let run = tree.shell("env --default-signal bash script");
        assert_eq!((run.status, tree.names()), (128 + number, vec!["script".into()]));
    }
    let tree = Tree::new();
    tree.prepare(&format!(
        "trap '' HUP; {}",
        while_writing("case upper -o out", "kill -HUP $!; sleep 0.1")
    ));
    assert_eq!(tree.text("out"), "TEXT\n");
}
