<?php

/** Auditing, copying and verifying a table. */

declare(strict_types=1);

// A table with one of each trouble.
sql("CREATE TABLE users (
    id INT PRIMARY KEY AUTO_INCREMENT,
    name VARCHAR(255) NOT NULL DEFAULT 'гость' COMMENT 'Имя',
    login CHAR(20) COLLATE cp1251_bin,
    token VARCHAR(32),
    settings TEXT,
    note TINYTEXT,
    mood ENUM('рад', 'зол') NOT NULL DEFAULT 'рад',
    photo BLOB,
    weight DOUBLE,
    born DATE,
    initial CHAR(1) AS (LEFT(name, 1)) VIRTUAL,
    UNIQUE KEY by_name (name),
    UNIQUE KEY by_login (login)
) ENGINE = MyISAM AUTO_INCREMENT = 5000");
$allBytes = implode(array_map('chr', range(0, 255)));
$definedHighBytes = str_replace("\x98", '', substr($allBytes, 128));
foreach (range(0, 24) as $id) {
    sql(sprintf(
        "INSERT INTO users VALUES (%d, '%s', %s, %s, %s, %s, '%s', %s, %d / 7e0, '0000-00-00', DEFAULT)",
        $id,
        [1 => 'Алёна', 2 => 'Алена'][$id] ?? "Пользователь №$id",
        [1 => "'ann'", 2 => "'Ann'"][$id] ?? 'NULL',
        $id === 3 ? bytes("\x00\xE0\x01\xFF ") : "''",
        $id === 4 ? bytes(cp1251('s:9:"кот";')) : bytes(settings($id, 'cp1251')),
        $id === 5 ? 'NULL' : bytes($definedHighBytes . $definedHighBytes),
        $id % 2 ? 'рад' : 'зол',
        bytes($allBytes),
        $id
    ));
}

$before = rows('CHECKSUM TABLE users');
$report = migrate(
    'audit --table=users',
    1,
    'note: column login holds only ASCII',
    'problem: column token holds binary data (see --binary=token); rows: 3 (1 in all)',
    'warning: column settings holds broken serialized data, which is converted as plain text; rows: 4 (1 in all)',
    'problem: unique index by_name would hold these rows equal',
    '1 ["Алёна"]',
    '2 ["Алена"]',
    'warning: index by_name has a column of 1020 bytes, past 767',
    'audited 25 rows of users; problems: 2'
);
same(substr_count($report, "\n"), 6, "the audit should say nothing else:\n$report");
migrate('audit --table=users --binary=token --collation=utf8mb4_bin', 0, 'problems: 0');
migrate('copy --table=users', 1, 'problems: 2');
same(rows('SHOW TABLES'), [['users']], 'a failed audit creates nothing');
same(rows('CHECKSUM TABLE users'), $before, 'the audit changes nothing');

sql("UPDATE users SET name = 'Алена К.' WHERE id = 2");
$before = [rows('CHECKSUM TABLE users'), rows('SHOW CREATE TABLE users')];
migrate('copy --table=users --binary=token --batch=10 --max-batches=1', 0, 'copied 10 rows; run again');
migrate('copy --table=users', 2, 'begun with other options');
migrate('copy --table=users --binary=token --batch=10', 0, 'copied 15 rows; users_utf8 is complete with 25 rows');
migrate('copy --table=users --binary=token', 0, 'copied 0 rows; users_utf8 is complete with 25 rows');
same([rows('CHECKSUM TABLE users'), rows('SHOW CREATE TABLE users')], $before, 'the source stays intact');

$columns = 'id, name, login, HEX(token), note, mood, photo, weight, born, initial';
same(rows("SELECT $columns FROM users_utf8 ORDER BY id"), rows("SELECT $columns FROM users ORDER BY id"), 'copied rows');
foreach (rows('SELECT id, settings FROM users_utf8') as [$id, $settings]) {
    same($settings, $id === 4 ? 's:9:"кот";' : settings($id, 'strval'), "serialized value of row $id");
}
migrate('verify --table=users --binary=token', 0, 'verified 25 rows of users; problems: 0');
// Changes that the site makes after the copy, one of which the collation would not notice.
sql("UPDATE users SET name = 'алёна' WHERE id = 1; UPDATE users SET photo = NULL WHERE id = 7");
migrate('verify --table=users --binary=token', 1, 'row 1 is missing from users_utf8 or differs', 'row 7 ', 'problems: 2');
sql('INSERT INTO users_utf8 (note) VALUES (\'😀\')');
same(rows('SELECT id, name, note FROM users_utf8 WHERE id > 24'), [[5000, 'гость', '😀']], 'a new row');

// A compound key with text in it, whose order differs between the collations, and numbers past 2^53.
sql('CREATE TABLE tags (word VARCHAR(20), id BIGINT UNSIGNED, PRIMARY KEY (word, id))');
$numbers = 'SELECT ' . implode(' AS n UNION SELECT ', range(1, 200));
sql("INSERT INTO tags SELECT word, 18446744073709551000 + n FROM ($numbers) AS numbers,
    (SELECT 'ёж' AS word UNION SELECT 'Жук' UNION SELECT 'it''s' UNION SELECT 'їжак' UNION SELECT '') AS words");
migrate('copy --table=tags --batch=7 --max-batches=1', 0, 'copied 7 rows');

// Kill a run in the middle of a batch: it waits there for a row that this connection holds.
db()->beginTransaction();
sql("INSERT INTO tags_utf8 VALUES ('', 18446744073709551018)");
[$process] = start('copy --table=tags --batch=7');
for ($tries = 0; !value("SELECT COUNT(*) FROM information_schema.INNODB_TRX WHERE trx_state = 'LOCK WAIT'"); $tries++) {
    same($tries < 200, true, 'the copy should reach the locked row');
    usleep(200_000);
}
proc_terminate($process, 9);
proc_close($process);
db()->rollBack();
same(value('SELECT COUNT(*) FROM tags_utf8'), 14, 'only whole batches are kept');

[$process, $pipe] = start('copy --table=tags --batch=7');
migrate('copy --table=tags --batch=11', 0, 'complete with 1000 rows');
$output = stream_get_contents($pipe);
same(proc_close($process), 0, "two runs at once share the work:\n$output");
$order = 'ORDER BY CONVERT(word USING utf8mb4) COLLATE utf8mb4_bin, id';
same(rows("SELECT * FROM tags_utf8 $order"), rows("SELECT * FROM tags $order"), 'rows after a kill');
migrate('verify --table=tags', 0, 'verified 1000 rows of tags; problems: 0');
sql('DELETE FROM tags LIMIT 1');
migrate('verify --table=tags', 1, 'tags has 999 rows and tags_utf8 has 1000');
migrate('copy --table=tags', 2, 'tags has 999 rows and tags_utf8 has 1000');

// CP1251 and UTF-8 side by side in a column that claims to be latin1.
sql('CREATE TABLE posts (id INT PRIMARY KEY, title VARCHAR(50)) CHARACTER SET latin1');
sql('INSERT INTO posts VALUES (1, ' . bytes(cp1251('старый')) . '), (2, ' . bytes('новый') . ')');
migrate('copy --table=posts --from=cp1251 --unless-utf8', 0, 'valid UTF-8 already (see --unless-utf8); rows: 2 ');
same(rows('SELECT title FROM posts_utf8 ORDER BY id'), [['старый'], ['новый']], 'a wrongly declared column');

// What cannot be copied is refused with its cause.
sql('CREATE TABLE wide (id INT PRIMARY KEY, url VARCHAR(800), data VARCHAR(12), KEY by_url (url))');
sql('INSERT INTO wide VALUES (1, NULL, ' . bytes(serialize(cp1251('кошка'))) . '), (2, '
    . bytes(serialize(["\x00\xE0"])) . ', NULL)');
migrate('audit --table=wide', 1, 'by_url would take 3200 bytes', 'data is too narrow', 'url holds binary data');
migrate('verify --table=wide', 2, 'there is no copy wide_utf8');
sql('CREATE TABLE log (line TEXT)');
migrate('copy --table=log', 2, 'log has no primary key');
migrate('copy --table=missing', 2, 'there is no table missing');
migrate('copy --table=posts --target=users', 2, 'the table users exists already');
migrate('copy --table=posts --target=posts', 2, 'the table posts exists already');
migrate('audit --table=posts --target=other --from=klingon', 2, 'klingon');
migrate('copy --table=users --binary=photo', 2, 'no legacy text column photo');
migrate('copy --table=users --batch=0', 2, '--batch must be a positive number');
