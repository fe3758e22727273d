<?php

/** Catching up with a live table, and putting the copy in its place. */

declare(strict_types=1);

sql(
    'CREATE TABLE towns (name VARCHAR(40) PRIMARY KEY)',
    'CREATE TABLE users (
        id INT PRIMARY KEY AUTO_INCREMENT, login VARCHAR(40) UNIQUE, boss INT, town VARCHAR(40), note VARCHAR(40),
        CONSTRAINT by_boss FOREIGN KEY (boss) REFERENCES users (id),
        CONSTRAINT in_town FOREIGN KEY (town) REFERENCES towns (name) ON UPDATE CASCADE
    )',
    'CREATE TABLE orders (id INT PRIMARY KEY, user INT, CONSTRAINT of_user FOREIGN KEY (user) REFERENCES users (id) ON DELETE CASCADE)',
    "CREATE TRIGGER greet BEFORE INSERT ON users FOR EACH ROW SET NEW.note = 'Здравствуй, д''Артаньян'",
    "CREATE TRIGGER exclaim BEFORE INSERT ON users FOR EACH ROW BEGIN SET NEW.note = CONCAT(NEW.note, '!'); END",
    "INSERT INTO towns VALUES ('Тула'), ('Ярославль'), ('Омск')",
    "INSERT INTO users (login, town) VALUES ('анна', 'Тула'), ('борис', 'Тула'), ('вера', NULL), ('глеб', NULL), ('дарья', NULL)",
    'INSERT INTO orders VALUES (1, 1), (2, 2)',
);
migrate('copy --table=users', 0, 'switch moves them');
migrate('copy --table=towns', 0);

// Two logins change places, a third moves to a new row, and a key of text changes.
sql(
    "UPDATE users SET login = 'никто' WHERE id = 1",
    "UPDATE users SET login = 'анна', boss = 1 WHERE id = 2",
    "UPDATE users SET login = 'борис' WHERE id = 1",
    'DELETE FROM users WHERE id = 3',
    "INSERT INTO users (id, login) VALUES (40, 'вера')",
    "UPDATE towns SET name = 'ТУЛА' WHERE name = 'Тула'",
    "DELETE FROM towns WHERE name = 'Омск'",
);
migrate('switch --table=users --with=towns', 1, 'row 1 is missing', 'nothing was switched');
migrate('sync --table=users --batch=2', 0, 'removed 3 stale rows and copied 3');
migrate('sync --table=towns', 0, 'removed 2 stale rows and copied 1');
migrate('sync --table=users', 0, 'removed 0 stale rows and copied 0');
migrate('copy --table=users', 0, 'copied 0 rows');
same(rows('SELECT * FROM users_utf8 ORDER BY id'), rows('SELECT * FROM users ORDER BY id'), 'rows after a sync');

sql("INSERT INTO users (id, login) VALUES (41, 'алёна'), (42, 'алена')");
migrate('sync --table=users', 1, 'a row cannot be copied', 'Duplicate entry', 'rows: 42 ');
sql('DELETE FROM users WHERE id = 42');

migrate('switch --table=users', 1, 'foreign key in_town joins', '--with');
$before = rows('SELECT * FROM users ORDER BY id');
$attached = fn (): array => [
    rows("SELECT CONSTRAINT_NAME, TABLE_NAME, REFERENCED_TABLE_NAME, UPDATE_RULE, DELETE_RULE
        FROM information_schema.REFERENTIAL_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = 'site' ORDER BY 1"),
    rows("SELECT TRIGGER_NAME, EVENT_OBJECT_TABLE, ACTION_STATEMENT, SQL_MODE FROM information_schema.TRIGGERS
        WHERE TRIGGER_SCHEMA = 'site' ORDER BY ACTION_ORDER"),
];
$wasAttached = $attached();

// A step that fails after the renaming undoes all before it: the ends of a key no longer agree.
sql('ALTER TABLE users_utf8 MODIFY boss BIGINT');
migrate('switch --table=users --with=towns', 2, 'the switch failed, and was undone');
same([$attached(), rows("SHOW TABLES LIKE '%_old'")], [$wasAttached, []], 'after a failed switch');
sql('ALTER TABLE users_utf8 MODIFY boss INT');

migrate('switch --table=users --with=towns', 0, 'switched users; the old table is users_old', 'switched towns');
same($attached(), $wasAttached, 'foreign keys and triggers after the switch');
same([rows('SELECT * FROM users ORDER BY id'), rows('SELECT * FROM users_old ORDER BY id')], [$before, $before], 'rows after the switch');
sql("INSERT INTO users (login) VALUES ('😀')", 'DELETE FROM users WHERE id = 2', "UPDATE towns SET name = 'Тула ☀' WHERE name = 'тула'");
same(rows('SELECT id, login, note FROM users WHERE id > 41'), [[43, '😀', "Здравствуй, д'Артаньян!"]], 'a new row');
same([rows('SELECT id FROM orders'), value('SELECT town FROM users WHERE id = 1')], [[[1]], 'Тула ☀'], 'cascades');
same(rows('SELECT * FROM u8x_migration'), [], 'the progress of a switched table');
