<?php
// Times two pieces of PHP code against each other.

declare(strict_types=1);

/** Two expressions of `$s` that must have the same value. */
final class Contest
{
    private const LEAST_TURNS = 7;
    private const NANOSECONDS = 100_000_000;
    /** A pass that takes this long, as a quadratic loop does, is not repeated. */
    private const SLOW_PASS = 1_000_000_000;

    /** @param string $prepare An expression of `$s` that makes the argument, outside the timing. */
    public function __construct(
        public string $ours,
        public string $peer,
        public string $prepare = '$s',
        public bool $flagged = false,
    ) {
    }

    /** `$call` is the call of a mirror, without prefix. */
    public static function mirror(string $call, bool $flagged = false): self
    {
        return new self("u8x_$call", "mb_$call", flagged: $flagged);
    }

    public function agrees(Input $input): bool
    {
        $values = fn (string $code): array => array_map(eval("return fn (string \$s): mixed => $code;"), $input->texts);
        return $values($this->ours) === $values($this->peer);
    }

    /**
     * The best time of one call, ours and the peer's, in nanoseconds. The sides take turns.
     * @param ?Input $peerInput What the peer is given, if not the same.
     * @return array{float, float}
     */
    public function time(Input $input, ?Input $peerInput = null): array
    {
        $passes = array_map(self::compile(...), [$this->ours, $this->peer]);
        [$inputs, $best] = [[$input, $peerInput ?? $input], [INF, INF]];
        $deadline = hrtime(true) + self::NANOSECONDS;
        for ($turn = 0; $turn < self::LEAST_TURNS || hrtime(true) < $deadline; $turn++) {
            foreach ($passes as $side => $pass) {
                $time = $pass($inputs[$side]->copies($this->flagged));
                $best[$side] = min($best[$side], $time / count($inputs[$side]->texts));
                if ($time > self::SLOW_PASS) {
                    unset($passes[$side]);
                }
            }
        }
        return [$best[0], $best[1]];
    }

    /** The code is pasted into the loop, as a call through a variable would cost more than it does. */
    private static function compile(string $code): Closure
    {
        return eval("return function (array \$texts): int {
            \$start = hrtime(true);
            foreach (\$texts as \$s) {
                $code;
            }
            return hrtime(true) - \$start;
        };");
    }
}
