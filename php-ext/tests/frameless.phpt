--TEST--
A direct call, which PHP 8.4 and later make without a frame, coerces and fails like any other
--FILE--
<?php
require __DIR__ . '/check.inc';

$stringable = new class () {
    public function __toString(): string
    {
        return str_repeat('ж', 3);
    }
};
$strings = [str_repeat('Жa', 2), 12345, 1.5, true, null, [], $stringable, new stdClass()];
$numbers = [1, -1, '2', 'two', 1.0, null, PHP_INT_MIN];

foreach (['', 'declare(strict_types=1);', 'namespace Site;'] as $head) {
    foreach ([
        'u8x_strlen($a)' => [0],
        'u8x_strlen($a, $b)' => [null, '8bit', 'klingon', 8],
        'u8x_substr($a, $b)' => $numbers,
        'u8x_substr($a, 1, $b)' => $numbers,
        'u8x_convert_case($a, $b)' => $numbers,
        '$a = u8x_strtoupper($a)' => [0],
    ] as $direct => $seconds) {
        $indirect = preg_replace('/(u8x_\w+)\((.*)\)/', '$1(...[$2])', $direct);
        foreach ($strings as $a) {
            foreach ($seconds as $b) {
                $outcomes = [];
                foreach ([$direct, $indirect] as $code) {
                    $call = eval("$head return fn () => $code;");
                    $result = null;
                    $notices = notices_of(function () use ($call, &$result): void {
                        $thrown = thrown_by($call);
                        $result = $thrown ? get_class($thrown) . $thrown->getMessage() : $call();
                    });
                    $outcomes[] = [$result, $notices];
                }
                same($outcomes[0], $outcomes[1], "$head $direct");
            }
        }
    }
}

$text = str_repeat('ж', 2);
$alias = &$text;
same(u8x_substr($alias, 0), 'жж');
same($text, 'жж');
?>
--EXPECT--
ok
