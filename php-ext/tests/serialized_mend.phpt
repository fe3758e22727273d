--TEST--
Sessions convert, and stale lengths are recounted to what serialize() writes
--FILE--
<?php
require __DIR__ . '/check.inc';

same(u8x_convert_serialized("city|s:4:\"\xCE\xEC\xF1\xEA\";", 'cp1251'), 'city|s:8:"Омск";');
same(u8x_convert_serialized("query|s:5:\"Gr\xF6\xDFe\";page|i:2;", 'cp1252'), 'query|s:7:"Größe";page|i:2;');
same(u8x_convert_serialized("s:5:\"\xF1\xEA\xEB\xE0\xE4\";\n", 'cp1251'), "s:10:\"склад\";\n");
$log = str_repeat("\e[32mOK\e[0m test passed\n", 100);
same(u8x_convert_serialized(serialize([$log, "\xCF\xF0\xE8\xE2\xE5\xF2, \xEC\xE8\xF0"]), 'auto'), serialize([$log, 'Привет, мир']));
fails_at(11, U8X_ERR_AMBIGUOUS, fn () => u8x_mend_serialized('a:2:{i:0;s:9:"a";i:1;s:9:"b";i:1;s:9:"c";}'));
fails_at(0, U8X_ERR_SYNTAX, fn () => u8x_mend_serialized('?'));

/** @return mixed */
function structure(string $word, int $depth)
{
    $text = function () use ($word): string {
        $pieces = [$word, $word, 'a', ' ', '";', '}', '"', ';', "\n", 'i:1;', '|'];
        for ($text = 't', $left = mt_rand(0, 8); $left > 0; $left--) {
            $text .= $pieces[mt_rand(0, count($pieces) - 1)];
        }
        // The end of a nested layer, as far as anyone can tell once the lengths are stale.
        $GLOBALS['ends_a_layer'] |= preg_match('/";(\n|i:1;)*}(\n|i:1;|})*(";|$)/', $text);
        return $text;
    };
    $kind = mt_rand(0, $depth > 0 ? 7 : 2);
    if ($kind < 3) {
        return $kind ? $text() : [null, true, 42, 1.5][mt_rand(0, 3)];
    }
    for ($array = [], $left = mt_rand(0, 5); $left > 0; $left--) {
        $array[mt_rand(0, 1) ? $text() : $left] = structure($word, $depth - 1);
    }
    return $kind === 3 ? serialize($array) : ($kind === 4 ? (object) $array : $array);
}

// A search-and-replace that makes strings longer, and one that makes them shorter.
foreach ([['@', 'ёж'], ['http://old.example', '/']] as [$old, $new]) {
    for ($seed = 0; $seed < 3000; $seed++) {
        $ends_a_layer = 0;
        mt_srand($seed);
        $stale = str_replace($old, $new, serialize(structure($old, 4)));
        mt_srand($seed);
        $wanted = serialize(structure($new, 4));
        same(u8x_mend_serialized($wanted), $wanted);
        try {
            same(u8x_mend_serialized($stale), $wanted);
        } catch (U8x\TextException $refusal) {
            // A stale length that lands on the end of a later string gives a second reading too.
            preg_match('/(\d+):"/', $stale, $head, PREG_OFFSET_CAPTURE, $refusal->getOffset());
            $lands = $head && substr($stale, $head[0][1] + strlen($head[0][0]) + (int) $head[1][0], 2) === '";';
            same($ends_a_layer || $lands && $refusal->getCode() === U8X_ERR_AMBIGUOUS, true, "seed $seed is refused");
        }
    }
}
?>
--EXPECT--
ok
