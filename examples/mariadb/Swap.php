<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOException;
use RuntimeException;

/**
 * Gives each copy the name of its source. RENAME TABLE alone would leave the triggers on the old
 * table, and make foreign keys follow it, so those are taken off before and put on after.
 */
final class Swap
{
    private const OLD_SUFFIX = '_old';

    private PDO $db;
    /** @var array<string, Table> By the quoted name with its database. */
    private array $tables = [];
    /** @var array<string, ForeignKey> */
    private array $foreignKeys = [];

    public function __construct(PDO $db, Table $first)
    {
        $this->db = $db;
        $progress = new Progress($db, $first->options);
        $others = array_map(fn (string $name): Table => new Table($db, $progress->optionsOf($name)), $first->options->with);
        $database = quote((string) $db->query('SELECT DATABASE()')->fetchColumn());
        foreach ([$first, ...$others] as $table) {
            if ($progress->exists($table->name . self::OLD_SUFFIX)) {
                throw new RuntimeException('the table ' . $table->name . self::OLD_SUFFIX . ' exists already; rename or drop it');
            }
            $this->tables["$database.{$table->sql}"] = $table;
            $this->foreignKeys += ForeignKey::around($db, $table);
        }
    }

    /** False, with nothing changed, if the copies are not ready; or if a write came in between. */
    public function run(): bool
    {
        $checksums = $this->checksums('');
        $isCurrent = fn (Table $table): bool => (new Verification($this->db, $table))->run();
        if (!$this->checkForeignKeys() || count(array_filter($this->tables, $isCurrent)) < count($this->tables)) {
            echo "nothing was switched; stop the writes, settle the problems and run sync\n";
            return false;
        }
        foreach ($this->tables as $table) {
            (new Copy($this->db, $table))->carryNextId();
        }
        $this->perform($this->steps());
        foreach ($this->tables as $table) {
            (new Progress($this->db, $table->options))->forget();
            echo "switched {$table->name}; the old table is {$table->name}", self::OLD_SUFFIX, "\n";
        }
        if ($this->checksums(self::OLD_SUFFIX) !== $checksums) {
            echo "problem: an old table was written to during the switch, and the new one may lack that change\n";
            return false;
        }
        return true;
    }

    /** @return list<?string> */
    private function checksums(string $suffix): array
    {
        $names = array_map(fn (Table $table): string => quote($table->name . $suffix), $this->tables);
        return $this->db->query('CHECKSUM TABLE ' . implode(', ', $names))->fetchAll(PDO::FETCH_COLUMN, 1);
    }

    /** The server wants the same collation at both ends of a foreign key. */
    private function checkForeignKeys(): bool
    {
        $findings = new Findings();
        foreach ($this->foreignKeys as $key) {
            foreach ($key->columns as [$child, $parent]) {
                if ($this->collationAfter($key->child, $child) !== $this->collationAfter($key->parent, $parent)) {
                    $findings->report('problem', "foreign key {$key->name} joins {$key->child} and {$key->parent} by text, "
                        . 'which would differ in collation: copy both alike, and switch them together (see --with)');
                }
            }
        }
        return $findings->problems === 0;
    }

    private function collationAfter(string $table, string $column): string
    {
        $table = isset($this->tables[$table]) ? quote($this->tables[$table]->options->target) : $table;
        return (string) $this->db->query('SELECT COLLATION(MAX(' . quote($column) . ")) FROM $table WHERE FALSE")->fetchColumn();
    }

    /** @return list<array{list<string>, list<string>}> The statements of each step, and those that undo it. */
    private function steps(): array
    {
        $off = $on = $renames = $reversals = [];
        foreach ($this->foreignKeys as $key) {
            $off[] = [[$key->dropSql()], [$key->addSql()]];
            $on[] = [[$key->addSql()], [$key->dropSql()]];
        }
        foreach ($this->tables as $table) {
            foreach (Trigger::on($this->db, $table) as $trigger) {
                // Undone in reverse, so that they are made again in their order.
                array_unshift($off, [[$trigger->dropSql()], $trigger->restoreSql()]);
                $on[] = [$trigger->createSql($table->options->collation), [$trigger->dropSql()]];
            }
            [$old, $copy] = [quote($table->name . self::OLD_SUFFIX), quote($table->options->target)];
            $renames[] = "{$table->sql} TO $old, $copy TO {$table->sql}";
            $reversals[] = "{$table->sql} TO $copy, $old TO {$table->sql}";
        }
        return [...$off, [['RENAME TABLE ' . implode(', ', $renames)], ['RENAME TABLE ' . implode(', ', $reversals)]], ...$on];
    }

    /**
     * Schema changes cannot be rolled back. So a failure undoes the steps before it, and all are
     * printed first, for the case that this process is killed.
     *
     * @param list<array{list<string>, list<string>}> $steps
     */
    private function perform(array $steps): void
    {
        foreach (array_merge(...array_column($steps, 0)) as $statement) {
            echo Findings::visible($statement, true), ";\n";
        }
        // The rows satisfied the keys before, and are the same.
        $this->db->exec('SET foreign_key_checks = 0');
        $undoing = [];
        try {
            foreach ($steps as [$statements, $undo]) {
                array_map([$this->db, 'exec'], $statements);
                array_unshift($undoing, ...$undo);
            }
        } catch (PDOException $error) {
            array_map([$this->db, 'exec'], ['SET ' . SESSION, ...$undoing]);
            throw new RuntimeException("the switch failed, and was undone: {$error->getMessage()}", 0, $error);
        }
    }
}
