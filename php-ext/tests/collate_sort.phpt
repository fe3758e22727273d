--TEST--
u8x_sort() and u8x_asort() are stable, convert as SORT_STRING does, and change nothing if they throw
--FILE--
<?php
require __DIR__ . '/check.inc';

final class Text
{
    private Closure $make;

    public function __construct(Closure $make)
    {
        $this->make = $make;
    }

    public function __toString(): string
    {
        return ($this->make)();
    }
}

$list = $map = $copy = ['x' => 'ель', 7 => 'Б', 'y' => 'ёж', 3 => 'б', 'Б'];
same(u8x_sort($list, 'ru', U8X_IGNORE_CASE), true);
same($list, ['Б', 'б', 'Б', 'ёж', 'ель']);
same(u8x_asort($map, 'ru', U8X_IGNORE_CASE), true);
same($map, [7 => 'Б', 3 => 'б', 8 => 'Б', 'y' => 'ёж', 'x' => 'ель']);
same(array_keys($copy), ['x', 7, 'y', 3, 8]);
unset($map[8]);
u8x_asort($map);
$map[] = 'next';
same(array_key_last($map), 9);

$empty = [];
same([u8x_sort($empty), u8x_asort($empty), $empty], [true, true, []]);

$object = new Text(fn () => 'b');
$mixed = $expected = ['c', 10, $object, 9, 1.5, null, true, 'a'];
u8x_sort($mixed);
sort($expected, SORT_STRING);
same($mixed, $expected);
u8x_sort($mixed, '', U8X_NUMERIC);
same($mixed, [null, true, 1.5, 9, 10, 'a', $object, 'c']);

$shared = 'b';
$references = [&$shared, 'a'];
u8x_sort($references);
$shared = 'c';
same($references, ['a', 'c']);

mt_srand(18);
$words = array_map(fn () => implode(random_pieces(['е', 'Ё', 'z', '-', "\xD0"], 4)), range(1, 3000));
$keys = array_map(fn (int $index) => sprintf("%s\0%04d", u8x_sort_key($words[$index], 'ru'), $index), array_keys($words));
asort($keys, SORT_STRING);
u8x_asort($words, 'ru');
same(array_keys($words), array_keys($keys));

foreach (['u8x_sort', 'u8x_asort'] as $sort) {
    $failing = new Text(function (): string {
        throw new DomainException('no text');
    });
    $attempts = [
        [DomainException::class, 'no text', $failing, '', 0],
        [Error::class, 'could not be converted', new stdClass(), '', 0],
        [Error::class, 'Argument #2 ($locale)', 'c', 'zh', 0],
        [Error::class, 'Argument #3 ($flags)', 'c', '', 1],
    ];
    foreach ($attempts as [$class, $message, $value, $locale, $flags]) {
        $array = $before = ['k' => 'b', 5 => 'a', $value];
        $error = thrown_by(function () use ($sort, &$array, $locale, $flags): void {
            $sort($array, $locale, $flags);
        });
        same([$error instanceof $class, strpos($error->getMessage(), $message) !== false, $array], [true, true, $before]);
    }

    // What is sorted is the array as it was passed.
    $array = [str_repeat('c', 2), null, str_repeat('a', 2)];
    $array[1] = $meddler = new Text(function () use (&$array): string {
        $array = null;
        return 'b';
    });
    $sort($array);
    same(array_values($array), ['aa', $meddler, 'cc']);
    // The two refer to each other, which valgrind would call a leak.
    $array = null;
}
same(notices_of(function (): void {
    $nested = [[], 'a'];
    u8x_sort($nested);
}), ['Array to string conversion']);
?>
--EXPECT--
ok
