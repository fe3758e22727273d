<?php
// Prints the time of u8x_sort() against intl's Collator::sort(). Usage: collate.php DATA_FOLDER

declare(strict_types=1);

const WORDS = 100_000;
const TURNS = 3;
const TARGET = 10;

/**
 * @param list<string> $files
 * @return list<string> Words drawn evenly from the files' vocabularies.
 */
function draw_words(string $folder, array $files): array
{
    $vocabulary = fn (string $file): array => array_values(array_unique(
        preg_split('/\PL+/u', file_get_contents("$folder/$file.txt"), flags: PREG_SPLIT_NO_EMPTY),
    ));
    $vocabularies = array_map($vocabulary, $files);
    $pick = fn (array $choices): mixed => $choices[mt_rand(0, count($choices) - 1)];
    mt_srand(1);
    return array_map(fn (): string => (string) $pick($pick($vocabularies)), range(1, WORDS));
}

$inputs = [
    'Russian' => ['ru', ['sentences/ru']],
    'German' => ['de', ['sentences/de']],
    'Czech' => ['cs', ['sentences/cs']],
    'Vietnamese' => ['vi', ['sentences-world/vi']],
    'mixed' => ['root', ['sentences/ru', 'sentences/de', 'sentences/cs', 'sentences-world/vi', 'sentences/el', 'sentences/fr']],
];

printf("Sorting %d words in PHP %s, in ms (target %dx).\n\n", WORDS, PHP_VERSION, TARGET);
echo "| Words | `u8x_sort` | `Collator::sort` | Ratio |\n| --- | --: | --: | --: |\n";
foreach ($inputs as $name => [$locale, $files]) {
    [$words, $collator] = [draw_words($argv[1], $files), new Collator($locale)];
    $sorts = [
        fn (array &$array): bool => u8x_sort($array, $locale),
        fn (array &$array): bool => $collator->sort($array),
    ];
    [$best, $sorted] = [[INF, INF], []];
    for ($turn = 0; $turn < TURNS; $turn++) {
        foreach ($sorts as $side => $sort) {
            $sorted[$side] = $words;
            $start = hrtime(true);
            $sort($sorted[$side]);
            $best[$side] = min($best[$side], (hrtime(true) - $start) / 1e6);
        }
    }
    if ($sorted[0] !== $sorted[1]) {
        throw new RuntimeException("$name: the orders differ");
    }
    $ratio = $best[1] / $best[0];
    printf("| %s | %.1f | %.0f | %s |\n", $name, $best[0], $best[1], sprintf($ratio < TARGET ? '**%.1fx miss**' : '%.1fx', $ratio));
}
echo "\n";
