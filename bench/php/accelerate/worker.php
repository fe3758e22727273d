<?php
// For each line [CODE, INPUT] that it reads, runs the code on every text of the input, and answers
// with the time taken and a digest of the results.

declare(strict_types=1);

require __DIR__ . '/../inputs.php';
require __DIR__ . '/programs.php';

// The libraries are older than the newest PHP.
error_reporting(E_ALL & ~E_DEPRECATED);
set_include_path('/usr/share/php');

$inputs = new Inputs($argv[1]);
$sentences = $inputs->russianSentences()->texts;
$texts = [
    '16 B ASCII' => array_slice($inputs->shortAscii(16)->texts, 0, 2000),
    '16 B Russian' => array_slice($inputs->shortRussian(16)->texts, 0, 2000),
    'Sentences' => array_slice($sentences, 0, 500),
    'A page' => array_map(fn (array $lines): string => implode("\n", $lines), array_chunk(array_slice($sentences, 0, 400), 100)),
];

while ($line = fgets(STDIN)) {
    [$code, $input] = json_decode($line, true);
    // The code is pasted into the loop, as a call through a variable would cost more than it does.
    /** @var Closure(list<string>): array{int, string} $pass */
    $pass = eval("return function (array \$texts): array {
        \$results = [];
        foreach (array_slice(\$texts, 0, 50) as \$s) {
            \$results[] = $code;
        }
        \$texts = array_map(fn (string \$text): string => strrev(strrev(\$text)), \$texts);
        \$start = hrtime(true);
        foreach (\$texts as \$s) {
            $code;
        }
        return [hrtime(true) - \$start, md5(serialize(\$results))];
    };");
    echo json_encode($pass($texts[$input])), "\n";
}
