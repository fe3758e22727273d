<?php
// Writes a dump for bench/sql, as mariadb-dump would. Arguments: its shape, and a file of sentences.

declare(strict_types=1);

const SIZE = 30_000_000;
const STATEMENT = 1_000_000;

[, $shape, $path] = $_SERVER['argv'];
$cp1251 = fn (string $text): string => (string) iconv('UTF-8', 'CP1251//IGNORE', $text);
$latin1 = fn (string $bytes): string => (string) iconv('CP1252', 'UTF-8//IGNORE', $bytes);
$lines = array_map($cp1251, file($path, FILE_IGNORE_NEW_LINES) ?: []);
$unicode = array_map(fn (string $line): string => (string) iconv('CP1251', 'UTF-8', $line), $lines);
$viaLatin1 = array_map($latin1, $lines);
$table = array_combine(array_map('chr', range(0x80, 0xFF)), array_map(fn (int $byte): string => $latin1(chr($byte)) ?: "\xC2" . chr($byte), range(0x80, 0xFF)));
$twice = array_map(fn (string $line): string => strtr($line, $table), $unicode);

mt_srand(1);
$quote = fn (string $value): string => "'" . strtr(addslashes($value), ["\n" => '\n', "\r" => '\r', "\x1A" => '\Z']) . "'";
$text = fn (array $from, int $count): string => implode(' ', array_map(fn (): string => $from[mt_rand(0, count($from) - 1)], range(1, $count)));
$post = fn (array $from): Closure => fn (int $id): string => sprintf(
    "%d,%d,'2009-03-%02d 12:00:00',%s,%s",
    $id,
    mt_rand(1, 9999),
    $id % 28 + 1,
    $quote($text($from, 1)),
    $quote($text($from, mt_rand(1, 12)))
);
$posts = 'id int PRIMARY KEY, author int, made datetime, title text, body text, KEY (author), KEY (made)';
$noise = implode(array_map(fn (): string => chr(mt_rand(0, 255)), range(1, 100_000)));
$word = fn (): string => explode(' ', $text($lines, 1))[0];

[$name, $client, $declared, $columns, $row] = match ($shape) {
    'posts' => ['Posts, CP1251 in latin1, dumped as binary', 'binary', 'latin1', $posts, $post($lines)],
    'posts-via-utf8' => ['The same, dumped as utf8mb4', 'utf8mb4', 'latin1', $posts, $post($viaLatin1)],
    'twice' => ['Posts, encoded twice', 'utf8mb4', 'utf8', $posts, $post($twice)],
    'users' => [
        'Short rows with a unique name and serialized data', 'cp1251', 'cp1251',
        'id int PRIMARY KEY, login varchar(60) UNIQUE, mail varchar(60), town varchar(60), settings text, KEY (mail)',
        fn (int $id): string => "$id,{$quote($word() . "_$id")},'u" . mt_rand() . "@example.org',{$quote($word())},"
            . $quote(serialize(['theme' => $word(), 'rows' => 20])),
    ],
    'pictures' => [
        'Pictures of 50 KB', 'binary', 'latin1', 'id int PRIMARY KEY, picture blob',
        fn (int $id): string => "$id," . $quote(substr($noise, mt_rand(0, 50_000), 50_000)),
    ],
    'long-value' => [
        'One value', 'binary', 'latin1', 'id int PRIMARY KEY, body longtext',
        fn (int $id): string => "$id," . $quote(str_repeat($text($lines, 1000), 600)),
    ],
    default => throw new InvalidArgumentException("no dump has the shape $shape"),
};

echo "-- $name\nSET NAMES $client;\nSET UNIQUE_CHECKS=0, FOREIGN_KEY_CHECKS=0;\n";
echo "CREATE TABLE t ($columns) ENGINE=InnoDB DEFAULT CHARSET=$declared;\nLOCK TABLES t WRITE;\n";
for ($id = 1, $size = 0; $size < SIZE; $size += $length) {
    for ($rows = [], $length = 0; $length < STATEMENT; $length += strlen(end($rows))) {
        $rows[] = '(' . $row($id++) . ')';
    }
    echo "INSERT INTO t VALUES\n", implode(",\n", $rows), ";\n";
}
echo "UNLOCK TABLES;\n";
