<?php
// Prints the worst cost of each function over the crafted texts. Usage: main.php [WORD]...
// With words, it runs the rows whose names hold one, and lists each row's five slowest trials.

declare(strict_types=1);

require __DIR__ . '/calls.php';
require __DIR__ . '/texts.php';

/** The most that a call may cost, in calls of mb_strtoupper on the same bytes. */
const LIMIT = 200;
/** A trial counts as the slowest once it has stayed so for this many timings. */
const TIMINGS = 5;

/** In nanoseconds. Unlike the clock, it stands still while other programs run. */
function processor_time(): int
{
    $usage = getrusage();
    $seconds = $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'];
    return 1000 * (1_000_000 * $seconds + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']);
}

/** Nanoseconds for each byte of `$text`. A refusal of the text is an answer like any other. */
function time_per_byte(Closure $call, string $text, string $needle = ''): float
{
    $start = processor_time();
    try {
        $call($text, $needle);
    } catch (U8x\TextException) {
    }
    return (processor_time() - $start) / strlen($text);
}

function unit_for(string $text): float
{
    $upper = fn (string $text): string => mb_strtoupper($text);
    return min(array_map(fn (): float => time_per_byte($upper, $text), range(1, 5)));
}

/** One call on one text. */
final class Trial
{
    /** @var list<array{float, float}> The cost and the time per byte of each timing, in order. */
    public array $timings = [];

    public function __construct(
        public string $code,
        private Closure $call,
        public string $name,
        private string $text,
        private string $needle,
    ) {
    }

    /** A machine's speed drifts, so without a `$unit` that is timed on the spot. */
    public function time(?float $unit = null): self
    {
        $time = time_per_byte($this->call, $this->text, $this->needle) / substr_count($this->code, '$s');
        $this->timings[] = [$time / ($unit ?? unit_for($this->text)), $time];
        sort($this->timings);
        return $this;
    }

    /** @return array{float, float} */
    public function median(): array
    {
        return $this->timings[intdiv(count($this->timings) - 1, 2)];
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
    $with = fn (string $choice): array => expanded(substr_replace($code, $choice, (int) $group[0][1], strlen($group[0][0])));
    return array_merge(...array_map($with, explode(', ', $group[1][0])));
}

/**
 * Takes the slowest trial out of `$trials`. Only those that seem slowest are timed again.
 * @param non-empty-array<int, Trial> $trials
 */
function take_slowest(array &$trials): Trial
{
    for (;;) {
        $costs = array_map(fn (Trial $trial): float => $trial->median()[0], $trials);
        $index = array_search(max($costs), $costs, true);
        $slowest = $trials[$index];
        if (count($slowest->timings) >= TIMINGS) {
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
                $trials[] = (new Trial($code, $call, $name, $text, $needle))->time($units[$name]);
            }
        }
    }
    for ($shown = 0; $shown < ($words ? 5 : 1); $shown++) {
        $trial = take_slowest($trials);
        [$cost, $time] = $trial->median();
        $cost = sprintf($cost > LIMIT ? '**%.0f miss**' : '%.0f', $cost);
        $code = str_replace('|', '\|', $trial->code);
        printf("| %s | %s | %.0f | %s | `%s` |\n", $function, $cost, $time, $trial->name, $code);
    }
}
echo "\n";
