<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOException;
use PDOStatement;
use RuntimeException;
use U8x\TextException;

/**
 * Creates the new table and fills it. Each batch commits together with the key of its last row,
 * so a run that is killed at any moment goes on where it stopped.
 */
final class Copy
{
    private PDO $db;
    private Table $table;
    private Options $options;
    private Progress $progress;
    private Target $target;
    private string $targetSql;

    public function __construct(PDO $db, Table $table)
    {
        $this->db = $db;
        $this->table = $table;
        $this->options = $table->options;
        $this->progress = new Progress($db, $table->options);
        $this->target = new Target($db, $table);
        $this->targetSql = quote($table->options->target);
    }

    public function run(): void
    {
        if (!$this->progress->hasStarted()) {
            $this->createTarget();
        }
        $insert = $this->target->prepareInsert($this->targetSql);
        $copied = 0;
        for ($batch = 0; $batch < $this->options->maxBatches; $batch++) {
            $count = $this->copyBatch($insert);
            $copied += $count;
            if ($count < $this->options->batch) {
                echo "copied $copied rows; {$this->options->target} is complete with {$this->finish()} rows\n";
                return;
            }
        }
        echo "copied $copied rows; run again to go on\n";
    }

    /** The table is shaped under another name first, as a schema change cannot be rolled back. */
    private function createTarget(): void
    {
        $this->progress->start();
        $draft = Progress::TABLE . '_' . md5($this->options->target);
        $this->db->exec("DROP TABLE IF EXISTS $draft");
        $this->target->create($draft);
        $this->db->exec("RENAME TABLE $draft TO {$this->targetSql}");
    }

    private function copyBatch(PDOStatement $insert): int
    {
        $this->db->beginTransaction();
        $after = $this->progress->lockLastKey();
        $rows = $this->table->batchAfter($after, 'LOCK IN SHARE MODE');
        foreach ($rows as $row) {
            try {
                $insert->execute($this->target->insertParameters($row));
            } catch (PDOException | TextException $error) {
                throw new RuntimeException("row {$row['label']}: {$error->getMessage()}", 0, $error);
            }
            $after = $row['key'];
        }
        $this->progress->setLastKey($after);
        $this->db->commit();
        return count($rows);
    }

    /** Checks the number of rows and returns it. */
    private function finish(): int
    {
        [$source, $target] = $this->db
            ->query("SELECT (SELECT COUNT(*) FROM {$this->table->sql}), (SELECT COUNT(*) FROM {$this->targetSql})")
            ->fetchAll(PDO::FETCH_NUM)[0];
        if ($source !== $target) {
            throw new RuntimeException(
                "{$this->table->name} has $source rows and {$this->options->target} has $target: one changed during the copy; run sync"
            );
        }
        $this->carryNextId();
        return (int) $target;
    }

    /** Otherwise the ids of rows deleted from the end would be given out again. */
    public function carryNextId(): void
    {
        // MySQL's information_schema may be a day behind.
        if (preg_match('/^\) .*?\bAUTO_INCREMENT=(\d+)/m', $this->table->definition(true), $next)) {
            $this->db->exec("ALTER TABLE {$this->targetSql} AUTO_INCREMENT = $next[1]");
        }
    }
}
