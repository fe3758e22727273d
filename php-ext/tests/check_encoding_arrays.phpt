--TEST--
check_encoding looks at the keys and values of nested arrays
--FILE--
<?php
require __DIR__ . '/check.inc';

$shared = ['ж' => str_repeat('я', 2)];
same(u8x_check_encoding([1, 1.5, null, true, [], $shared, $shared, [&$shared]]), true);
same(u8x_check_encoding([[["\xFF"]], 'a']), false);
same(u8x_check_encoding([["\xFF" => 1]]), false);
same(u8x_check_encoding([$shared], 'ASCII'), false);
same(u8x_check_encoding([$shared]), true, 'an early exit leaves no array marked');
same(u8x_check_encoding([new stdClass()]), false);

$circle = ['a'];
$circle[] = &$circle;
same(count(notices_of(fn () => same(u8x_check_encoding($circle), false))), 1);
$circle = null;

$deep = ["\xFF"];
for ($depth = 0; $depth < 5000; $depth++) {
    $deep = [$deep];
}
same(u8x_check_encoding($deep), false);
?>
--EXPECT--
ok
