<?php
// Times unchanged code with u8x.accelerate off and on, in two processes that take turns.
// Usage: main.php DATA_FOLDER [WORD] -- PHP_COMMAND...

declare(strict_types=1);

require __DIR__ . '/rows.php';

const TURNS = 9;

final class Worker
{
    /** @var resource */
    private $process;
    /** @var array<int, resource> */
    private array $pipes = [];

    /** @param list<string> $php */
    public function __construct(array $php, string $data, bool $accelerated)
    {
        $command = [...$php, '-d', 'u8x.accelerate=' . (int) $accelerated, __DIR__ . '/worker.php', $data];
        $this->process = proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $this->pipes) ?: throw new RuntimeException('Cannot start PHP');
    }

    /** @return array{int, string} The nanoseconds of one pass, and a digest of its results. */
    public function pass(string $code, string $input): array
    {
        fwrite($this->pipes[0], json_encode([$code, $input]) . "\n");
        $answer = (string) fgets($this->pipes[1]);
        return json_decode($answer, true) ?? throw new RuntimeException("$code gave: $answer");
    }
}

/** How many times faster the code runs with the setting on. */
function gain(Worker $off, Worker $on, string $code, string $input, float $target): string
{
    [$slow, $fast] = [INF, INF];
    for ($turn = 0; $turn < TURNS; $turn++) {
        [[$offTime, $wanted], [$onTime, $got]] = [$off->pass($code, $input), $on->pass($code, $input)];
        if ($got !== $wanted) {
            throw new RuntimeException("The results of $code differ on $input");
        }
        [$slow, $fast] = [min($slow, $offTime), min($fast, $onTime)];
    }
    $ratio = $slow / $fast;
    return sprintf($ratio < 2 ? '%.2fx' : ($ratio < 100 ? '%.1fx' : '%.0fx'), $ratio) . ($ratio < $target ? ' **miss**' : '');
}

$split = (int) array_search('--', $argv, true);
[$data, $word, $php] = [$argv[1], $split > 2 ? $argv[2] : '', array_slice($argv, $split + 1)];
[$off, $on] = [new Worker($php, $data, false), new Worker($php, $data, true)];

printf("\nPHP %s, ICU %s, backend %s.\n", PHP_VERSION, INTL_ICU_VERSION, u8x_backend());
foreach (tables() as [$title, $target, $inputs, $rows]) {
    echo "\n### u8x.accelerate: $title\n\n| | ", implode(' | ', $inputs), " |\n| --- |", str_repeat(' ---: |', count($inputs)), "\n";
    foreach (array_filter($rows, fn (string $name): bool => str_contains($name, $word), ARRAY_FILTER_USE_KEY) as $name => $code) {
        echo "| $name | ", implode(' | ', array_map(fn (string $input): string => gain($off, $on, $code, $input, $target), $inputs)), " |\n";
    }
}
