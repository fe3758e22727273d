<?php

/** A site with a different story in each column, and every kind of definition. */

declare(strict_types=1);

$ids = array_keys(RUSSIAN);
$each = fn (callable $make): array => array_map($make, $ids);
$asIs = fn (string $text): string => $text;
$twice = fn (string $text): string => viaLatin1(viaLatin1($text));
$emoji = str_replace('Алёна', 'Алёна 😀', array_map('strval', RUSSIAN));

/** @var array<string, array{string, list<?string>, callable(string, int): string}> The type, the truth, and how it is stored. */
$columns = [
    'honest' => ['TEXT CHARACTER SET cp1251', RUSSIAN, cp1251(...)],
    'western' => ['VARCHAR(80)', WESTERN, fn (string $text): string => encoded($text, 'CP1252')],
    'good' => ['VARCHAR(80) CHARACTER SET utf8', WESTERN, $asIs],
    'cp1251_in_latin1' => ['VARCHAR(80) COLLATE latin1_bin', RUSSIAN, cp1251(...)],
    'koi8_in_cp1251' => ['VARCHAR(80) CHARACTER SET cp1251', str_replace(['№', '—'], '', array_map('strval', RUSSIAN)), fn (string $text): string => encoded($text, 'KOI8-R')],
    'polish_in_latin1' => ['VARCHAR(80) COLLATE latin1_general_cs', POLISH, fn (string $text): string => encoded($text, 'CP1250')],
    'sjis_in_latin1' => ['VARCHAR(80)', JAPANESE, fn (string $text): string => encoded($text, 'CP932')],
    'sjis' => ['VARCHAR(80) CHARACTER SET sjis', JAPANESE, fn (string $text): string => encoded($text, 'CP932')],
    'utf8_in_latin1' => ['TINYTEXT', $emoji, $asIs],
    'utf8_in_cp1251' => ['TEXT CHARACTER SET cp1251', RUSSIAN, $asIs],
    'both' => ['TEXT', RUSSIAN, fn (string $text, int $id): string => $id % 3 ? cp1251($text) : $text],
    'twice' => ['TEXT CHARACTER SET utf8', $emoji, viaLatin1(...)],
    'twice_western' => ['TEXT CHARACTER SET utf8', WESTERN, viaLatin1(...)],
    'thrice' => ['TEXT CHARACTER SET utf8', RUSSIAN, $twice],
    'some_twice' => ['TEXT CHARACTER SET utf8', WESTERN, fn (string $text, int $id): string => $id % 2 ? viaLatin1($text) : $text],
    'twice_in_latin1' => ['TEXT', RUSSIAN, viaLatin1(...)],
    'misread' => ['TEXT CHARACTER SET utf8', RUSSIAN, fn (string $text): string => viaLatin1(cp1251($text))],
    'wide' => ['VARCHAR(80) CHARACTER SET ucs2', RUSSIAN, fn (string $text): string => encoded($text, 'UTF-16BE')],
    'text_in_blob' => ['BLOB', RUSSIAN, cp1251(...)],
    'picture' => ['BLOB', $each(picture(...)), $asIs],
    'picture_in_text' => ['TEXT', $each(picture(...)), $asIs],
    'hash_in_char' => ['VARCHAR(16)', $each(fn (int $id): string => md5("$id", true)), $asIs],
    'hash' => ['BINARY(16)', $each(fn (int $id): string => md5("$id", true)), $asIs],
    'serialized' => ['TEXT', $each(fn (int $id): string => settings($id, $asIs)), fn (string $_, int $id): string => settings($id, cp1251(...))],
    'stale' => ['TEXT CHARACTER SET utf8', $each(fn (int $id): string => serialize(["Привет, $id"])), fn (string $_, int $id): string => (string) iconv('CP1251', 'UTF-8', serialize([cp1251("Привет, $id")]))],
    'serialized_twice' => ['TEXT CHARACTER SET utf8', $each(fn (int $id): string => settings($id, $asIs)), viaLatin1(...)],
];

$definitions = array_map(fn (string $name, array $column): string => "`$name` $column[0]", array_keys($columns), $columns);
sql(
    'CREATE DATABASE site CHARACTER SET latin1',
    'CREATE DATABASE other CHARACTER SET cp1251',
    'CREATE TABLE site.lies (id INT PRIMARY KEY, flags BIT(8), place POINT, ' . implode(', ', $definitions) . ')',
);
foreach ($ids as $id) {
    $store = fn (array $column): string => bytes($column[1][$id] === null ? null : $column[2]($column[1][$id], $id));
    $values = array_map($store, $columns);
    sql("INSERT INTO site.lies VALUES ($id, 20 * $id % 256, POINT($id, 0.1), " . implode(', ', $values) . ')');
}

// MySQL 8 refuses a trigger or a routine with a comment that is not UTF-8.
[$discount, $search] = isMariaDb() ? ['скидка', 'Ищем город; регистр не важен.'] : ['discount', 'Any case; any town.'];

// The site's own connection said latin1 and spoke CP1251. That of `other` told the truth.
load(cp1251(<<<SQL
    USE site;
    CREATE TABLE orders (
        id INT PRIMARY KEY,
        state ENUM('новый заказ', 'оплачен', 'отправлен покупателю') NOT NULL DEFAULT 'оплачен' COMMENT 'Состояние заказа',
        buyer VARCHAR(40) DEFAULT 'Неизвестный покупатель'
    ) COMMENT 'Заказы магазина';
    INSERT INTO orders VALUES (1, 'отправлен покупателю', 'Пётр Васильев');
    DELIMITER //
    CREATE TRIGGER mark BEFORE INSERT ON orders FOR EACH ROW
    BEGIN
        IF NEW.id > 100 THEN SET NEW.buyer = CONCAT('Оптовый клиент; ', NEW.buyer); END IF; -- $discount
    END//
    DELIMITER ;
    SQL));
load(cp1251(<<<SQL
    USE other;
    CREATE TABLE towns (
        name VARCHAR(40) PRIMARY KEY,
        tags SET('столица', 'порт', 'курорт') DEFAULT 'порт,курорт',
        label VARCHAR(50) AS (CONCAT('город ', name)) STORED,
        initial CHAR(1) AS (LEFT(name, 1)) VIRTUAL
    );
    CREATE TABLE `улицы` (`город` VARCHAR(40), FOREIGN KEY (`город`) REFERENCES towns (name));
    INSERT INTO towns (name) VALUES ('Нижний Новгород'), ('Севастополь');
    INSERT INTO `улицы` VALUES ('Севастополь');
    CREATE VIEW greetings AS SELECT CONCAT('Добро пожаловать, ', name) AS greeting FROM towns
        WHERE name = CONVERT(name USING utf8) AND name COLLATE cp1251_bin <> 'севастополь';
    DELIMITER $$
    CREATE FUNCTION is_known(town VARCHAR(40)) RETURNS VARCHAR(40) READS SQL DATA
    BEGIN
        /* $search */
        RETURN IF(EXISTS(SELECT 1 FROM towns WHERE name = town), 'есть такой город', 'не найден');
    END$$
    DELIMITER ;
    CREATE EVENT nightly ON SCHEDULE EVERY 1 DAY DISABLE DO CREATE TEMPORARY TABLE sweep (note TEXT) DEFAULT CHARSET=cp1251 COMMENT 'Ночная уборка';
    SQL), '--default-character-set=cp1251');

$all = '--databases site other --routines --events';
$others = 'SELECT id, flags + 0, ST_AsText(place) FROM site.lies ORDER BY id';
$before = rows($others);
$dumps = [];
foreach (
    [
        'utf8mb4',
        'utf8 --hex-blob --complete-insert',
        'binary',
        'binary --hex-blob --skip-extended-insert',
        'binary --skip-set-charset --skip-comments',
    ] as $style
) {
    $dumps[$style] = dump("$all --default-character-set=$style");
}
same(
    convert("\u{FEFF}" . str_replace("\n", "\r\n", $dumps['binary']), 'a dump from Windows'),
    convert($dumps['binary'], 'binary'),
    'CRLF and a byte order mark change nothing'
);

[$status, $report] = u8xSql('audit', $dumps['utf8mb4']);
same($status, 0, "the audit passes:\n$report");
says(
    $report,
    'site.lies.honest: declared text cp1251, holds windows-1251, as declared',
    'site.lies.cp1251_in_latin1: declared varchar(80) latin1, really holds windows-1251',
    '11 windows-1251: "Иван Петрович Сидоров", "Алёна", "Её"',
    'site.lies.both: declared text latin1, really holds UTF-8 or windows-1251',
    'site.lies.twice: declared text utf8mb3, really holds UTF-8 read as windows-1252',
    'site.lies.picture_in_text: declared text latin1, really holds binary',
    '14 with stale lengths in serialized data, mended',
);

foreach ($dumps as $style => $dump) {
    sql('DROP DATABASE site', 'DROP DATABASE other');
    $converted = convert($dump, $style);
    same(preg_match('/(?<![a-z_`])_?(latin1|cp1251|sjis|ucs2|utf8|utf8mb3)(?!mb4|[a-z0-9_]*`)/', $converted, $found), 0, "$style names " . ($found[0] ?? ''));
    load($converted);
    foreach ($columns as $name => [, $truth]) {
        same(array_column(rows("SELECT `$name` FROM site.lies ORDER BY id"), 0), $truth, "$style: column $name");
    }
    same(rows($others), $before, "$style: bits and shapes");

    $inBoth = "IN ('site', 'other')";
    same(
        rows("SELECT COLUMN_NAME, COLLATION_NAME FROM information_schema.COLUMNS WHERE TABLE_SCHEMA $inBoth
            AND COLLATION_NAME <> 'utf8mb4_unicode_ci' AND TABLE_NAME <> 'greetings' ORDER BY 1"),
        [['cp1251_in_latin1', 'utf8mb4_bin'], ['polish_in_latin1', 'utf8mb4_bin']],
        "$style: collations"
    );
    same(value("SELECT COUNT(*) FROM information_schema.SCHEMATA WHERE SCHEMA_NAME $inBoth AND DEFAULT_COLLATION_NAME = 'utf8mb4_unicode_ci'"), 2, "$style: databases");
    sql('INSERT INTO site.orders (id) VALUES (101)');
    same(
        rows('SELECT state, buyer FROM site.orders ORDER BY id'),
        [['отправлен покупателю', 'Пётр Васильев'], ['оплачен', 'Оптовый клиент; Неизвестный покупатель']],
        "$style: members, defaults and a trigger"
    );
    says((string) rows('SHOW CREATE TABLE site.orders')[0][1], "COMMENT 'Состояние заказа'", "COMMENT='Заказы магазина'");
    says((string) rows('SHOW CREATE TRIGGER site.mark')[0][2], "-- $discount");
    same(rows("SELECT * FROM other.towns JOIN other.`улицы` ON `город` = name"), [['Севастополь', 'порт,курорт', 'город Севастополь', 'С', 'Севастополь']], "$style: generated columns");
    same(value('SELECT MAX(greeting) FROM other.greetings'), 'Добро пожаловать, Севастополь', "$style: a view");
    same(value("SELECT other.is_known('СЕВАСТОПОЛЬ')"), 'есть такой город', "$style: a function");
    says((string) rows('SHOW CREATE EVENT other.nightly')[0][3], "'Ночная уборка'");
}
sql('DROP DATABASE site', 'DROP DATABASE other');
