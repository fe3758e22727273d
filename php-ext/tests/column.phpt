--TEST--
A column is judged from an array or a generator, and its values are converted by the reading
--FILE--
<?php
require __DIR__ . '/check.inc';

$legacy = "\xD1\xF2\xE0\xF0\xFB\xE9 \xCE\xF1\xEA\xEE\xEB, \xF3\xEB\xE8\xF6\xE0 \xCC\xE8\xF0\xE0";
$values = [$legacy, null, 'plain', 'Нижний Новгород'];
$generator = (function () use ($values): Generator {
    yield from $values;
})();
foreach ([$values, $generator, new ArrayObject($values)] as $iterable) {
    same(u8x_column_judge($iterable, 'latin1', $reading), U8X_COLUMN_OTHER);
    same($reading, 'UTF-8 or windows-1251');
}
same(u8x_column_convert($legacy, 'latin1', $reading), 'Старый Оскол, улица Мира');
same(u8x_column_convert(serialize([$legacy]), 'latin1', $reading), serialize(['Старый Оскол, улица Мира']));
same(u8x_column_judge([$legacy], 'cp1251'), U8X_COLUMN_DECLARED);
same(u8x_column_judge([], 'utf8'), U8X_COLUMN_ASCII);
same(u8x_column_judge(["\xEC", "\xE6"], 'latin1', $reading, 'cp1251'), U8X_COLUMN_DOUBTFUL);

same(u8x_column_convert("\xFC", 'cp866', 'cp866'), 'ⁿ');
same(u8x_column_convert("\xFC", 'latin1', 'cp866'), '№');
same(u8x_column_convert("\xFF\x00", 'latin1', 'binary'), "\xFF\x00");
same(u8x_column_convert("a\xFF", 'greek', 'greek', U8X_REPLACE), "a\u{FFFD}");
fails_at(1, U8X_ERR_UNDEFINED_BYTE, fn () => u8x_column_convert("a\xFF", 'greek', 'greek'));

$failing = function (): Generator {
    yield 'a';
    throw new LogicException('from the generator');
};
foreach (
    [
        fn () => u8x_column_judge($failing(), 'latin1'),
        fn () => u8x_column_judge([1], 'latin1'),
        fn () => u8x_column_judge([], 'windows-1251'),
        fn () => u8x_column_judge([], 'latin1', $reading, 'binary'),
        fn () => u8x_column_convert('', "latin1\0", 'cp1251'),
        fn () => u8x_column_convert('', 'latin1', 'cp1251 or'),
    ] as $call
) {
    try {
        $call();
    } catch (Throwable $error) {
        echo $error->getMessage(), "\n";
    }
}
?>
--EXPECTF--
from the generator
u8x_column_judge(): Argument #1%smust hold only strings and nulls, int given
u8x_column_judge(): Argument #2%smust be the server's name for a known charset, "windows-1251" given
u8x_column_judge(): Argument #4%smust be a charset of text
u8x_column_convert(): Argument #2%smust be the server's name for a known charset, "latin1" given
u8x_column_convert(): Argument #3%smust be a charset or a reading of a column, "cp1251 or" given
ok
