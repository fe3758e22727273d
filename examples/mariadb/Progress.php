<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use RuntimeException;

/** The table u8x_migration, which has for each copy its options and the key of its last row. */
final class Progress
{
    public const TABLE = 'u8x_migration';

    private PDO $db;
    private Options $options;

    public function __construct(PDO $db, Options $options)
    {
        $this->db = $db;
        $this->options = $options;
    }

    /** Whether an earlier run made the new table. A table of other origin is never written to. */
    public function hasStarted(): bool
    {
        if (!$this->exists($this->options->target)) {
            return false;
        }
        $settings = $this->exists(self::TABLE) ? $this->read('settings') : false;
        if ($settings === false) {
            throw new RuntimeException("the table {$this->options->target} exists already; choose another --target");
        }
        if ($settings !== $this->options->settings()) {
            throw new RuntimeException("{$this->options->target} was begun with other options: $settings");
        }
        return true;
    }

    public function start(): void
    {
        $this->db->exec('CREATE TABLE IF NOT EXISTS ' . self::TABLE . ' (
            target VARCHAR(64) PRIMARY KEY, settings TEXT NOT NULL, last_key TEXT NOT NULL
        ) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin');
        $this->db->prepare('REPLACE INTO ' . self::TABLE . " VALUES (?, ?, 'null')")
            ->execute([$this->options->target, $this->options->settings()]);
    }

    /**
     * The lock makes a second run wait for this batch instead of copying it again.
     *
     * @return ?list<string>
     */
    public function lockLastKey(): ?array
    {
        return json_decode($this->read('last_key', 'FOR UPDATE'), true, 2, JSON_THROW_ON_ERROR);
    }

    /** @param ?list<string> $key */
    public function setLastKey(?array $key): void
    {
        $this->db->prepare('UPDATE ' . self::TABLE . ' SET last_key = ? WHERE target = ?')
            ->execute([json_encode($key), $this->options->target]);
    }

    public function forget(): void
    {
        $this->db->prepare('DELETE FROM ' . self::TABLE . ' WHERE target = ?')->execute([$this->options->target]);
    }

    /** The options with which the table $name was copied. */
    public function optionsOf(string $name): Options
    {
        $copies = [];
        foreach ($this->db->query('SELECT target, settings FROM ' . self::TABLE)->fetchAll(PDO::FETCH_NUM) as [$target, $settings]) {
            $options = $this->options->forCopy($target, $settings);
            if ($options->table === $name && $this->exists($target)) {
                $copies[] = $options;
            }
        }
        if (count($copies) !== 1) {
            throw new RuntimeException("--with: $name must have one copy, and has " . count($copies));
        }
        return $copies[0];
    }

    public function exists(string $table): bool
    {
        $query = $this->db->prepare('SELECT 1 FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ?');
        $query->execute([$table]);
        return $query->fetchAll() !== [];
    }

    /** @return string|false */
    private function read(string $column, string $locking = '')
    {
        $query = $this->db->prepare("SELECT $column FROM " . self::TABLE . " WHERE target = ? $locking");
        $query->execute([$this->options->target]);
        return $query->fetchAll(PDO::FETCH_COLUMN)[0] ?? false;
    }
}
