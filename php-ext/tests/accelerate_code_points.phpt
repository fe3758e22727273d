--TEST--
u8x.accelerate treats each character as the host does (U8X_THOROUGH=1: every one)
--SKIPIF--
<?php if (!extension_loaded('mbstring') || !extension_loaded('intl')) die('skip it needs mbstring and intl'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';
require __DIR__ . '/accelerate/compare.inc';

same_on_and_off('', 'transcript.php', 'code-points ' . (getenv('U8X_THOROUGH') ? 1 : 211));
?>
--EXPECT--
ok
