<?php
// Assertions for the .phpt files. A failure prints its line; a file that ran checks and had no
// failure prints "ok".

final class Checks
{
    public static int $passed = 0;
    public static int $failed = 0;
}

register_shutdown_function(function (): void {
    echo Checks::$passed > 0 && Checks::$failed === 0 ? "ok\n" : Checks::$failed . " failed\n";
});

/** @param mixed $value */
function shown($value): string
{
    return addcslashes(substr(var_export($value, true), 0, 400), "\0..\37\177..\377");
}

/**
 * @param mixed $got
 * @param mixed $want
 */
function same($got, $want, string $note = ''): void
{
    if ($got === $want) {
        Checks::$passed++;
    } elseif (Checks::$failed++ < 20) {
        $callers = debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS);
        printf("line %d %s: got %s, want %s\n", end($callers)['line'], $note, shown($got), shown($want));
    }
}

function thrown_by(callable $call): ?Throwable
{
    try {
        $call();
        return null;
    } catch (Throwable $thrown) {
        return $thrown;
    }
}

function throws(string $class, string $messagePart, callable $call): void
{
    $thrown = thrown_by($call);
    same($thrown ? get_class($thrown) : 'no exception', $class);
    if ($thrown && strpos($thrown->getMessage(), $messagePart) === false) {
        same($thrown->getMessage(), $messagePart);
    }
}

function refuses(string $messagePart, callable $call): void
{
    throws(PHP_VERSION_ID >= 80000 ? 'ValueError' : 'Error', $messagePart, $call);
}

function fails_at(int $offset, int $code, callable $call): void
{
    $thrown = thrown_by($call);
    same($thrown instanceof U8x\TextException ? [$thrown->getOffset(), $thrown->getCode()] : "$thrown", [$offset, $code]);
}

/** @return list<string> The warnings and deprecations that the call raises. */
function notices_of(callable $call): array
{
    $notices = [];
    set_error_handler(function (int $level, string $message) use (&$notices): bool {
        $notices[] = $message;
        return true;
    });
    try {
        $call();
    } finally {
        restore_error_handler();
    }
    return $notices;
}

/**
 * @template T
 * @param list<T> $choices
 * @return T
 */
function pick(array $choices)
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

/**
 * @param list<string> $alphabet
 * @return list<string>
 */
function random_pieces(array $alphabet, int $count): array
{
    $pieces = [];
    while (count($pieces) < $count) {
        $pieces[] = pick($alphabet);
    }
    return $pieces;
}
