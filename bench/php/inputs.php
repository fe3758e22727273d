<?php
// The texts that are measured.

declare(strict_types=1);

final class Input
{
    /** @param list<string> $texts One pass calls the function once on each. */
    public function __construct(public string $name, public array $texts)
    {
    }

    /** The same input, with `$code`, an expression of `$s`, applied to each text. */
    public function mapped(string $code): self
    {
        return new self($this->name, array_map(eval("return fn (string \$s): string => $code;"), $this->texts));
    }

    /**
     * Copies that nothing is known about, or that carry PHP's valid-UTF-8 flag. Every pass gets new
     * ones, so neither side gains from what it learnt in an earlier pass.
     * @return list<string>
     */
    public function copies(bool $flagged): array
    {
        $copies = array_map(fn (string $text): string => strrev(strrev($text)), $this->texts);
        if ($flagged) {
            array_map('u8x_check_encoding', $copies);
        }
        return $copies;
    }
}

final class Inputs
{
    private const SHORT_STRINGS = 16000;

    public function __construct(private string $folder)
    {
    }

    public function mixed(): Input
    {
        return new Input('mixed', [$this->joined('corpus/mars-*.txt')]);
    }

    public function sentences(): Input
    {
        return new Input('sentences', [$this->joined('sentences/*.txt')]);
    }

    public function russian(): Input
    {
        return new Input('Russian', [$this->joined('corpus/mars-russian.txt')]);
    }

    /** Sentences in one language, a line each. */
    public function prose(string $language): Input
    {
        return new Input($language, [$this->joined("sentences/$language.txt")]);
    }

    public function russianSentences(): Input
    {
        return new Input('Russian sentences', explode("\n", trim($this->joined('sentences/ru.txt'))));
    }

    public function shortRussian(int $bytes): Input
    {
        return $this->cut("$bytes B Russian", $this->joined('sentences/ru.txt'), $bytes);
    }

    public function shortAscii(int $bytes): Input
    {
        $english = preg_replace('/[^ -~]+/', ' ', $this->joined('corpus/mars-english.txt'));
        return $this->cut("$bytes B ASCII", $english, $bytes);
    }

    private function cut(string $name, string $text, int $bytes): Input
    {
        $step = intdiv(strlen($text) - $bytes, self::SHORT_STRINGS);
        $cutAt = fn (int $i): string => mb_strcut($text, $i * $step, $bytes);
        return new Input($name, array_map($cutAt, range(0, self::SHORT_STRINGS - 1)));
    }

    private function joined(string $pattern): string
    {
        $paths = glob("$this->folder/$pattern");
        if (!$paths) {
            throw new RuntimeException("No $pattern in $this->folder: set U8X_TEST_DATA");
        }
        return implode(array_map('file_get_contents', $paths));
    }
}
