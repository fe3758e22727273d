<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOException;
use U8x\TextException;

/**
 * Brings the copy up to date: removes its rows that are no longer exact copies, and then copies
 * those that are missing. In that order, a unique value can have moved from one row to another.
 */
final class Sync
{
    /** The keys, as the new table has them, of the rows that are right. */
    private const CURRENT = 'u8x_current';

    private PDO $db;
    private Table $table;
    private Findings $findings;
    private string $targetSql;

    public function __construct(PDO $db, Table $table)
    {
        $this->db = $db;
        $this->table = $table;
        $this->findings = new Findings(false);
        $this->targetSql = quote($table->options->target);
    }

    /** True if every row could be copied. */
    public function run(): bool
    {
        (new Contents($this->table, $this->findings))->check();
        if ($this->findings->problems > 0) {
            echo "nothing was changed; problems: {$this->findings->problems}\n";
            return false;
        }
        [$missing, $last] = $this->compare();
        $same = array_map(fn (Column $c): string => "current.{$c->sql} = {$this->targetSql}.{$c->sql}", $this->table->key);
        $removed = $this->db->exec(
            "DELETE FROM {$this->targetSql} WHERE NOT EXISTS (SELECT 1 FROM " . self::CURRENT . ' AS current WHERE ' . implode(' AND ', $same) . ')'
        );
        $copied = array_sum(array_map([$this, 'copy'], array_chunk($missing, $this->table->options->batch)));
        (new Progress($this->db, $this->table->options))->setLastKey($last);
        (new Copy($this->db, $this->table))->carryNextId();

        $this->findings->flush();
        echo "removed $removed stale rows and copied $copied; problems: {$this->findings->problems}\n";
        return $this->findings->problems === 0;
    }

    /** @return array{list<list<string>>, ?list<string>} The keys of the rows without an exact copy, and the last of all. */
    private function compare(): array
    {
        $key = implode(', ', array_map(fn (Column $column): string => "new.{$column->sql}", $this->table->key));
        $index = array_map(
            fn (array $part): string => $part['column']->sql . ($part['prefix'] === null ? '' : "({$part['prefix']})"),
            $this->table->indexes['PRIMARY']['parts']
        );
        $this->db->exec(
            'CREATE TEMPORARY TABLE ' . self::CURRENT . ' (KEY (' . implode(', ', $index) . ")) SELECT $key FROM {$this->targetSql} AS new LIMIT 0"
        );
        $verification = new Verification($this->db, $this->table);
        $record = $verification->prepare('INSERT INTO ' . self::CURRENT . " SELECT $key");
        [$missing, $last] = [[], null];
        foreach ($this->table->batches() as $rows) {
            foreach ($rows as $row) {
                if (!$verification->finds($record, $row)) {
                    $missing[] = $row['key'];
                }
                $last = $row['key'];
            }
        }
        return [$missing, $last];
    }

    /** @param list<list<string>> $keys */
    private function copy(array $keys): int
    {
        $target = new Target($this->db, $this->table);
        $insert = $target->prepareInsert($this->targetSql);
        $copied = 0;
        $this->db->beginTransaction();
        foreach (array_filter(array_map([$this->table, 'lockRow'], $keys)) as $row) {
            try {
                $copied += (int) $insert->execute($target->insertParameters($row));
            } catch (PDOException | TextException $error) {
                $this->findings->count('problem', "a row cannot be copied: {$error->getMessage()}", $row['label']);
            }
        }
        $this->db->commit();
        return $copied;
    }
}
