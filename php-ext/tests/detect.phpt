--TEST--
detect names a charset that to_utf8 takes, and repair names its steps
--FILE--
<?php
require __DIR__ . '/check.inc';

$text = 'Съешь ещё этих мягких французских булок';
foreach (['windows-1251', 'KOI8-R', 'CP866', 'ISO-8859-5', 'UTF-8'] as $label) {
    $bytes = u8x_from_utf8($text, $label);
    same(u8x_to_utf8($bytes, u8x_detect($bytes, null, $confidence)), $text);
    same(is_float($confidence) && $confidence > 0.4 && $confidence <= 1, true, "$label $confidence");
    same(u8x_to_utf8($bytes), $text);
}
same(u8x_detect('plain'), 'ASCII');
same(u8x_detect("\xE6\xF3\xEA", ['koi8-r']), 'KOI8-R');
$binary = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01";
same(u8x_detect($binary), 'binary');
same(thrown_by(fn () => u8x_to_utf8($binary))->getCode(), U8X_ERR_BINARY);
refuses('must not be empty', fn () => u8x_detect('a', []));
refuses('must be a known charset', fn () => u8x_detect('a', ['CP1251', 'klingon']));
refuses('can be detected', fn () => u8x_detect('a', ['auto']));
throws('TypeError', 'must hold only strings', fn () => u8x_detect('a', [1251]));

$steps = 'replaced';
same(u8x_repair(u8x_to_utf8($text, 'CP1251'), 0, $steps), $text);
same($steps, ['UTF-8 read as windows-1251']);
same([u8x_repair($text, 0, $steps), $steps], [$text, []]);
same(u8x_repair("\xED\xA0\xBD\xED\xB8\x80"), '😀');
fails_at(6, U8X_ERR_INVALID_BYTE, fn () => u8x_repair("\xED\xA0\xBD\xED\xB8\x80\xFF"));

$typed = new class () {
    public int $number = 0;
    public array $list = [];
};
throws('TypeError', 'Cannot assign', fn () => u8x_repair($text, 0, $typed->number));
throws('TypeError', 'Cannot assign', fn () => u8x_detect($text, null, $typed->list));
?>
--EXPECT--
ok
