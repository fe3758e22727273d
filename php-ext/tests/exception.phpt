--TEST--
U8x\TextException names the byte and the cause, and survives serialization
--FILE--
<?php
require __DIR__ . '/check.inc';

$exception = thrown_by(fn () => u8x_code_points("abc\xED\xA0\x80"));
same($exception instanceof UnexpectedValueException, true);
same(preg_match('/^u8x_code_points\(\): At byte 3: .*surrogate/i', $exception->getMessage()), 1);
same((new U8x\TextException('by hand'))->getOffset(), 0);

try {
    u8x_code_points("ab\xFF");
} catch (U8x\TextException $exception) {
    same(unserialize(serialize($exception))->getOffset(), 2);
}
?>
--EXPECT--
ok
