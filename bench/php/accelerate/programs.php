<?php
// Ordinary uses of four libraries, as Debian packages them.

declare(strict_types=1);

use Illuminate\Support\Str;
use League\CommonMark\CommonMarkConverter;
use Symfony\Component\String\UnicodeString;
use Twig\Environment;
use Twig\Loader\ArrayLoader;

/** @return list<mixed> */
function symfony_string(string $sentence): array
{
    require_once 'Symfony/Component/String/autoload.php';
    $text = new UnicodeString($sentence);
    return [
        $text->length(), (string) $text->lower(), (string) $text->title(), (string) $text->truncate(30, '…'),
        (string) $text->slice(3, 10), $text->indexOf('ст'), $text->startsWith('Мы'), (string) $text->padEnd(80, '.'),
    ];
}

/** @return list<mixed> */
function laravel_str(string $sentence): array
{
    require_once 'Illuminate/Support/autoload.php';
    return [
        Str::length($sentence), Str::lower($sentence), Str::title($sentence), Str::limit($sentence, 30),
        Str::substr($sentence, 3, 10), Str::contains($sentence, 'ст'), Str::ucfirst($sentence), Str::words($sentence, 5),
    ];
}

function commonmark(string $sentence): string
{
    require_once 'League/CommonMark/autoload.php';
    static $converter = new CommonMarkConverter();
    return (string) $converter->convert("# $sentence\n\n$sentence *$sentence* $sentence [$sentence](/link) $sentence\n\n- $sentence\n");
}

function twig(string $sentence): string
{
    require_once 'Twig/autoload.php';
    static $twig = new Environment(new ArrayLoader([
        'page' => '<h1>{{ text|title }}</h1><p title="{{ text|slice(0, 30) }}">{{ text|capitalize }} ({{ text|length }})</p>{{ text|upper }}',
    ]));
    return $twig->render('page', ['text' => $sentence]);
}
