<?php

/**
 * Fills databases, dumps them in many ways, converts and loads each dump, and compares every value
 * with the text that it was made from. Arguments: socket, client, dumper, u8x, scratch directory.
 */

declare(strict_types=1);

require __DIR__ . '/support.php';
require __DIR__ . '/programs.php';

require __DIR__ . '/dump/lies.php';
require __DIR__ . '/dump/clients.php';
require __DIR__ . '/dump/limits.php';
require __DIR__ . '/dump/tables.php';
