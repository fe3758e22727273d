--TEST--
U8x\StringMultibyte keeps the habits of String_Multibyte
--FILE--
<?php
require __DIR__ . '/check.inc';

class String_Multibyte extends U8x\StringMultibyte
{
    /**
     * @param string $char
     * @param int $index
     * @return int|false
     */
    public function getCodePoint($char, &$index = 0)
    {
        return parent::getCodePoint($char, $index);
    }
}

/** @return list<int|false> */
function visit(string $text): array
{
    $seen = [];
    for ($i = 0; $i < strlen($text); $i++) {
        $seen[] = (new String_Multibyte())->getCodePoint($text, $i);
    }
    return $seen;
}

$codec = new U8x\StringMultibyte();
$text = hex2bin('D09FD180D0B8D0B2D0B5D182204869');
same(visit($text), [0x41F, 0x440, 0x438, 0x432, 0x435, 0x442, 0x20, 0x48, 0x69]);
same(implode(array_map([$codec, 'getChar'], visit($text))), 'Привет Hi');
same(visit("\0\u{80}\u{800}\u{10000}\u{D7FF}\u{F900}\u{EFFFF}"), [0, 0x80, 0x800, 0x10000, 0xD7FF, 0xF900, 0xEFFFF]);
same(visit("\u{E000}\u{F8FF}\u{FEFF}\u{F0000}\u{10FFFF}a"), [false, false, false, false, false, 0x61]);
same(visit("\x80\xE2\x82a\xF0\x9F"), [false, false, 0x61, false]);

same($codec->getCodePoint('€'), 0x20AC);
same([$codec->getCodePoint('€', $unset), $unset], [0x20AC, 2]);
$index = '1';
same([$codec->getCodePoint('aж', $index), $index], [0x436, 2]);
foreach ([-1, 3, PHP_INT_MAX] as $outside) {
    $index = $outside;
    same([$codec->getCodePoint('€', $index), $index], [false, $outside]);
}
same($codec->getCodePoint(''), false);
$index = [];
throws('TypeError', 'getCodePoint(): Argument #2 ($index)', fn () => $codec->getCodePoint('a', $index));

$typed = new class () {
    public string $index = '0';
};
$codec->getCodePoint('ж', $typed->index);
same($typed->index, '1', 'a typed reference keeps its type');

same($codec->getChar(0xE000), "\u{E000}");
same($codec->getChar(0xFEFF), "\u{FEFF}");
same(array_map([$codec, 'getChar'], [-1, 0xD800, 0xDFFF, 0x110000, 1 << 32]), array_fill(0, 5, false));
?>
--EXPECT--
ok
