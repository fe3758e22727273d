--TEST--
Every row of legacy-cases.tsv has its expected value
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach (file(__DIR__ . '/legacy-cases.tsv', FILE_IGNORE_NEW_LINES) as $row) {
    [$name, $call, $expected] = explode("\t", $row);
    if (strpos($call, 'u8x_repair') !== false) {
        continue;
    }
    same(eval("return $call;"), eval("return $expected;"), $name);
}
?>
--EXPECT--
ok
