<?php

/** Every code of every legacy charset comes out of a binary dump as the server converts it. */

declare(strict_types=1);

$singleByte = ['latin1', 'latin2', 'latin5', 'latin7', 'cp1250', 'cp1251', 'cp1256', 'cp1257', 'cp850', 'cp852', 'cp866', 'koi8r', 'koi8u', 'greek', 'hebrew', 'tis620', 'macroman'];
$doubleByte = ['sjis', 'cp932', 'ujis', 'eucjpms', 'gb2312', 'gbk', 'big5', 'euckr'];
sql(
    'CREATE DATABASE site',
    'CREATE TEMPORARY TABLE site.lead_bytes (n INT)',
    'CREATE TEMPORARY TABLE site.trail_bytes (n INT)',
    'INSERT INTO site.lead_bytes VALUES (' . implode('), (', range(0x80, 0xFF)) . ')',
    'INSERT INTO site.trail_bytes VALUES (' . implode('), (', range(0x40, 0xFE)) . ')',
    'SET group_concat_max_len = 1000000',
);
$truth = $plan = [];
foreach ([...$singleByte, ...$doubleByte] as $charset) {
    $codes = in_array($charset, $singleByte, true)
        ? 'SELECT n, CHAR(n) AS code FROM site.lead_bytes'
        : 'SELECT l.n, CHAR(l.n, t.n) AS code FROM site.lead_bytes AS l, site.trail_bytes AS t';
    $text = "CONVERT(CONVERT(code USING $charset) USING utf8mb4) COLLATE utf8mb4_bin";
    // Left out: what is no character, what is for private use, and Big5's kana, which are refused.
    $isKnown = "CHAR_LENGTH($text) = 1 AND $text NOT IN ('?', '\u{FFFD}') AND $text NOT BETWEEN '\u{E000}' AND '\u{F000}'"
        . ($charset === 'big5' ? " AND code NOT BETWEEN X'C6A1' AND X'C7FC'" : '');
    sql("CREATE TABLE site.`$charset` (n INT PRIMARY KEY, codes TEXT) CHARACTER SET $charset");
    foreach (rows("SELECT n, GROUP_CONCAT(code SEPARATOR ' ') FROM ($codes) AS codes WHERE $isKnown GROUP BY n") as [$lead, $row]) {
        sql("INSERT INTO site.`$charset` VALUES ($lead, " . bytes((string) $row) . ')');
    }
    $truth[$charset] = rows("SELECT codes FROM site.`$charset` ORDER BY n");
    same(count($truth[$charset]) > 30, true, "the server knows codes of $charset");
    $plan[] = "\"$charset.codes\" = { holds = \"$charset\" }";
}
$dumps = ['binary' => dump('site --default-character-set=binary'), 'utf8mb4' => dump('site --default-character-set=utf8mb4')];
foreach ($dumps as $client => $dump) {
    load(convert($dump, "all codes as $client", implode("\n", $plan)), 'site');
    foreach ($truth as $charset => $rows) {
        same(rows("SELECT codes FROM site.`$charset` ORDER BY n"), $rows, "$charset dumped as $client");
    }
}
sql('DROP DATABASE site');
