--TEST--
strpos and strrpos loops over a long string visit every match
--FILE--
<?php
require __DIR__ . '/check.inc';

mt_srand(2);
foreach ([['a', 'ж', '€', '😀'], ['a', 'ж', "\xFF", "\xE2\x82"]] as $alphabet) {
    $list = random_pieces($alphabet, 5000);
    $text = implode($list);

    for ($found = [], $at = -1; ($at = u8x_strpos($text, 'ж', $at + 1)) !== false;) {
        $found[] = $at;
    }
    same($found, array_keys($list, 'ж', true));

    for ($found = [], $at = 5000; $at > 0 && ($at = u8x_strripos($text, 'Ж', $at - 5001)) !== false;) {
        $found[] = $at;
    }
    same(array_reverse($found), array_keys($list, 'ж', true));
    refuses('must be contained', fn () => u8x_strpos($text, 'ж', 5001));
    refuses('must be contained', fn () => u8x_strpos($text, 'ж', -5001));
}
?>
--EXPECT--
ok
