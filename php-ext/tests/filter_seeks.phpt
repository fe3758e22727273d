--TEST--
What a filter holds back is neither lost nor misplaced by a flush or a seek
--FILE--
<?php
require __DIR__ . '/check.inc';

/** @return resource */
function filtered(string $source, string $text, int $chain, string ...$filters)
{
    $stream = fopen($source, 'w+');
    fwrite($stream, $text);
    rewind($stream);
    foreach ($filters as $filter) {
        stream_filter_append($stream, $filter, $chain);
    }
    return $stream;
}

$path = tempnam(sys_get_temp_dir(), 'u8x');
mt_srand(4);
foreach (['php://memory', 'php://temp', $path] as $source) {
    foreach ([['u8x.nfc'], ['u8x.nfd', 'u8x.nfc'], ['string.rot13', 'u8x.nfc', 'string.rot13']] as $filters) {
        foreach ([STREAM_FILTER_WRITE, STREAM_FILTER_ALL] as $chain) {
            $stream = filtered($source, '', $chain, ...$filters);
            same([fwrite($stream, 'hello'), fflush($stream), rewind($stream), stream_get_contents($stream)], [5, true, true, 'hello']);
            same([fwrite($stream, ' world'), fseek($stream, 1), fwrite($stream, 'a'), rewind($stream)], [6, 0, 1, true]);
            same(stream_get_contents($stream), 'hallo world');
        }

        // These filters change nothing in ASCII, so any walk must read what is in the file.
        $text = implode(random_pieces([...range('a', 'z'), "\n"], 40000));
        $stream = filtered($source, $text, STREAM_FILTER_READ, ...$filters);
        for ($round = 0, $at = 0; $round < 300; $round++) {
            if (mt_rand(0, 1)) {
                fseek($stream, $at = pick([0, $at, 8191, 8192, 16384, 39999, mt_rand(0, 40000)]));
            }
            $read = (string) stream_get_contents($stream, $length = pick([1, 10, 8191, 8192, 20000]));
            same($read, (string) substr($text, $at, $length), "$source, round $round");
            $at += strlen($read);
        }
        fclose($stream);
    }
}

// A flush delivers whole characters to a file and to a peer.
$stream = filtered($path, '', STREAM_FILTER_WRITE, 'u8x.nfc');
same([fwrite($stream, "hello\xD0"), fflush($stream), file_get_contents($path)], [6, true, 'hello']);
same([fwrite($stream, "\xB6"), fclose($stream), file_get_contents($path)], [1, true, 'helloж']);
[$stream, $peer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
stream_filter_append($stream, 'u8x.nfc', STREAM_FILTER_WRITE);
same([fwrite($stream, 'login: '), fflush($stream), fread($peer, 100)], [7, true, 'login: ']);

// A byte order mark counts after a seek, and is read again after a rewind.
$stream = filtered($path, "\xFF\xFE" . str_repeat("a\0", 20000), STREAM_FILTER_READ, 'u8x.to_utf8.UTF-16');
same([fread($stream, 2), fseek($stream, 20000), fread($stream, 2), rewind($stream), fread($stream, 2)], ['aa', 0, 'aa', true, 'aa']);

// The held bytes have no place left.
$stream = filtered($path, '0123456789', STREAM_FILTER_WRITE, 'u8x.scrub');
fwrite($stream, "a\xD0");
fseek($stream, 5);
fails_at(1, U8X_ERR_HOLD_BACK, fn () => fclose($stream));
$stream = filtered($path, '0123456789', STREAM_FILTER_WRITE, 'u8x.nfc');
fwrite($stream, 'abc');
fread($stream, 3);
fails_at(2, U8X_ERR_HOLD_BACK, fn () => fwrite($stream, 'd'));
fclose($stream);
same(file_get_contents($path), 'ab23456789');
unlink($path);
?>
--EXPECT--
ok
