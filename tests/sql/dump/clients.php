<?php

/** Dumps in a legacy charset, where the second byte of a character may be a backslash. */

declare(strict_types=1);

$chinese = ['功能測試', '許先生', '蓋', "功'許\\", '這是一段中文的文字，用來測試資料庫', '謝謝您的訂購', '台北市今天天氣很好'];
$simplified = ['乗坐火车去北京', '診', "運'診\\", '这是一段中文的文字，用来测试数据库', '谢谢您的订购', '上海今天天气很好'];
$clients = [
    ['sjis', 'sjis', 'CP932', JAPANESE],
    ['cp932', 'utf8', 'UTF-8', JAPANESE],
    ['big5', 'big5', 'BIG5', $chinese],
    ['gbk', 'gbk', 'GBK', $simplified],
    ['cp1251', 'cp1251', 'CP1251', RUSSIAN],
    ['cp1251', 'utf8', 'UTF-8', RUSSIAN],
    ['latin1', 'latin1', 'CP1251', RUSSIAN],
    ['latin1', 'latin1', 'UTF-8', JAPANESE],
];
foreach ($clients as [$client, $declared, $actual, $texts]) {
    $what = "$actual in $declared, dumped as $client";
    sql('CREATE DATABASE site', "CREATE TABLE site.notes (id INT PRIMARY KEY, note TEXT, scan BLOB) CHARACTER SET $declared");
    $truth = [];
    foreach ($texts as $id => $text) {
        // A lead byte before a quote or a backslash, which the dumper must escape too.
        $truth[] = [$id, $text, $scan = picture($id) . "\x95\\\x95'\x95"];
        sql("INSERT INTO site.notes VALUES ($id, " . bytes($text === null ? null : encoded($text, $actual)) . ', ' . bytes($scan) . ')');
    }
    load(convert(dump("site --default-character-set=$client"), $what), 'site');
    same(rows('SELECT * FROM site.notes ORDER BY id'), $truth, $what);
    sql('DROP DATABASE site');
}

// A dump in a charset that lacks the letters has lost them.
sql('CREATE DATABASE site', 'CREATE TABLE site.notes (note TEXT) CHARACTER SET cp1251', "INSERT INTO site.notes VALUES ('Привет')");
[$status, $converted, $report] = u8xSql('convert', dump('site --default-character-set=latin1'));
same([$status, $converted], [1, ''], 'a dump of question marks is refused');
says($report, "notes.note: has '?' in 1 value", '--default-character-set=binary');
sql('DROP DATABASE site');
