<?php

/** What the audit passes, the copy completes. */

declare(strict_types=1);

function copies(string $table, string $definition, string $rows, string ...$phrases): void
{
    sql("CREATE TABLE $table ($definition)", "INSERT INTO $table VALUES $rows");
    migrate("audit --table=$table --batch=1", 0, ...$phrases);
    migrate("copy --table=$table --batch=1", 0, 'is complete');
    migrate("verify --table=$table --batch=1", 0);
    same(rows("SELECT * FROM {$table}_utf8 ORDER BY 1"), rows("SELECT * FROM $table ORDER BY 1"), "the rows of $table");
}

$many = fn (int $count, string $type): string => implode(', ', array_map(fn (int $n): string => "c$n $type", range(1, $count)));
$filled = fn (int $count, int $length): string => implode(', ', array_fill(0, $count, "REPEAT('ж', $length)"));

copies('long_column', "id INT PRIMARY KEY, body VARCHAR(20000) DEFAULT 'пусто'", "(1, {$filled(1, 20000)})", 'column body becomes mediumtext');
copies('wide_row', "id INT PRIMARY KEY, {$many(5, 'VARCHAR(4000)')}", "(1, {$filled(5, 4000)})", 'a row would be too long');
copies('members', "id INT PRIMARY KEY, who ENUM('все', 'всё')", "(1, 'всё'), (2, 'все')", 'column who has members that utf8mb4_unicode_ci holds equal');
copies('searched', 'id INT PRIMARY KEY, body TEXT, FULLTEXT (body)', "(1, 'слово')");
copies('by_member', "who ENUM('я', 'ты', 'он') PRIMARY KEY", "('он'), ('я'), ('ты')");
copies('by_float', 'weight FLOAT PRIMARY KEY', '(1.0000001), (1.0000002), (0.1)');
copies('by_bytes', 'id BINARY(16) PRIMARY KEY, name CHAR(9)', "(UNHEX(MD5('a')), 'один'), (UNHEX(MD5('b')), 'два')");
if (isMariaDb()) {
    copies('by_uuid', 'id UUID PRIMARY KEY, name CHAR(9)', "(UUID(), 'один'), ('123e4567-e89b-42d3-a456-426655440000', 'два'), (UUID(), 'три')");
}
same(rows("SHOW TABLES LIKE 'u8x_rehearsal%'"), [], 'the audit leaves no table behind');

// A FLOAT that differs in its seventh digit.
sql('CREATE TABLE scales (id INT PRIMARY KEY, weight FLOAT)', 'INSERT INTO scales VALUES (1, 1234567)');
migrate('copy --table=scales', 0);
sql('UPDATE scales SET weight = 1234568');
migrate('verify --table=scales', 1, 'row 1 is missing from scales_utf8 or differs');

// What no change of the table settles is a problem of the audit, with its cause.
sql('CREATE TABLE long_key (id BIGINT, url VARCHAR(768), PRIMARY KEY (id, url))');
migrate('audit --table=long_key', 1, 'the new table cannot be made', 'key was too long');
sql('CREATE TABLE checked (id INT PRIMARY KEY, code VARCHAR(9), CHECK (LENGTH(code) <= 3))', "INSERT INTO checked VALUES (7, 'кот')");
migrate('audit --table=checked', 1, 'the new table refuses a row', 'rows: 7 ');

$limit = value('SELECT @@GLOBAL.max_allowed_packet');
sql('CREATE TABLE large (id INT PRIMARY KEY, body MEDIUMTEXT)', "INSERT INTO large VALUES (1, REPEAT(_cp1251 " . bytes(cp1251('Длинный текст.')) . ', 675000))');
sql('SET GLOBAL max_allowed_packet = 16777216');
migrate('copy --table=large', 1, 'SET GLOBAL max_allowed_packet = 33554432');
sql('SET GLOBAL max_allowed_packet = 33554432');
migrate('copy --table=large', 0, 'is complete');
same(value('SELECT MD5(body) FROM large_utf8'), md5(str_repeat('Длинный текст.', 675000)), 'a value of 9 MB');
sql("SET GLOBAL max_allowed_packet = $limit");
