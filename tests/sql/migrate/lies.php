<?php

/** Columns whose content contradicts their declaration. */

declare(strict_types=1);

sql('CREATE TABLE posts (
    id INT PRIMARY KEY, title VARCHAR(80), body TEXT, twice TEXT CHARACTER SET utf8, author VARCHAR(80), raw BLOB,
    state ENUM(' . bytes(cp1251('черновик')) . ', ' . bytes(cp1251("опубликовано, д'а")) . ') NOT NULL DEFAULT ' . bytes(cp1251('черновик')) . ',
    sign VARCHAR(40) DEFAULT ' . bytes(cp1251('Без подписи автора')) . '
) CHARACTER SET latin1');
$truth = [];
foreach (array_filter(RUSSIAN, fn (?string $text): bool => $text !== null && !str_contains($text, "\0")) as $id => $text) {
    $author = WESTERN[$id];
    $values = [cp1251($text), $text, viaLatin1($text), $author === null ? null : encoded($author, 'CP1252'), cp1251($text)];
    sql("INSERT INTO posts VALUES ($id, " . implode(', ', array_map(bytes(...), $values)) . ', 2, DEFAULT)');
    $truth[] = [$id, $text, $text, $text, $author, $text, "опубликовано, д'а", 'Без подписи автора'];
}
migrate(
    'copy --table=posts',
    1,
    "column title is declared latin1 and would be read as latin1, but holds windows-1251 (see '--from=title:windows-1251')",
    'row 0 would become "Èâàí Ïåòðîâè÷ Ñèäîðîâ" and not "Иван Петрович Сидоров"',
    'but holds UTF-8 (see',
    "'--from=twice:UTF-8 read as windows-1252'",
    '--from=raw:windows-1251',
    '--from=state:windows-1251',
    '--from=sign:windows-1251',
    'problems: 6'
);
migrate('audit --table=posts --from=cp1251', 1, 'column body', 'column author is declared latin1 and would be read as cp1251, but holds windows-1252');
$from = "--from=cp1251,body:utf8,author:latin1 '--from=twice:UTF-8 read as latin1' --from=raw:cp1251";
migrate("copy --table=posts $from", 0, 'is complete');
same(rows('SELECT * FROM posts_utf8 ORDER BY id'), $truth, 'columns that each hold something else');
migrate("verify --table=posts $from", 0, 'problems: 0');
sql('INSERT INTO posts_utf8 (id) VALUES (99)');
same(rows('SELECT state, sign FROM posts_utf8 WHERE id = 99'), [['черновик', 'Без подписи автора']], 'defaults');
migrate('audit --table=posts --from=nothing:cp1251', 2, 'no column of strings nothing');

// A copy that was begun on an honest column does not certify, or take in, what came later.
sql('CREATE TABLE notes (id INT PRIMARY KEY, note TEXT) CHARACTER SET latin1', "INSERT INTO notes VALUES (1, 'plain')");
migrate('copy --table=notes', 0);
same(
    rows("SELECT * FROM u8x_migration WHERE target = 'notes_utf8'"),
    [['notes_utf8', '{"table":"notes","collation":"utf8mb4_unicode_ci","from":null,"unlessUtf8":false,"binary":[]}', '["31"]']],
    'the stored progress'
);
sql('INSERT INTO notes VALUES (2, ' . bytes('Новая версия сайта') . ')', 'INSERT INTO notes_utf8 SELECT * FROM notes WHERE id = 2');
migrate('verify --table=notes', 1, 'but holds UTF-8');
migrate('sync --table=notes', 1, 'but holds UTF-8', 'nothing was changed');

// Where the server's table differs from glibc's, or is the only one, the server's is the truth.
$codes = ['cp866' => "\xFC\xFD", 'koi8u' => "\x95", 'greek' => "\xA1\xA2", 'hebrew' => "\xAF", 'latin1' => "caf\xE9 \x81", 'macce' => "\x87\xDE"];
foreach ($codes as $charset => $bytes) {
    sql("CREATE TABLE `$charset` (id INT PRIMARY KEY, c VARCHAR(9)) CHARACTER SET $charset", "INSERT INTO `$charset` VALUES (1, " . bytes($bytes) . ')');
    migrate("copy --table=$charset" . ($charset === 'latin1' ? ' --from=c:latin1' : ''), 0);
    same(rows("SELECT c FROM {$charset}_utf8"), rows("SELECT c FROM `$charset`"), "the server's $charset");
}

sql('CREATE TABLE cache (id INT PRIMARY KEY, data TEXT) CHARACTER SET utf8', "INSERT INTO cache VALUES (1, 's:3:\"кот\";')");
migrate('copy --table=cache --mend-serialized', 0);
same(value('SELECT data FROM cache_utf8'), serialize('кот'), 'stale lengths');
