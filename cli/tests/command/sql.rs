//! `u8x sql` on dumps that need no server. tests/scripts/sql-dump.sh has those that do.

use crate::{Run, Tree, iconv, pipe};

/// As phpMyAdmin writes: keys come after the rows, and a view first as a table.
const PHPMYADMIN: &str = "\
-- phpMyAdmin SQL Dump
-- version 5.2.1

SET SQL_MODE = \"NO_AUTO_VALUE_ON_ZERO\";
START TRANSACTION;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!40101 SET NAMES utf8 */;

CREATE TABLE `users` (
  `id` int(11) NOT NULL,
  `name` varchar(800) COLLATE latin1_general_ci NOT NULL DEFAULT 'ãîñòü',
  `value` blob
) ENGINE=InnoDB DEFAULT CHARSET=latin1;

INSERT INTO `users` (`id`, `name`, `value`) VALUES
(1, 'Èâàí Ïåòðîâè÷', 0x89504e470d0a1a0a0000),
(-2, 'ä''Àðòàíüÿí; \\\\ ïðèåõàë', NULL);

DELIMITER $$
CREATE DEFINER=`root`@`localhost` PROCEDURE `find` (IN `who` VARCHAR(9) CHARSET latin1)  BEGIN SELECT who; END$$
DELIMITER ;

ALTER TABLE `users`
  ADD PRIMARY KEY (`id`),
  ADD KEY `by_name` (`name`);
COMMIT;

/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
";

fn dump(definition: &str, values: &[&[u8]]) -> Vec<u8> {
    let rows: Vec<_> = values.iter().map(|value| [b"('", *value, b"')"].concat()).collect();
    let head = format!(
        "SET NAMES binary;\nCREATE TABLE t (c {definition}) CHARSET=latin1;\nINSERT INTO t VALUES "
    );
    [head.as_bytes(), &rows.join(&b','), b";\n"].concat()
}

fn convert(dump: &[u8], plan: &str) -> Run {
    Tree::new().write("d.sql", dump).write("p.toml", plan).u8x("sql convert d.sql --plan p.toml")
}

fn rows(run: &Run) -> &str {
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.text().rsplit_once("VALUES ").unwrap().1.trim_end()
}

#[test]
fn a_dump_of_phpmyadmin_changes_only_where_it_must() {
    let expected = [
        ("NAMES utf8 ", "NAMES utf8mb4 "),
        ("COLLATE latin1_general_ci", "CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci"),
        ("CHARSET=latin1", "CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci"),
        ("CHARSET latin1", "CHARSET utf8mb4 COLLATE utf8mb4_unicode_ci"),
        ("ãîñòü", "гость"),
        ("Èâàí Ïåòðîâè÷', 0x89504e470d0a1a0a0000", "Иван Петрович', 0x89504E470D0A1A0A0000"),
        ("ä''Àðòàíüÿí; \\\\ ïðèåõàë", "д\\'Артаньян; \\\\ приехал"),
        ("(`name`)", "(`name`(768))"),
    ];
    let expected =
        expected.iter().fold(PHPMYADMIN.to_owned(), |text, (old, new)| text.replace(old, new));
    let windows = format!("\u{FEFF}{}", PHPMYADMIN.replace('\n', "\r\n"));
    for dump in [PHPMYADMIN, &windows, &expected] {
        let run = pipe("sql convert", dump);
        assert_eq!((run.status, run.text()), (0, expected.as_str()), "{}", run.stderr);
    }
    assert_eq!(pipe("sql convert", PHPMYADMIN.trim_end()).text(), expected.trim_end());
}

#[test]
fn a_dump_that_is_cut_anywhere_is_an_error_with_its_line() {
    let tree = Tree::new();
    tree.write("old.sql", "kept");
    let whole = PHPMYADMIN.trim_end().as_bytes();
    for end in (0..whole.len()).step_by(7) {
        let run = tree.write("d.sql", &whole[..end]).u8x("sql convert d.sql -o old.sql");
        assert_eq!(run.status, 2, "cut at {end}");
        let line: usize = run.stderr.split(':').nth(2).unwrap().parse().unwrap();
        assert!(line <= 1 + whole[..end].iter().filter(|&&byte| byte == b'\n').count());
        assert!(run.stderr.contains("the dump is cut off"), "cut at {end}: {}", run.stderr);
    }
    assert_eq!(
        (tree.names(), tree.read("old.sql")),
        (vec!["d.sql".into(), "old.sql".into()], b"kept".to_vec())
    );
}

#[test]
fn what_is_no_dump_is_refused_with_the_cause() {
    let table = "CREATE TABLE t (a text, b int);\n";
    let cases = [
        (
            format!("{table}\nINSERT INTO t VALUES ('a',1),\n('b');").into_bytes(),
            "-:4: a row has fewer than 2 values",
        ),
        (
            format!("{table}INSERT INTO t VALUES ('a',1)\nDROP TABLE t;").into(),
            "-:3: expected ',' or ';' after a row",
        ),
        (
            format!("{table}INSERT INTO t VALUES (UNHEX('E0'),1);").into(),
            "-:2: a value of t.a is computed",
        ),
        (format!("{table}INSERT INTO u VALUES (1);").into(), "-:2: no CREATE TABLE for u"),
        (format!("{table}<html>Gateway Timeout").into(), "-:2: no SQL statement starts with '<'"),
        (format!("SET NAMES klingon;{table}").into(), "-:1: the server has no charset 'klingon'"),
        (
            format!("{table}LOCK TABLES t WRITE;\n").into(),
            "-:2: the dump is cut off: it ends before the UNLOCK",
        ),
        (b"\x1F\x8B\x08\0".into(), "-:1: the dump is compressed"),
        (iconv("UTF-16", table), "-:1: the dump is in UTF-16"),
    ];
    for (dump, cause) in cases {
        let run = pipe("sql convert", dump);
        assert_eq!((run.status, run.text()), (2, ""));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_mixed_column_stops_the_run_until_a_plan_settles_it() {
    let texts =
        ["Заказ оплачен, ждём курьера", "Доставка завтра после обеда", "Спасибо за покупку"];
    let values = [iconv("CP1251", texts[0]), iconv("KOI8-R", texts[1]), iconv("CP1251", texts[2])];
    let tree = Tree::new();
    let stopped = tree
        .write("d.sql", dump("text", &values.each_ref().map(|it| &it[..])))
        .u8x("sql convert d.sql -o new.sql");
    let line = "\"t.c\" = { holds = \"windows-1251 or KOI8-R\" }";
    assert_eq!((stopped.status, tree.names().len()), (1, 1));
    assert!(stopped.stderr.contains(line), "{}", stopped.stderr);

    assert_eq!(tree.u8x("sql audit d.sql --write-plan p.toml").status, 1);
    assert!(String::from_utf8(tree.read("p.toml")).unwrap().lines().any(|it| it == line));
    let converted = tree.u8x("sql convert d.sql --plan p.toml");
    assert_eq!(rows(&converted), format!("('{}');", texts.join("'),('")));
    assert_eq!(
        tree.write("new.sql", &converted.stdout).u8x("sql convert new.sql --plan p.toml").stdout,
        converted.stdout
    );

    let refused = tree.write("p.toml", line).u8x("sql audit d.sql --write-plan p.toml");
    assert_eq!((refused.status, tree.read("p.toml")), (2, line.into()));
}

#[test]
fn nothing_is_lost_unless_the_plan_says_so() {
    let cut = dump("varchar(30)", &["Привет, большой мир".as_bytes(), &"Котики".as_bytes()[..9]]);
    let stopped = convert(&cut, "");
    assert_eq!((stopped.status, stopped.text()), (1, ""));
    assert!(
        stopped.stderr.contains("d.sql:3: problem: t.c: has 1 value that cannot be read as UTF-8"),
        "{}",
        stopped.stderr
    );
    assert_eq!(
        rows(&convert(&cut, "\"t.c\" = { bad = \"drop\" }")),
        "('Привет, большой мир'),('Коти');"
    );

    let contradicted = convert(&cut, "\"t.c\" = { holds = \"cp1251\" }");
    assert_eq!(contradicted.status, 1);
    assert!(contradicted.stderr.contains("the values prove UTF-8"), "{}", contradicted.stderr);
    assert_eq!(convert(&cut, "\"t.c\" = { bad = \"drop\", type = \"char(5)\" }").status, 1);
}

#[test]
fn the_plan_can_have_entities_decoded_with_the_lengths_kept() {
    let dump = dump("text", &[b"&#1241; &#60; &amp;", b"a:1:{i:0;s:8:\"&#1241;!\";}"]);
    assert!(convert(&dump, "").stderr.contains("\"t.c\" = { entities = true }"));
    let decoded = convert(&dump, "\"t.c\" = { entities = true }");
    assert_eq!(rows(&decoded), "('ә &#60; &amp;'),('a:1:{i:0;s:3:\\\"ә!\\\";}');");
}

#[test]
fn keys_that_become_the_same_are_certain_to_collide() {
    let word = "Привет, большой мир";
    let run =
        convert(&dump("varchar(50) PRIMARY KEY", &[word.as_bytes(), &iconv("CP1251", word)]), "");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("(certain: they come out the same"), "{}", run.stderr);
}

#[test]
fn a_faulty_plan_is_refused_with_its_line() {
    let dump = dump("text", &[b"a"]);
    assert_eq!(convert(&dump, "\u{FEFF}\r\n# note\r\n\"t.c\" = { holds = \"CP-1251\" }").status, 0);
    for (plan, cause) in [
        ("\n\"t.c\" = { holds = \"klingon\" }", "p.toml:2: invalid value: string \"klingon\""),
        ("t.c = { holds = \"cp1251\" }", "name goes in quotes"),
        ("\"t.c\" = \"cp1251\"", "expected options in braces"),
        ("\"t.c\" = { type = \"text; DROP TABLE t\" }", "expected a type of strings"),
        ("\"t.c\" = { collation = \"utf8mb4_bin;\" }", "expected a collation"),
        ("\"t.d\" = { holds = \"cp1251\" }", "no column of strings called \"t.d\""),
    ] {
        let run = convert(&dump, plan);
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_long_value_comes_through_whole() {
    let text = "Это д'Артаньян. ".repeat(200_000);
    let escaped = text.replace('\'', "\\'");
    assert!(
        rows(&convert(&dump("mediumtext", &[&iconv("CP1251", &escaped)]), ""))
            == format!("('{escaped}');")
    );
    let via_utf8 = format!(
        "SET NAMES utf8; CREATE TABLE t (c mediumtext) CHARSET cp1251; INSERT INTO t VALUES ('{escaped}');"
    );
    assert!(rows(&pipe("sql convert", via_utf8)) == format!("('{escaped}');"));
}

#[test]
fn strings_are_read_by_the_sql_mode_of_their_time() {
    let script = "SET NAMES cp1251; SET @old = @@sql_mode; SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES';
        CREATE TABLE \"имя\" (c text) CHARSET cp1251; INSERT INTO \"имя\" VALUES ('Это папка C:\\');
        SET sql_mode = @old; INSERT INTO `имя` VALUES (\"Это \\\"файл\\\"\");";
    let run = pipe("sql convert", iconv("CP1251", script));
    assert!(run.text().contains("INSERT INTO `имя` VALUES ('Это папка C:\\');"), "{}", run.text());
    assert_eq!(rows(&run), "('Это \\\"файл\\\"');");
}

#[test]
fn the_audit_reports_in_json_and_keeps_controls_from_the_terminal() {
    let dump = dump("text", &[&iconv("CP1251", "Заказ оплачен, ждём курьера \x1B[2J"), b"plain"]);
    let column = &pipe("sql audit --json", &dump).json()[0];
    assert_eq!(
        (&column["name"], &column["declared"], &column["holds"]),
        (&"t.c".into(), &"text latin1".into(), &"windows-1251".into())
    );
    assert_eq!(column["values"][0]["samples"][0], "Заказ оплачен, ждём курьера \x1B[2J");
    assert!(
        pipe("sql audit", &dump)
            .text()
            .contains("1 windows-1251: \"Заказ оплачен, ждём курьера \\x1B[2J\"")
    );
}

#[test]
fn a_binary_string_in_a_definition_leaves_the_dump_utf8() {
    let dump = b"SET NAMES cp1251; CREATE TABLE t (a int COMMENT '\xA1\x17(', CHECK (a LIKE'\xA1\x17'OR a)) CHARSET=cp1251;";
    let run = convert(dump, "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(
        run.text().contains("COMMENT 'Ў\x17('") && run.text().contains("LIKE 0xA117 OR a"),
        "{}",
        run.text()
    );
}

#[test]
fn a_table_whose_bracket_is_not_closed_is_refused() {
    let run = convert(b"SET NAMES cp1251;\nCREATE TABLE t (a char(9);\n", "");
    assert!(run.status == 2 && run.stderr.contains(":2: the brackets"), "{}", run.stderr);
}

#[test]
fn the_charset_that_gives_numbers_their_meaning_stays() {
    let run = convert(b"SET NAMES utf8;\nCREATE VIEW v AS SELECT char(233 using latin1), convert(a using latin1);\n", "");
    assert!(
        run.text().contains("char(233 using latin1), convert(a using utf8mb4)"),
        "{}",
        run.text()
    );
}

#[test]
fn collations_that_could_not_be_compared_afterwards_are_a_warning() {
    let dump = "SET NAMES utf8mb4;\nCREATE TABLE a (n text) CHARSET=utf8;\n\
                CREATE TABLE b (n text) CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;\n";
    assert!(pipe("sql convert -", dump).stderr.contains("cannot be compared"));
    assert!(
        !pipe("sql convert - --collation utf8mb4_unicode_ci", dump).stderr.contains("compared")
    );
}
