<?php
// Compares u8x_slug with symfony/string and Laravel on the titles of Wikipedia articles that the
// corpus links to. Prints how often they agree, and fails where docs/transliteration.md says they do.
//
// Usage: slug-peers.php DATA_FOLDER

declare(strict_types=1);

require 'Symfony/Component/String/autoload.php';
require 'Illuminate/Support/autoload.php';

/** @return list<string> */
function titles_in(string $file): array
{
    $text = (string) preg_replace('/\s+/', ' ', (string) file_get_contents($file));
    preg_match_all('~\]\(/wiki/\S+ "([^"]+)"\)~', $text, $matches);
    return array_values(array_unique(array_map('stripslashes', $matches[1])));
}

/** @param list<string> $titles */
function share(array $titles, callable $agrees): string
{
    return sprintf('%.0f%%', 100 * count(array_filter($titles, $agrees)) / count($titles));
}

$slugger = new Symfony\Component\String\Slugger\AsciiSlugger();
$languages = [
    'english' => 'en', 'french' => 'fr', 'german' => 'de', 'czech' => 'cs', 'turkish' => 'tr',
    'vietnamese' => 'vi', 'russian' => 'ru', 'greek' => 'el', 'chinese' => 'zh',
];
$status = 0;
echo "| Titles | Count | As symfony/string | As Laravel |\n| --- | --: | --: | --: |\n";
foreach ($languages as $name => $tag) {
    $titles = titles_in("$argv[1]/corpus/mars-$name.txt");
    $asSymfony = fn (string $title): bool => u8x_slug($title, $tag) === strtolower((string) $slugger->slug($title, '-', $tag));
    $asLaravel = fn (string $title): bool => u8x_slug($title, $tag) === Illuminate\Support\Str::slug($title, '-', $tag);
    printf("| %s | %d | %s | %s |\n", ucfirst($name), count($titles), share($titles, $asSymfony), share($titles, $asLaravel));

    foreach (preg_grep('/^[A-Za-z0-9À-ÖØ-öø-ſ -]+$/u', $titles) as $title) {
        if (!$asSymfony($title) && !$asLaravel($title)) {
            echo "Latin letters alone, yet like neither peer: $title\n";
            $status = 1;
        }
    }
}
exit($status);
