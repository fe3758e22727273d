--TEST--
Remembered positions agree with a list of the characters, in any order of access
--FILE--
<?php
require __DIR__ . '/check.inc';

mt_srand(1);
$alphabets = [['a', 'ж', '€', '😀'], ['a', 'ж', "\xFF", "\xE2\x82", "\xF0\x9F\x98"], ['a', 'b', "\x80"]];
// More strings than the cache holds.
$lists = array_map(fn (int $i): array => random_pieces($alphabets[$i % 3], 3000 + $i), range(0, 5));
$texts = array_map('implode', $lists);

for ($round = 0; $round < 150; $round++) {
    $which = mt_rand(0, 5);
    [$list, $text] = [$lists[$which], $texts[$which]];
    $start = pick([mt_rand(-3100, 3100), count($list) - 3, -count($list) - 3, -5]);
    for ($step = 0; $step < 25; $step++) {
        $length = pick([1, 1, 0, 7, -2990, null]);
        same(u8x_substr($text, $start, $length), implode(array_slice($list, $start, $length)), "at $start");
        $start += pick([1, 1, -1, 0, 5, -40]);
    }
    same(u8x_strlen($text), count($list));
}

$text = str_repeat('ж', 1000);
for ($length = 1000; $length < 1050; $length++) {
    for ($call = 0; $call < 12; $call++) {
        same(u8x_strlen($text), $length, 'changed in place');
    }
    $at = 2 * ($length - 1000);
    $text[$at] = 'a';
    $text[$at + 1] = 'b';
    same(u8x_substr($text, $at, 3), 'abж');
}

for ($round = 0; $round < 40; $round++) {
    unset($text);
    $text = str_repeat($round % 2 ? 'жж' : '😀', 500);
    for ($call = 0; $call < 12; $call++) {
        same(u8x_strlen($text), $round % 2 ? 1000 : 500, 'same address and size');
    }
}
?>
--EXPECT--
ok
