<?php
// Prints the tables. Usage: main.php DATA_FOLDER [TABLE_OR_ROW[,TABLE_OR_ROW]...]

declare(strict_types=1);

require __DIR__ . '/inputs.php';
require __DIR__ . '/rows.php';
require __DIR__ . '/timing.php';

/** Prints its head only once it has a row. */
final class Table
{
    private bool $started = false;

    /**
     * @param list<string> $selection
     * @param list<string> $columns
     */
    public function __construct(private array $selection, private string $name, private string $title, private array $columns)
    {
    }

    public function wants(string $row): bool
    {
        return !$this->selection || array_intersect([$this->name, explode(',', $row)[0]], $this->selection);
    }

    /** @param list<string> $cells */
    public function add(array $cells): void
    {
        if (!$this->started) {
            $this->started = true;
            echo "\n### $this->title\n\n";
            $this->add($this->columns);
            $this->add(['---', ...array_fill(1, count($this->columns) - 1, '---:')]);
        }
        echo '| ', implode(' | ', $cells), " |\n";
    }
}

function ratio(float $ours, float $peer, float $target): string
{
    $ratio = $peer / $ours;
    return sprintf('%.*fx', $ratio < 1 ? 2 : ($ratio < 100 ? 1 : 0), $ratio) . ($ratio < $target ? ' **miss**' : '');
}

/** @return list<string> Our figure, the peer's and the ratio; bulk text in GB/s, else in ns. */
function measure(Contest $contest, Input $input, float $target): array
{
    $input = $input->mapped($contest->prepare);
    if (!$contest->agrees($input)) {
        fprintf(STDERR, "note: %s and %s differ on %s\n", $contest->ours, $contest->peer, $input->name);
    }
    $times = $contest->time($input);
    $figure = fn (float $time): string => count($input->texts) === 1
        ? sprintf('%.2f', strlen($input->texts[0]) / $time)
        : sprintf('%.0f', $time);
    return [...array_map($figure, $times), ratio($times[0], $times[1], $target)];
}

/** @param list<string> $selection */
function print_headlines(Inputs $inputs, array $selection): void
{
    $table = new Table($selection, 'bulk', 'PHP, bulk text (GB/s; target 10x)', ['Function', 'Text', 'u8x', 'Peer', 'Ratio']);
    foreach (array_filter(headline_rows(true), $table->wants(...), ARRAY_FILTER_USE_KEY) as $row => $contest) {
        foreach (str_ends_with($row, 'cp1251') ? [$inputs->russian()] : [$inputs->mixed(), $inputs->sentences()] as $input) {
            $table->add([$row, $input->name, ...measure($contest, $input, 10)]);
        }
    }
    $title = 'PHP, 16-byte Russian strings (ns a call, loop included; target 2x)';
    $table = new Table($selection, 'short', $title, ['Function', 'u8x', 'Peer', 'Ratio']);
    foreach (array_filter(headline_rows(false), $table->wants(...), ARRAY_FILTER_USE_KEY) as $row => $contest) {
        $table->add([$row, ...measure($contest, $inputs->shortRussian(16), 2)]);
    }
}

/** @param list<string> $selection */
function print_mirrors(Inputs $inputs, array $selection): void
{
    $texts = [$inputs->shortAscii(16), $inputs->shortRussian(16), $inputs->shortRussian(64), $inputs->russian()];
    $title = 'PHP, every mirror against mbstring (the worse of flagged and not; target 0.9x)';
    $table = new Table($selection, 'mirrors', $title, ['Function', ...array_column($texts, 'name')]);
    foreach (array_filter(mirror_calls(), $table->wants(...), ARRAY_FILTER_USE_KEY) as $row => $call) {
        if (!function_exists("mb_$row")) {
            continue;
        }
        $cells = [$row];
        foreach ($texts as $input) {
            $ratios = array_map(fn (bool $flagged): string => measure(Contest::mirror($call, $flagged), $input, 0.9)[2], [false, true]);
            $cells[] = (float) $ratios[0] < (float) $ratios[1] ? $ratios[0] : $ratios[1];
        }
        $table->add($cells);
    }
}

/** @param list<string> $selection */
function print_loops(Inputs $inputs, array $selection): void
{
    $table = new Table($selection, 'loops', 'PHP, loops over a Russian string (ns a character)', ['Loop', 'Characters', 'u8x', 'mbstring', 'Ratio']);
    $russian = implode($inputs->shortRussian(16)->texts);
    foreach (array_filter(loop_codes(), $table->wants(...), ARRAY_FILTER_USE_KEY) as $row => $code) {
        foreach ([1_000, 10_000, 100_000] as $length) {
            $contest = new Contest(sprintf($code, 'u8x_'), sprintf($code, 'mb_'));
            [$ours, $peer] = $contest->time(new Input($row, [u8x_substr($russian, 0, $length)]));
            $table->add([$row, number_format($length), sprintf('%.1f', $ours / $length), sprintf('%.0f', $peer / $length), ratio($ours, $peer, 1)]);
        }
    }
}

/** @param list<string> $selection */
function print_slow_paths(Inputs $inputs, array $selection): void
{
    $title = 'No slow path (speed on prose, over that of `mb_strtoupper` on Russian)';
    $table = new Table($selection, 'slow', $title, ['Job', 'Language', 'MB/s', 'Ratio', 'Target']);
    $russian = $inputs->prose('ru');
    foreach (array_filter(slow_path_rows(), $table->wants(...), ARRAY_FILTER_USE_KEY) as $row => [$code, $prepare, $languages, $target]) {
        foreach ($languages as $language) {
            $input = $inputs->prose($language)->mapped($prepare);
            [$ours, $unit] = (new Contest($code, 'mb_strtoupper($s)'))->time($input, $russian);
            [$ours, $unit] = [$ours / strlen($input->texts[0]), $unit / strlen($russian->texts[0])];
            $table->add([$row, $language, sprintf('%.0f', 1000 / $ours), ratio($ours, $unit, $target), "{$target}x"]);
        }
    }
}

$selection = isset($argv[2]) ? explode(',', $argv[2]) : [];
$known = ['bulk', 'short', 'mirrors', 'loops', 'slow', ...array_keys(headline_rows(true) + mirror_calls() + loop_codes() + slow_path_rows())];
if (array_diff($selection, $known)) {
    fprintf(STDERR, "The PHP tables and rows are: %s\n", implode(' ', preg_grep('/,/', $known, PREG_GREP_INVERT)));
    exit(2);
}
printf("\nPHP %s, ICU %s, backend %s. \"Flagged\" strings are already known to PHP as valid UTF-8.\n", PHP_VERSION, INTL_ICU_VERSION, u8x_backend());
$inputs = new Inputs($argv[1]);
print_headlines($inputs, $selection);
print_mirrors($inputs, $selection);
print_loops($inputs, $selection);
print_slow_paths($inputs, $selection);
