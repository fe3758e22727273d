--TEST--
On seeded ill-formed text, the mirrors agree with a list of its maximal subparts
--FILE--
<?php
require __DIR__ . '/check.inc';

/** @return list<string> The sequences of table 3-7 of the Unicode Standard, whole or cut short. */
function characters_of(string $bytes): array
{
    preg_match_all('/
        [\xC2-\xDF] [\x80-\xBF]?
        | (?: \xE0 [\xA0-\xBF] | \xED [\x80-\x9F] | [\xE1-\xEC\xEE\xEF] [\x80-\xBF] ) [\x80-\xBF]?
        | (?: \xF0 [\x90-\xBF] | \xF4 [\x80-\x8F] | [\xF1-\xF3] [\x80-\xBF] ) [\x80-\xBF]{0,2}
        | .
    /sx', $bytes, $found);
    return $found[0];
}

mt_srand(4);
$alphabet = ['a', 'ж', '€', '😀', "\xD0", "\xB6", "\x82", "\xE2\x82", "\xF0\x9F", "\xED", "\xFF"];
for ($round = 0; $round < 1500; $round++) {
    $text = implode(random_pieces($alphabet, mt_rand(1, pick([5, 30, 400]))));
    $needle = substr($text, mt_rand(0, strlen($text) - 1), mt_rand(1, 7));
    [$list, $wanted] = [characters_of($text), characters_of($needle)];
    $places = array_keys($list, $wanted[0], true);
    $places = array_values(array_filter($places, fn (int $at): bool => array_slice($list, $at, count($wanted)) === $wanted));
    $from = mt_rand(0, count($list));
    $later = array_filter($places, fn (int $at): bool => $at >= $from);
    $note = bin2hex($needle) . ' in ' . bin2hex($text);

    same(u8x_strlen($text), count($list), $note);
    same(u8x_str_split($text, 3), array_map('implode', array_chunk($list, 3)), $note);
    same(u8x_substr($text, $from, 4), implode(array_slice($list, $from, 4)), $note);
    foreach (['u8x_strpos' => 'reset', 'u8x_stripos' => 'reset', 'u8x_strrpos' => 'end', 'u8x_strripos' => 'end'] as $function => $choose) {
        same($function($text, $needle, $from), $choose($later), "$function $note");
    }
    same(u8x_strstr($text, $needle, true), $places ? implode(array_slice($list, 0, $places[0])) : false, $note);
    same(u8x_strrchr($text, $needle), $places ? implode(array_slice($list, end($places))) : false, $note);
}
?>
--EXPECT--
ok
