<?php

declare(strict_types=1);

namespace Migration;

/** Prints what is found, and counts the problems. */
final class Findings
{
    private const EXAMPLES = 5;

    public int $problems = 0;
    /** @var array<string, array{level: string, count: int, rows: list<string>}> By message. */
    private array $pending = [];
    private bool $showsNotes;

    public function __construct(bool $showsNotes = true)
    {
        $this->showsNotes = $showsNotes;
    }

    /** Data must not reach a terminal as controls. */
    public static function visible(string $text, bool $keepsLines = false): string
    {
        $unsafe = '/' . ($keepsLines ? '(?![\t\n]|\r\n)' : '') . '[\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}]/u';
        return (string) preg_replace($unsafe, '?', u8x_scrub($text));
    }

    /** $level is problem, warning or note. */
    public function report(string $level, string $message): void
    {
        $this->problems += $level === 'problem' ? 1 : 0;
        if ($level !== 'note' || $this->showsNotes) {
            echo "$level: ", self::visible($message), "\n";
        }
    }

    /** Notes a finding in one row. flush() reports each with the first of its rows. */
    public function count(string $level, string $message, string $row): void
    {
        $this->pending[$message] ??= ['level' => $level, 'count' => 0, 'rows' => []];
        if (++$this->pending[$message]['count'] <= self::EXAMPLES) {
            $this->pending[$message]['rows'][] = $row;
        }
    }

    public function flush(): void
    {
        foreach ($this->pending as $message => ['level' => $level, 'count' => $count, 'rows' => $rows]) {
            $this->report($level, "$message; rows: " . implode(', ', $rows) . " ($count in all)");
        }
        $this->pending = [];
    }
}
