<?php

/** Tables that would not load in utf8mb4 as they are defined. */

declare(strict_types=1);

$many = fn (int $count, string $type): string => implode(', ', array_map(fn (int $n): string => "c$n $type", range(1, $count)));
$filled = fn (int $count, int $length): string => implode(', ', array_fill(0, $count, "REPEAT('ж', $length)"));
$phrase = 'Это довольно длинная строка. ';
sql(
    'CREATE DATABASE site CHARACTER SET cp1251',
    'USE site',
    'CREATE TABLE long_column (body VARCHAR(20000), KEY (body(100)))',
    "INSERT INTO long_column VALUES (REPEAT('$phrase', 680))",
    "CREATE TABLE wide_row ({$many(5, 'VARCHAR(4000)')}, KEY (c1(10)))",
    "INSERT INTO wide_row VALUES ({$filled(5, 4000)})",
    "CREATE TABLE full_page ({$many(90, 'VARCHAR(60)')})",
    "INSERT INTO full_page VALUES ({$filled(90, 60)})",
    'CREATE TABLE long_key (url VARCHAR(800), id INT, KEY by_url (url, id))',
    'CREATE TABLE old_engine (login VARCHAR(255), UNIQUE KEY by_login (login)) ENGINE = MyISAM',
    'CREATE TABLE old_format (login VARCHAR(255) PRIMARY KEY) ROW_FORMAT = COMPACT',
    "CREATE TABLE members (who ENUM('все', 'всё', 'никто из нас'))",
    "INSERT INTO members VALUES ('всё'), ('все')",
    'CREATE TABLE narrow (note TINYTEXT, data VARCHAR(22))',
    "INSERT INTO narrow VALUES (REPEAT('$phrase', 8), " . bytes(serialize([cp1251('кошка')])) . ')',
    'CREATE TABLE large (body MEDIUMTEXT)',
    "INSERT INTO large VALUES (REPEAT('$phrase', 90000))",
);
$tables = ['long_column', 'wide_row', 'full_page', 'members', 'large'];
$contents = fn (): array => array_map(fn (string $table): array => rows("SELECT * FROM site.$table"), $tables);
[$before, $dump] = [$contents(), dump('--databases site')];
[$status, $report] = u8xSql('audit', $dump);
same($status, 1, "changes of definitions are findings:\n$report");
says(
    $report,
    'site.long_column.body: a row would be too long: 80003 bytes, past the limit of 65535; varchar(20000) becomes mediumtext',
    'site.wide_row.c5: a row would be too long',
    "site.full_page.c90: a row would be too long for InnoDB's page",
    'key by_url would be too long: 3204 bytes, past the limit of 3072; it takes the first 767 characters',
    'key by_login would be too long: 1020 bytes, past the limit of 1000; the table becomes InnoDB',
    'site.old_format: a key would be too long for its ROW_FORMAT',
    'the ENUM members "все" and "всё" collide in utf8mb4_unicode_ci (an estimate',
    'site.narrow.note: tinytext is too narrow',
    'site.narrow.data: varchar(22) is too narrow for a value of 23 characters',
    ' 0 problems',
);
sql('DROP DATABASE site');
load(convert($dump, 'tables at the limits'));
same($contents(), $before, 'tables at the limits');
same(rows('SELECT * FROM site.narrow'), [[str_repeat($phrase, 8), serialize(['кошка'])]], 'narrow columns');

// These need a person. The lines that the report asks for settle them.
sql(
    'DROP DATABASE site',
    'CREATE DATABASE site CHARACTER SET cp1251',
    'USE site',
    'CREATE TABLE users (name VARCHAR(40), town INT, UNIQUE KEY by_name (town, name))',
    "INSERT INTO users VALUES ('Алёна', 1), ('Алена', 1), ('Фёдор', 1), ('Федор', 2), ('Пётр', NULL), ('Петр', NULL), ('мой', 1), ('мои', 1)",
    'CREATE TABLE pages (url VARCHAR(800) PRIMARY KEY)',
);
$dump = dump('--databases site');
[$status, $converted, $report] = u8xSql('convert', $dump);
same([$status, $converted], [1, ''], 'keys that collide stop the run');
says($report, 'unique key by_name would have 1 row equal to another: "Алена"+"1" and "Алёна"+"1" (an estimate');
same(
    planIn($report),
    "\"site.pages.url\" = { type = \"varchar(768)\" }\n\"site.users.name\" = { collation = \"utf8mb4_bin\" }",
    'the plan for keys'
);
sql('DROP DATABASE site');
load(convert($dump, 'keys', planIn($report)));
same(value('SELECT COUNT(*) FROM site.users'), 8, 'rows with keys that would collide');
sql('DROP DATABASE site');

// The estimate of which texts are equal agrees with the server.
$pairs = ['й и', 'ё е', 'ß ss', 'ß s', 'ø o', 'ł l', 'æ ae', 'œ oe', 'ї і', 'ґ г', 'ў у', '😀 😁', 'ı i', 'đ d', '² 2', 'か カ', 'か が', 'É e', 'ñ n', 'ά α', 'Ж ж', 'č c'];
$collations = ['utf8mb4_unicode_ci', 'utf8mb4_general_ci', 'utf8mb4_unicode_520_ci', 'utf8mb4_bin'];
$newest = rows("SHOW COLLATION WHERE Collation = 'utf8mb4_0900_ai_ci'");
foreach ([...$collations, ...array_column($newest, 0)] as $collation) {
    $script = 'SET NAMES utf8mb4;';
    $equal = [];
    foreach ($pairs as $number => $pair) {
        [$left, $right] = explode(' ', $pair);
        $script .= "CREATE TABLE t$number (c VARCHAR(9) PRIMARY KEY) CHARSET utf8mb4 COLLATE utf8mb4_czech_ci; INSERT INTO t$number VALUES ('$left'), ('$right');";
        $equal[$pair] = (bool) value("SELECT '$left' = '$right' COLLATE $collation");
    }
    [, $report] = u8xSql("audit --collation=$collation", $script);
    $estimated = array_map(fn (int $number): bool => str_contains($report, "problem: t$number: unique key"), array_keys($pairs));
    same(array_combine($pairs, $estimated), $equal, "equal texts in $collation");
}
