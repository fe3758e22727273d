--TEST--
No function under any flags marks an ill-formed result or argument as valid
--FILE--
<?php
require __DIR__ . '/check.inc';

$calls = [
    fn (string $s, int $flags) => u8x_convert_case($s, mt_rand(0, 7), null, $flags),
    fn (string $s, int $flags) => u8x_ucfirst($s, null, $flags),
    fn (string $s, int $flags) => u8x_lcfirst($s, null, $flags),
    fn (string $s, int $flags) => u8x_normalize($s, mt_rand(U8X_NFC, U8X_NFKC_CASEFOLD), $flags),
    fn (string $s, int $flags) => u8x_concat_normalized($s, pick(['', 'a', strrev($s)]), U8X_NFC, $flags),
    fn (string $s, int $flags) => u8x_concat_normalized('a', $s, U8X_NFD, $flags),
    fn (string $s, int $flags) => u8x_key($s, $flags | pick([0, U8X_IGNORE_CASE, U8X_CANONICAL])),
    fn (string $s, int $flags) => u8x_to_utf8($s, pick(['auto', 'UTF-8', 'ASCII', 'ISO-8859-3', 'UTF-16']), $flags | pick([0, U8X_BY_LINE, U8X_UNLESS_UTF8, U8X_BOM_MARKED])),
    fn (string $s, int $flags) => u8x_from_utf8($s, 'CP1251', $flags),
    fn (string $s, int $flags) => u8x_convert_serialized(serialize($s), 'CP1251', $flags),
    fn (string $s, int $flags) => u8x_str_pad($s, 400, pick(['ж', "\xD0"])),
    fn (string $s, int $flags) => u8x_truncate($s, 9, null, null, null, "\x80"),
    fn (string $s, int $flags) => u8x_strcut($s, mt_rand(0, 9), mt_rand(0, 9)),
    fn (string $s, int $flags) => u8x_trim($s, "\xD0\xB6\xEF"),
    fn (string $s, int $flags) => u8x_strstr($s, "\xB6"),
    'u8x_sanitize', 'u8x_skeleton', 'u8x_repair', 'u8x_escape_js', 'u8x_grapheme_strrev',
];
$good = ['a', 'Ж', 'ж', "\u{301}", "\n", "\u{FEFF}", '😀'];
$bad = ["\xD0", "\xB6", "\xA5", "\xFF", "\xED\xA0\xBD", "\0"];

mt_srand(5);
for ($round = 0; $round < 10000; $round++) {
    $text = implode(random_pieces($good, pick([0, 3, 200]))) . implode(random_pieces([...$good, ...$bad], mt_rand(0, 4)));
    u8x_check_encoding($text);
    try {
        $result = (string) pick($calls)($text, pick([0, U8X_REPLACE, U8X_DROP, U8X_KEEP]));
    } catch (U8x\TextException | Error $refusal) {
        same($refusal instanceof TypeError, false);
        $result = '';
    }
    foreach ([$text, $result] as $string) {
        $unflagged = strrev(strrev($string));
        // PCRE believes the flag.
        same(preg_match('//u', $string), preg_match('//u', $unflagged), bin2hex($text));
    }
}
?>
--EXPECT--
ok
