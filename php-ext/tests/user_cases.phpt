--TEST--
Every row of user-cases.tsv has its expected value
--FILE--
<?php
require __DIR__ . '/check.inc';

/** Rewrites the named arguments of u8x_truncate(), which PHP 7.4 cannot parse. */
function without_named_arguments(string $call): string
{
    return preg_replace_callback('/, (?:bytes|chars|graphemes|width): .*(?=\)$)/', function (array $named): string {
        $values = array_fill_keys(['bytes', 'chars', 'graphemes', 'width'], 'null');
        preg_match_all('/, (\w+): ([^,]+)/', $named[0], $found);
        return ', ' . implode(', ', array_merge($values, array_combine($found[1], $found[2])));
    }, $call);
}

foreach (file(__DIR__ . '/user-cases.tsv', FILE_IGNORE_NEW_LINES) as $row) {
    [$name, $call, $expected] = explode("\t", $row);
    if (PHP_VERSION_ID < 80000) {
        $call = without_named_arguments($call);
    }
    same(eval("return $call;"), eval("return $expected;"), $name);
}
?>
--EXPECT--
ok
