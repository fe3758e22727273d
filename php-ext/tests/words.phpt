--TEST--
Words, line breaks, wrapping, capitals and replacing by position
--FILE--
<?php
require __DIR__ . '/check.inc';

$text = "Don't pay 3.50, Ёж — 日本!";
same(u8x_words($text), ["Don't", 'pay', '3.50', 'Ёж', '日', '本']);
same(u8x_word_count($text), 6);
same(u8x_words(str_repeat('ёж, ', 1000)), array_fill(0, 1000, 'ёж'));
same([u8x_words(''), u8x_words('?!'), u8x_words("a\xFFb")], [[], [], ['a', 'b']]);
same(u8x_word_breaks('ёж, x'), [4, 5, 6, 7]);
same(u8x_line_breaks("well-known fact\nя"), [5, 11, 16, 18]);
same(u8x_line_breaks(str_repeat('日', 700)), range(3, 2100, 3));
same(u8x_line_breaks(''), []);

same(u8x_wrap('Съешь же ещё этих', 8), "Съешь же\nещё этих");
same(u8x_wrap('日本語、の本。', 6, '<br>'), '日本<br>語、の<br>本。');
same(u8x_wrap("абвгд\r\nе\xFF", 2, "\n", true), "аб\nвг\nд\r\nе\xFF");
same(u8x_wrap(str_repeat('я ', 38) . 'я'), str_repeat('я ', 37) . "я\nя");
refuses('Argument #2 ($width) must be greater than 0', fn () => u8x_wrap('a', 0));
refuses('Argument #3 ($break) must be valid UTF-8, and not empty', fn () => u8x_wrap('a', 1, ''));

same(u8x_truncate('Съешь же ещё', null, 11, null, null, '…', true), 'Съешь же…');
same(u8x_truncate('Съешь же ещё', null, 4, null, null, '…', true), 'Съе…');

same(u8x_ucwords("ёж иВан\tǆep-x"), "Ёж ИВан\tǅep-x");
same(u8x_ucwords('iki', U8X_LANG_TR), 'İki');
fails_at(2, U8X_ERR_INVALID_BYTE, fn () => u8x_ucwords("a \xFF"));

same(u8x_substr_replace('Привет', 'ю', 3, -1), 'Приют');
same(u8x_substr_replace("\xD0-\x96", '+', 1, 1), "\xD0+\x96");
fails_at(1, U8X_ERR_CUT_SHORT, fn () => u8x_substr_replace("\xD0-\x96", '', 1, 1));

// On ASCII they are PHP's own.
mt_srand(1);
for ($round = 0; $round < 2000; $round++) {
    $line = implode(' ', random_pieces(['a', 'to', 'the', 'quick', 'wonderful'], mt_rand(0, 9)));
    $width = mt_rand(1, 14);
    same(u8x_wrap($line, $width), wordwrap($line, $width), "$line at $width");
    same(u8x_wrap($line, $width, '|', true), wordwrap($line, $width, '|', true), "$line at $width");

    $ascii = implode(random_pieces(['a', 'B', ' ', "\t", "\v", "\0", '-', '1'], mt_rand(0, 9)));
    same(u8x_ucwords($ascii), ucwords($ascii));
    [$offset, $length] = [mt_rand(-11, 11), pick([null, mt_rand(-11, 11)])];
    same(u8x_substr_replace($ascii, 'xy', $offset, $length), substr_replace($ascii, 'xy', $offset, $length ?? 99));
}
same(u8x_substr_replace('абв', 'x', PHP_INT_MIN, PHP_INT_MIN), 'xабв');
?>
--EXPECT--
ok
