--TEST--
Stream filters throw on bad text with its offset, and explain a bad name
--FILE--
<?php
require __DIR__ . '/check.inc';

/** @return resource */
function reading(string $text, string $filter, ?int $flags = null)
{
    $stream = tmpfile();
    fwrite($stream, $text);
    rewind($stream);
    stream_filter_append($stream, $filter, STREAM_FILTER_READ, $flags);
    return $stream;
}

$long = str_repeat('ж', 20000);
fails_at(40000, U8X_ERR_INVALID_BYTE, fn () => stream_get_contents(reading("$long\xFF$long", 'u8x.validate')));
fails_at(40000, U8X_ERR_INCOMPLETE, fn () => stream_get_contents(reading("$long\xD0", 'u8x.nfc')));
fails_at(2, U8X_ERR_UNMAPPABLE, fn () => stream_get_contents(reading('ж日', 'u8x.from_utf8.CP1251')));
$marks = 'a' . str_repeat("\u{301}", 10000);
same(thrown_by(fn () => stream_get_contents(reading($marks, 'u8x.nfc')))->getCode(), U8X_ERR_HOLD_BACK);
same(stream_get_contents(reading("I\xFF", 'u8x.lower', U8X_LANG_TR | U8X_DROP)), 'ı');

$stream = reading("и\u{306}", 'u8x.nfc');
same([stream_get_contents($stream), rewind($stream), stream_get_contents($stream)], ['й', true, 'й']);

ob_start();
$stream = fopen('php://filter/write=u8x.validate/resource=php://output', 'w');
fails_at(2, U8X_ERR_INVALID_BYTE, fn () => fwrite($stream, "ok\xFF, no more"));
fails_at(2, U8X_ERR_INVALID_BYTE, fn () => fwrite($stream, 'still failed'));
fclose($stream);
$stream = fopen('php://filter/write=u8x.validate/resource=php://output', 'w');
fwrite($stream, "!\xD0");
fails_at(1, U8X_ERR_INCOMPLETE, fn () => fclose($stream));
same(ob_get_clean(), 'ok!');

foreach ([
    'u8x.' => 'unknown operation',
    'u8x.nfx' => 'unknown operation',
    'u8x.nfc.loud' => 'unknown flag',
    'u8x.nfc.name' => 'does not take',
    'u8x.to_utf8' => 'charset must follow',
    'u8x.to_utf8.klingon' => 'charset must follow',
    'u8x.to_utf8.auto' => 'needs the whole text',
    'u8x.to_utf8.CP1251.by_line' => 'needs the whole text',
] as $filter => $problem) {
    same(strpos(notices_of(fn () => reading('', $filter))[0], $problem) !== false, true, $filter);
}
$notices = notices_of(fn () => stream_filter_append(tmpfile(), 'u8x.nfc', STREAM_FILTER_READ, 'drop'));
same(strpos($notices[0], 'must be an integer') !== false, true);
?>
--EXPECT--
ok
