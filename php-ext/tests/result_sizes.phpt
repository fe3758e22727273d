--TEST--
Results that grow or shrink are complete at every size
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach ([...range(0, 200), 511, 512, 513, 5000, 100000] as $count) {
    same(u8x_strtoupper(str_repeat('ΐ', $count)), str_repeat("Ι\u{308}\u{301}", $count));
    same(u8x_strtolower(str_repeat("\u{212A}", $count)), str_repeat('k', $count));
}
?>
--EXPECT--
ok
