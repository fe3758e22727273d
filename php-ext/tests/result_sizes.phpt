--TEST--
Results that grow or shrink are complete at every size
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach ([...range(0, 200), 511, 512, 513, 5000, 100000] as $count) {
    same(u8x_strtoupper(str_repeat('ΐ', $count)), str_repeat("Ι\u{308}\u{301}", $count));
    same(u8x_strtolower(str_repeat("\u{212A}", $count)), str_repeat('k', $count));
}

// From 2 MiB on, the extension writes the string's header itself.
foreach ([1_000_000, 1_048_564, 1_048_576, 2_200_000] as $count) {
    $upper = u8x_strtoupper(str_repeat('я', $count));
    same(isset([str_repeat('Я', $count) => 1][$upper]), true);
    $shared = $upper;
    $upper .= '!';
    same([strlen($shared), strlen($upper)], [2 * $count, 2 * $count + 1]);
}
?>
--EXPECT--
ok
