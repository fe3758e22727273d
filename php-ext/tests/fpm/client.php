<?php
// Sends requests for page.php to one php-fpm worker, and checks that its memory stays flat.
// Usage: client.php SOCKET REQUESTS

declare(strict_types=1);

const BEGIN_REQUEST = 1, END_REQUEST = 3, PARAMS = 4, STDIN_RECORD = 5, STDOUT_RECORD = 6;
const RESPONDER = 1;
const WARM_UP_REQUESTS = 500;
// A leak of the smallest block that malloc gives, once a request, would be twice this.
const MOST_GROWTH_KIB = 128;

function record(int $type, string $content): string
{
    return pack('CCnnCx', 1, $type, 1, strlen($content), 0) . $content;
}

/** @param array<string, string> $parameters */
function request(string $socket, array $parameters): string
{
    $pairs = '';
    foreach ($parameters as $name => $value) {
        $pairs .= pack('NN', strlen($name) | 1 << 31, strlen($value) | 1 << 31) . $name . $value;
    }
    $connection = stream_socket_client("unix://$socket");
    fwrite($connection, record(BEGIN_REQUEST, pack('nx6', RESPONDER)) . record(PARAMS, $pairs) . record(PARAMS, '') . record(STDIN_RECORD, ''));

    $reply = stream_get_contents($connection);
    for ($output = '', $at = 0; $at < strlen($reply); $at += 8 + $head['length'] + $head['padding']) {
        $head = unpack('x/Ctype/x2/nlength/Cpadding', $reply, $at);
        if ($head['type'] === END_REQUEST) {
            return explode("\r\n\r\n", $output, 2)[1];
        }
        $output .= $head['type'] === STDOUT_RECORD ? substr($reply, $at + 8, $head['length']) : '';
    }
    throw new RuntimeException('The worker closed the connection in the middle of a request');
}

function expect(bool $condition, string $failure): void
{
    if (!$condition) {
        throw new RuntimeException($failure);
    }
}

[, $socket, $requests] = $argv;
$endings = ['return', 'exit', 'exception', 'fatal', 'return'];
for ($number = 0; $number < (int) $requests; $number++) {
    $body = request($socket, [
        'REQUEST_METHOD' => 'GET',
        'SCRIPT_FILENAME' => __DIR__ . '/page.php',
        'QUERY_STRING' => sprintf('number=%05d&ending=%s', $number, $endings[$number % count($endings)]),
    ]);
    $state = json_decode($body, true);
    expect(is_array($state) && $state['right'] && $state['opcache'], "Request $number gave: $body");
    if ($number === WARM_UP_REQUESTS - 1) {
        $warm = $state;
    }
}

expect($state['process'] === $warm['process'], 'The worker was replaced');
expect($state['heap'] === $warm['heap'], "PHP's heap went from {$warm['heap']} to {$state['heap']} bytes");
$figures = "{$warm['resident']} KiB resident after " . WARM_UP_REQUESTS . " requests, {$state['resident']} KiB after $requests";
expect($state['resident'] - $warm['resident'] <= MOST_GROWTH_KIB, $figures);
echo "$figures\n";
