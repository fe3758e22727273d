<?php

/** What the tests on a database server share. The first argument of each is the server's socket. */

declare(strict_types=1);

function db(): PDO
{
    static $db;
    return $db ??= new PDO("mysql:unix_socket={$_SERVER['argv'][1]};charset=utf8mb4", 'root', null, [
        PDO::ATTR_ERRMODE => PDO::ERRMODE_EXCEPTION,
        PDO::MYSQL_ATTR_INIT_COMMAND => "SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'",
    ]);
}

function same(mixed $got, mixed $wanted, string $what): void
{
    if (is_array($got) && is_array($wanted) && array_keys($got) === array_keys($wanted)) {
        foreach ($got as $key => $item) {
            same($item, $wanted[$key], "$what [$key]");
        }
    } elseif ($got !== $wanted) {
        $show = fn (mixed $value): string => substr(var_export($value, true), 0, 2000);
        fwrite(STDERR, "$what\n   got: {$show($got)}\nwanted: {$show($wanted)}\n");
        exit(1);
    }
}

function says(string $output, string ...$phrases): void
{
    foreach ($phrases as $phrase) {
        same(str_contains($output, $phrase), true, "this should say '$phrase':\n$output");
    }
}

/** Runs statements one by one, so that an error in any of them is seen. */
function sql(string ...$statements): void
{
    array_map([db(), 'exec'], $statements);
}

/** @return list<list<mixed>> */
function rows(string $sql): array
{
    return db()->query($sql)->fetchAll(PDO::FETCH_NUM);
}

function value(string $sql): mixed
{
    return rows($sql)[0][0];
}

function isMariaDb(): bool
{
    return str_contains((string) value('SELECT VERSION()'), 'MariaDB');
}

function encoded(string $text, string $charset): string
{
    return (string) iconv('UTF-8', $charset, $text);
}

function cp1251(string $text): string
{
    return encoded($text, 'CP1251');
}

/** An SQL literal that stores exactly these bytes. */
function bytes(?string $bytes): string
{
    return $bytes === null ? 'NULL' : "X'" . bin2hex($bytes) . "'";
}

/** What the server makes of bytes that a client sends as latin1 to a column in UTF-8. */
function viaLatin1(string $bytes): string
{
    return (string) value('SELECT CONVERT(_latin1 ' . bytes($bytes) . ' USING utf8mb4)');
}

/** Bytes that start as a picture does and go on at random, the same for the same seed. */
function picture(int $seed, int $length = 400): string
{
    mt_srand($seed);
    return "\x89PNG\r\n\x1A\n\0\0\0\rIHDR" . implode(array_map(fn (): string => chr(mt_rand(0, 255)), range(1, $length)));
}

final class Profile
{
    /** @param array<mixed> $visits */
    public function __construct(private string $city, protected array $visits)
    {
    }
}

/** @param callable(string): string $encode */
function settings(int $id, callable $encode): string
{
    return serialize([$encode('имя') => $encode("да\";нет $id"), new Profile($encode('Орёл'), [serialize([$encode('кот')])])]);
}

const RUSSIAN = [
    'Иван Петрович Сидоров', 'Алёна', 'Её', 'Заказ №15 оплачен, ждём курьера', "Он сказал: \"нет\" — и ушёл\r\n",
    "Путь C:\\Новая папка\\ и д'Артаньян", "Нулевой \0 байт и \x1A конец файла, 100\\% точно", 'plain ASCII', '', null,
    'Съешь ещё этих мягких французских булок', 'И', 'Москва, улица Строителей, дом 25', 'СРОЧНО ПРОДАМ ГАРАЖ',
];
const WESTERN = [
    'Crème brûlée à la française', 'Müller', 'José', 'Straße in Köln', '5 €', 'It’s “fine” – really', 'plain', '', null,
    'São João não está', 'naïve café', 'é', 'Smørrebrød på dansk', 'CAFÉ',
];
const POLISH = [
    'Zażółć gęślą jaźń', 'Łódź', 'Proszę o szybką odpowiedź', 'Święta Bożego Narodzenia', 'Kraków', 'książka', 'plain', '', null,
    'Wszystko będzie dobrze', 'Częstochowa', 'środa', 'Dziękuję za wiadomość', 'piątek',
];
/** In Shift_JIS the second byte of 表, ソ, 能 and 十 is a backslash. */
const JAPANESE = [
    '表示', 'ソフトウェアの機能', '予定表', '能', "表'十\\", 'これは日本語の文章です', 'plain', '', null,
    '東京都の天気は晴れです', 'ありがとうございました', '会議は十時からです', 'ご注文を承りました', '可能',
];
