<?php

/** The cases of tests/scripts/memcached.sh. The argument is the server's socket. */

declare(strict_types=1);

use Example\MarkedCache;

require __DIR__ . '/../../examples/memcached/MarkedCache.php';
require __DIR__ . '/../sql/support.php';

$address = "unix://{$_SERVER['argv'][1]}";
$cache = new MarkedCache($address, 'cp1251');
$old = stream_socket_client($address);
$setAsOldCode = function (string $key, int $flags, string $data) use ($old): void {
    fprintf($old, "set %s %d 0 %d\r\n%s\r\n", $key, $flags, strlen($data), $data);
    same(fgets($old), "STORED\r\n", "storing $key");
};
$failure = function (callable $action): string {
    try {
        $action();
        return 'no failure';
    } catch (Exception $error) {
        return $error->getMessage();
    }
};

// "Её" in CP1251 is valid UTF-8 too: only the mark can tell.
$setAsOldCode('word', 0, cp1251('Её'));
$setAsOldCode('list', 0x1, serialize([cp1251('имя') => cp1251('Пётр'), 'age' => 7]));
$setAsOldCode('packed', 0x3, (string) gzcompress(serialize([cp1251('кот')])));
same([$cache->get('word'), $cache->get('list'), $cache->get('packed')], ['Её', ['имя' => 'Пётр', 'age' => 7], ['кот']], 'unmarked items');
same($cache->get('absent'), null, 'a miss');

foreach (['Ÿ', '', "😀\r\nEND\r\n", ['имя' => 'Әлия'], str_repeat('я', 200_000)] as $value) {
    $cache->set('new', $value);
    same($cache->get('new'), $value, 'a marked item');
}
$cache->set('word', 'да');
fwrite($old, "get word\r\n");
same([fgets($old), fgets($old), fgets($old)], ["VALUE word 4 4\r\n", "да\r\n", "END\r\n"], 'the mark, as the server has it');

says($failure(fn () => $cache->set('bad', cp1251('кот'))), 'not UTF-8');
says($failure(fn () => $cache->get('two words')), 'no space or control');
says($failure(fn () => $cache->set('huge', str_repeat('x', 2_000_000))), 'too large');
same($cache->get('word'), 'да', 'the connection after those failures');
