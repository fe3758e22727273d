--TEST--
A filter's last character comes out however the stream ends
--FILE--
<?php
require __DIR__ . '/check.inc';

/** Passes each bucket on, and like most filters asks for more when it has none. */
final class Relay extends php_user_filter
{
    #[ReturnTypeWillChange]
    public function filter($in, $out, &$consumed, $closing): int
    {
        for ($status = PSFS_FEED_ME; $bucket = stream_bucket_make_writeable($in); $status = PSFS_PASS_ON) {
            $consumed += $bucket->datalen;
            stream_bucket_append($out, $bucket);
        }
        return $this->params === 'fails at the end' && $closing ? PSFS_ERR_FATAL : $status;
    }
}
stream_filter_register('relay', 'Relay');
$path = tempnam(sys_get_temp_dir(), 'u8x');

// Appended after PHP has read everything into its buffer.
$sources = ['data:,head%0Ahello', 'php://temp', 'php://memory', $path];
foreach (extension_loaded('zlib') ? [...$sources, "compress.zlib://$path"] : $sources as $source) {
    foreach ([['u8x.nfc'], ['u8x.nfd', 'relay', 'u8x.nfc']] as $filters) {
        file_put_contents($path, strpos($source, 'zlib') ? gzencode("head\nhello") : "head\nhello");
        $stream = fopen($source, $source[0] === 'p' ? 'r+' : 'r');
        $source[0] === 'p' && fwrite($stream, "head\nhello") && rewind($stream);
        fgets($stream);
        foreach ($filters as $filter) {
            stream_filter_append($stream, $filter, STREAM_FILTER_READ);
        }
        same(stream_get_contents($stream), 'hello', $source);
    }
}

// Behind a filter that has nothing more to give when the stream ends.
$encoders = ['relay' => 'strval', 'convert.base64-decode' => 'base64_encode', 'dechunk' => fn (string $s) => sprintf("%x\r\n%s\r\n0\r\n\r\n", strlen($s), $s)];
foreach ($encoders + (extension_loaded('zlib') ? ['zlib.inflate' => 'gzdeflate'] : []) as $filter => $encode) {
    foreach (['hello', str_repeat('a', 8192), str_repeat('жук', 9000)] as $text) {
        file_put_contents($path, $encode($text));
        same(file_get_contents("php://filter/read=$filter|relay|u8x.nfc/resource=$path"), $text, "reading $filter");
        file_put_contents("php://filter/write=$filter|u8x.nfc/resource=$path", $encode($text));
        same(file_get_contents($path), $text, "writing $filter");
    }
}

// Removed, with part of the buffer read.
file_put_contents($path, $text = "head\n" . str_repeat('0123456789', 2000));
$stream = fopen($path, 'r');
$filter = stream_filter_append($stream, 'u8x.nfc');
same([fgets($stream), stream_filter_remove($filter), stream_get_contents($stream)], ["head\n", true, substr($text, 5)]);

// feof() can find a socket closed without a read. A pause in the input releases nothing.
foreach ([true, false] as $blocking) {
    [$stream, $peer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    stream_set_blocking($stream, $blocking);
    stream_filter_append($stream, 'u8x.nfc', STREAM_FILTER_READ);
    fwrite($peer, 'cafe');
    $read = fread($stream, $blocking ? 3 : 100);
    fwrite($peer, "\u{301} noir");
    fclose($peer);
    while (!feof($stream)) {
        $read .= fgetc($stream);
    }
    same($read, 'café noir');
    fclose($stream);
}

// A reader may stop early, but an end that the filter never hears of is an error.
$stream = fopen("php://filter/read=u8x.nfc/resource=$path", 'r');
same([fgets($stream), fclose($stream)], ["head\n", true]);
$stream = fopen($path, 'w');
stream_filter_append($stream, 'relay', STREAM_FILTER_WRITE, 'fails at the end');
stream_filter_append($stream, 'u8x.nfc');
fwrite($stream, 'hello');
fails_at(4, U8X_ERR_HOLD_BACK, fn () => fclose($stream));
unlink($path);
?>
--EXPECT--
ok
