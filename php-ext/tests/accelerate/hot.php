<?php
// Calls the functions often enough for the JIT, on arguments that they leave unchanged, and then
// changes the results in place. An argument that came back shared would change with them.

declare(strict_types=1);

if (!function_exists('changed_in_place')) {
    require __DIR__ . '/preload.php';
}
foreach ([0, 30, 300] as $length) {
    $text = 'жук' . str_repeat('и', $length);
    for ($round = 0, $digest = ''; $round < 2000; $round++) {
        $digest = md5($digest . changed_in_place($text) . $text);
    }
    echo $digest, ' ', $text, "\n";
}
