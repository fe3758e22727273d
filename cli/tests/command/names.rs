//! `u8x convert --names`.

use crate::{Tree, iconv};

#[test]
fn files_and_directories_are_renamed_and_their_content_stays() {
    let tree = Tree::new();
    let paths = ["документы/годовой отчёт.txt", "документы/список сотрудников", "plain/шт"];
    for path in paths {
        tree.write(iconv("CP1251", path), b"\xE0");
    }
    let (before, planned) = (tree.names(), tree.u8x("convert --names -n ."));
    assert_eq!((planned.status, tree.names()), (0, before));
    let run = tree.u8x("convert --names .");
    assert_eq!(run.all(), (0, &*planned.text().replace("would rename", "renamed"), ""));
    assert!(run.text().contains("./plain/\\xF8\\xF2: renamed to шт (windows-1251)\n"));
    paths.iter().for_each(|path| assert_eq!(tree.read(path), b"\xE0"));
    assert_eq!(tree.u8x("convert --names .").all(), (0, "", ""));
    assert_eq!(tree.u8x("convert --names -f UTF-8 -t KOI8-R .").status, 0);
    assert_eq!(tree.read(iconv("KOI8-R", paths[0])), b"\xE0");
}

#[test]
fn no_name_is_taken_from_another_file() {
    let tree = Tree::new();
    tree.write("отчёт", "new").write(iconv("CP1251", "отчёт"), "old");
    tree.write(iconv("CP1251", "ссылка"), "").prepare("ln -s nowhere ссылка");
    for mode in ["-n", "--force"] {
        let run = tree.u8x(&format!("convert --names -f CP1251 {mode} ."));
        assert_eq!((run.status, run.text().matches(" exists\n").count()), (1, 2));
    }
    assert_eq!((tree.text("отчёт"), tree.names().len()), ("new".into(), 4));

    // Two names that become one, and one that becomes none.
    let tree = Tree::new();
    tree.write(b"a\xFE", "").write(b"a\xFF", "").write(b"..\xFF", "");
    for mode in ["-n", "-i"] {
        let totals = tree.u8x(&format!("convert --names -f ASCII -c {mode} .")).totals;
        assert!(totals.starts_with("u8x: 3 files: 1 ") && totals.ends_with("2 with findings\n"));
    }
}

#[test]
fn a_doubtful_name_stays() {
    let tree = Tree::new();
    let run = tree.write(b"\xE0", "").u8x("convert --names .");
    assert!(run.status == 1 && run.text().contains("doubtful"));
    assert_eq!(tree.read(b"\xE0"), b"");
}
