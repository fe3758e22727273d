<?php
// Prints the worst cost of each function over the crafted texts. Usage: main.php [WORD]...
// With words, it runs the rows whose names hold one, and lists each row's five slowest trials.

declare(strict_types=1);

require __DIR__ . '/calls.php';
require __DIR__ . '/texts.php';

/** The most that a call may cost, in calls of mb_strtoupper on the same bytes. */
const LIMIT = 200;
/** A trial counts as the slowest once it has stayed so for this many timings. */
const TIMINGS = 4;

/** In nanoseconds. Unlike the clock, it stands still while other programs run. */
function processor_time(): int
{
    $usage = getrusage();
    $seconds = $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'];
    return 1000 * (1_000_000 * $seconds + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']);
}

/** One call on one text. */
final class Trial
{
    public float $nanoseconds = INF;
    public int $timings = 0;

    public function __construct(
        public string $code,
        private Closure $call,
        public string $name,
        private string $text,
        private string $needle,
        private float $unit,
    ) {
        $this->time();
    }

    /** Keeps the best time. A refusal of the text is an answer like any other. */
    public function time(): void
    {
        $start = processor_time();
        try {
            ($this->call)($this->text, $this->needle);
        } catch (U8x\TextException) {
        }
        $this->nanoseconds = min($this->nanoseconds, processor_time() - $start);
        $this->timings++;
    }

    public function perByte(): float
    {
        return $this->nanoseconds / strlen($this->text);
    }

    public function cost(): float
    {
        return $this->nanoseconds / $this->unit;
    }
}

function compiled(string $code): Closure
{
    return eval("return fn (string \$s, string \$n): mixed => $code;");
}

/** @return list<string> The code once for each choice among its `{a, b}` alternatives. */
function expanded(string $code): array
{
    if (!preg_match('/\{([^{}]*, [^{}]*)\}/', $code, $group, PREG_OFFSET_CAPTURE)) {
        return [$code];
    }
    $with = fn (string $choice): array => expanded(substr_replace($code, $choice, $group[0][1], strlen($group[0][0])));
    return array_merge(...array_map($with, explode(', ', $group[1][0])));
}

function unit_for(string $text): float
{
    $trial = new Trial('', compiled('mb_strtoupper($s)'), '', $text, '', 1);
    while ($trial->timings < 5 * TIMINGS) {
        $trial->time();
    }
    return $trial->nanoseconds;
}

/**
 * Takes the slowest trial out of `$trials`. Only those that seem slowest are timed again.
 * @param non-empty-array<int, Trial> $trials
 */
function take_slowest(array &$trials): Trial
{
    for (;;) {
        $costs = array_map(fn (Trial $trial): float => $trial->cost(), $trials);
        $index = array_search(max($costs), $costs, true);
        $slowest = $trials[$index];
        if ($slowest->timings >= TIMINGS) {
            unset($trials[$index]);
            return $slowest;
        }
        $slowest->time();
    }
}

$words = array_slice($argv, 1);
$texts = crafted_texts();
[$units, $needles] = [array_map(unit_for(...), $texts), array_map(needles_for(...), $texts)];

printf(
    "## Worst cases\n\nEach function's slowest call over %d crafted texts of %d KiB, from PHP %s on %s. The cost is its\n"
        . "time over that of `mb_strtoupper` on the same bytes. Over %d is a miss.\n\n",
    count($texts), TEXT_BYTES / 1024, PHP_VERSION, u8x_backend(), LIMIT,
);
echo "| Function | Cost | ns a byte | Text | Call |\n| --- | --: | --: | --- | --- |\n";
foreach (calls() as $function => $codes) {
    if ($words && !array_filter($words, fn (string $word): bool => str_contains($function, $word))) {
        continue;
    }
    $trials = [];
    foreach (array_merge(...array_map(expanded(...), $codes)) as $code) {
        $call = compiled($code);
        foreach ($texts as $name => $text) {
            foreach (str_contains($code, '$n') ? $needles[$name] : [''] as $needle) {
                $trials[] = new Trial($code, $call, $name, $text, $needle, $units[$name]);
            }
        }
    }
    for ($shown = 0; $shown < ($words ? 5 : 1); $shown++) {
        $trial = take_slowest($trials);
        $cost = sprintf($trial->cost() > LIMIT ? '**%.0f miss**' : '%.0f', $trial->cost());
        $code = str_replace('|', '\|', $trial->code);
        printf("| %s | %s | %.0f | %s | `%s` |\n", $function, $cost, $trial->perByte(), $trial->name, $code);
    }
}
echo "\n";
