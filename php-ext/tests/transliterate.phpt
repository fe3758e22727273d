--TEST--
Spelling in ASCII, slugs, U8X_TRANSLIT and numeric entities
--FILE--
<?php
require __DIR__ . '/check.inc';

same(u8x_to_ascii('Щука ЩУКА, crème, 北京'), 'Shchuka SHCHUKA, creme, BeiJing');
same(array_map(fn ($scheme) => u8x_to_ascii('Юрий', $scheme), ['ru', 'ru-gost', 'ru-bgn']), ['Iurii', 'Yurij', 'Yuriy']);
same(u8x_to_ascii('Müller', 'de_AT'), 'Mueller');
fails_at(2, U8X_ERR_UNMAPPABLE, fn () => u8x_to_ascii('я😀'));
same([u8x_to_ascii('я😀', '', U8X_REPLACE), u8x_to_ascii('я😀', '', U8X_KEEP)], ['ya?', 'ya😀']);
refuses('Argument #2 ($scheme) must be a known scheme or language, "xx" given', fn () => u8x_to_ascii('a', 'xx'));
refuses('Argument #2 ($scheme) must be a known scheme', fn () => u8x_slug('a', "ru\0"));
refuses('Argument #3 ($flags)', fn () => u8x_to_ascii('a', '', U8X_NAME));

same(u8x_slug(' Don’t panic: 42 щуки! 😀'), 'dont-panic-42-shchuki');
same(u8x_slug('Київ і Львів', 'uk', '_'), 'kyiv_i_lviv');
same(u8x_slug('?'), '');
fails_at(1, U8X_ERR_INVALID_BYTE, fn () => u8x_slug("a\xFF"));
refuses('Argument #3 ($separator) must be valid UTF-8', fn () => u8x_slug('a', '', "\xFF"));

same(u8x_from_utf8('café я', 'CP1251', U8X_TRANSLIT), "cafe \xFF");
same(u8x_from_utf8('ЩЩЩ😀', 'ASCII', U8X_TRANSLIT | U8X_REPLACE), 'SHCHSHCHSHCH?');
same(file_get_contents('php://filter/read=u8x.from_utf8.CP1251.translit/resource=data:,café'), 'cafe');
refuses('Argument #3 ($flags)', fn () => u8x_to_utf8('a', 'CP1251', U8X_TRANSLIT));

same(u8x_decode_entities('С&#1241;лем &#x2014; &#150; &#60;&amp;'), 'Сәлем — – &#60;&amp;');
same(u8x_encode_entities('Сә<'), '&#1057;&#1241;<');
same(u8x_encode_entities('Сә<', 'CP1251'), 'С&#1241;<');
fails_at(1, U8X_ERR_INVALID_BYTE, fn () => u8x_decode_entities("a\xFF"));
fails_at(2, U8X_ERR_UNMAPPABLE, fn () => u8x_encode_entities("я\u{80}"));
refuses('Argument #2 ($charset) must be a known charset', fn () => u8x_encode_entities('a', 'xx'));
refuses('Argument #2 ($charset) cannot be "auto"', fn () => u8x_encode_entities('a', 'auto'));
?>
--EXPECT--
ok
