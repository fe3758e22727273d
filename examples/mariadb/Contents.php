<?php

declare(strict_types=1);

namespace Migration;

use Generator;
use U8x\TextException;

/** Judges what each column really holds, and holds that against how it would be read. */
final class Contents
{
    /** So much of a BLOB tells what it is. */
    private const BLOB_SAMPLE = 4096;

    private Table $table;
    private Findings $findings;

    public function __construct(Table $table, Findings $findings)
    {
        $this->table = $table;
        $this->findings = $findings;
    }

    public function check(): void
    {
        $columns = array_filter($this->table->columns, fn (Column $c): bool => $c->declared !== null && !$c->becomesBinary);
        $verdicts = array_map(fn (Column $column): array => $this->judge($column, null), $columns);
        // A column of a few letters proves nothing, but is in doubt where one like it lies.
        $lies = [];
        foreach ($verdicts as $name => [$judgement, $reading]) {
            if ($judgement === U8X_COLUMN_OTHER && preg_match('/(?:^| or )(?!UTF-8|binary)([\w-]+)$/D', $reading, $legacy)) {
                $lies[(string) $columns[$name]->declared] ??= $legacy[1];
            }
        }
        foreach ($verdicts as $name => [$judgement, $reading]) {
            $column = $columns[$name];
            if ($judgement === U8X_COLUMN_ASCII) {
                if ($column->isConverted) {
                    $this->findings->report('note', "column {$column->name} holds only ASCII");
                }
                continue;
            }
            $neighbour = $lies[(string) $column->declared] ?? null;
            // @mago-expect analysis:paradoxical-condition (it takes all the stub's integer constants for one)
            if ($neighbour !== null && in_array($judgement, [U8X_COLUMN_ASSUMED, U8X_COLUMN_DOUBTFUL], true)) {
                [$judgement, $reading] = $this->judge($column, $neighbour);
            }
            $this->compare($column, $judgement, $reading);
        }
    }

    /** @return array{int, string} */
    private function judge(Column $column, ?string $neighbour): array
    {
        $judgement = u8x_column_judge($this->values($column), (string) $column->declared, $reading, $neighbour);
        return [$judgement, $reading];
    }

    /** @return Generator<string, string> The stored values, by the label of their row. */
    private function values(Column $column): Generator
    {
        foreach (Target::literals($this->table, $column) as $text) {
            yield 'definition' => $this->table->storedBytes($column, $text);
        }
        $sql = $column->declared === 'binary' ? "LEFT({$column->sql}, " . self::BLOB_SAMPLE . ')' : $column->valueSql();
        foreach ($column->hasMembers ? [] : $this->table->batches(['value' => $sql]) as $rows) {
            foreach ($rows as ['label' => $label, 'values' => ['value' => $value]]) {
                if ($value !== null) {
                    yield $label => $value;
                }
            }
        }
    }

    private function compare(Column $column, int $judgement, string $found): void
    {
        $isProved = $judgement === U8X_COLUMN_DECLARED || $judgement === U8X_COLUMN_OTHER;
        // What the user says beats a guess, and what they say of this very column beats a mixture.
        $isOverruled = !$isProved && ($column->isNamed || $column->isReread() && $judgement !== U8X_COLUMN_MIXED);
        // The audit names the rows with binary data in legacy text, and a BLOB may keep its bytes.
        $isBinary = strpos($found, 'binary') === 0 && $column->isConverted || $column->isNamed && $column->reading === 'binary';
        $agrees = $judgement === U8X_COLUMN_ASSUMED || $judgement === U8X_COLUMN_DECLARED && !$column->isReread();
        if ($agrees || $isOverruled || $isBinary) {
            return;
        }
        foreach ($this->values($column) as $row => $value) {
            [$planned, $right] = [self::read($column, $value, $column->reading), self::read($column, $value, $found)];
            if ($planned === $right) {
                continue;
            }
            $holds = $isProved ? 'holds' : ($judgement === U8X_COLUMN_MIXED ? 'is mixed, and may hold' : 'may hold');
            // Reading UTF-8 as a legacy charset can only garble it. Any other word of the user's is the last.
            $garbles = preg_match('/^UTF-8( read as \S+)?$/D', $found) && !preg_match('/utf|read as/i', $column->reading);
            $this->findings->report($column->isNamed && !$garbles ? 'warning' : 'problem', sprintf(
                'column %s is declared %s and would be read as %s, but %s %s (see %s); row %s would become "%s" and not "%s"',
                $column->name,
                (string) $column->declared,
                $column->reading,
                $holds,
                $found,
                escapeshellarg("--from={$column->name}:$found"),
                $row,
                self::excerpt($planned),
                self::excerpt($right)
            ));
            return;
        }
    }

    private static function read(Column $column, string $value, string $reading): string
    {
        try {
            return $column->convert($value, U8X_KEEP, $reading);
        } catch (TextException $error) {
            return $value;
        }
    }

    private static function excerpt(string $text): string
    {
        $first = strcspn($text, implode(array_map('chr', range(0x80, 0xFF))));
        return u8x_substr(substr($text, max(0, $first - 10), 200), 0, 40);
    }
}
