--TEST--
u8x.accelerate changes no result, notice, exception or error state of seeded calls
--SKIPIF--
<?php if (!extension_loaded('mbstring') && !extension_loaded('intl')) die('skip there is nothing to take over'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';
require __DIR__ . '/accelerate/compare.inc';

same_on_and_off('', 'transcript.php', sprintf('calls %d %d', getenv('U8X_SEED'), getenv('U8X_THOROUGH') ? 10000 : 1000));
if (extension_loaded('mbstring') && extension_loaded('intl')) {
    same_on_and_off('', 'quirks.php');
}
?>
--EXPECT--
ok
