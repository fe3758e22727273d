--TEST--
No answer depends on a valid-UTF-8 flag that PHP has left on ill-formed bytes
--SKIPIF--
<?php
require __DIR__ . '/forged.inc';
if (!forged_strings(1)) die('skip nothing in this PHP forges the flag');
?>
--FILE--
<?php
require __DIR__ . '/check.inc';
require __DIR__ . '/forged.inc';

$calls = [
    'u8x_check_encoding', 'u8x_diagnose', 'u8x_scrub', 'u8x_strlen', 'u8x_str_split', 'u8x_ucfirst',
    'u8x_lcfirst', 'u8x_strtolower', 'u8x_sanitize', 'u8x_grapheme_str_split',
    fn (string $s) => u8x_check_encoding([[$s], $s => 1]),
    fn (string $s) => u8x_strpos($s, substr($s, -1)),
    fn (string $s) => u8x_strrpos($s, ''),
    fn (string $s) => u8x_strrpos("$s$s", $s, -u8x_strlen($s) - 1),
    fn (string $s) => u8x_str_pad($s, 2000, '.'),
    fn (string $s) => array_map(fn (int $i) => u8x_substr($s, $i, 1), range(-20, u8x_strlen($s))),
    // PCRE believes the flag, so it shows whether a slice has inherited it.
    fn (string $s) => preg_match('//u', u8x_substr($s, 0, -1)),
    fn (string $s) => preg_match('//u', u8x_str_split($s, u8x_strlen($s) - 1)[0]),
];
foreach ([1, 300] as $repeats) {
    foreach (forged_strings($repeats) as $forger => $forged) {
        same([u8x_check_encoding($forged), u8x_scrub($forged) === $forged], [false, false], $forger);
        same(implode(u8x_str_split($forged)), $forged, $forger);
        foreach ($calls as $number => $call) {
            same($call($forged), $call(strrev(strrev($forged))), "$forger, call $number");
        }
    }
}
?>
--EXPECT--
ok
