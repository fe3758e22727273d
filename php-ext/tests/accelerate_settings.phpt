--TEST--
u8x.accelerate takes calls over, and holds with the JIT, preloading, disable_functions and any load order
--SKIPIF--
<?php
if (!extension_loaded('mbstring') || !extension_loaded('intl')) die('skip it needs mbstring and intl');
if (getenv('USE_ZEND_ALLOC') === '0') die('skip PHP counts memory only in its own allocator');
?>
--FILE--
<?php
require __DIR__ . '/check.inc';
require __DIR__ . '/accelerate/compare.inc';

same(substr_count(output_of('-d u8x.accelerate=0', 'footprint.php'), "\n"), 7, 'the originals stage the text');
same(output_of('-d u8x.accelerate=1', 'footprint.php'), "status 0\n");
same(ini_set('u8x.accelerate', '1'), false);

// Some of these are the ones that the host is asked through.
$disabled = 'mb_strlen,mb_convert_case,mb_check_encoding,mb_strwidth,grapheme_strlen,normalizer_normalize,intl_get_error_code';
same_on_and_off("-d disable_functions=$disabled", 'transcript.php', 'calls 2 100');
same_on_and_off('-d default_charset=Windows-1251', 'transcript.php', 'calls 3 100');
same_on_and_off('-d intl.use_exceptions=1 -d error_reporting=0', 'transcript.php', 'calls 4 100');

// Where they are modules: u8x last, and with either one absent.
if (preg_match('/extension=(\S+u8x\.so)\b.*extension=intl/', getenv('TEST_PHP_EXTRA_ARGS'), $found)) {
    $options = getenv('TEST_PHP_EXTRA_ARGS');
    $directory = escapeshellarg(ini_get('extension_dir'));
    foreach ([['intl'], ['mbstring'], ['intl', 'mbstring']] as $modules) {
        putenv("TEST_PHP_EXTRA_ARGS=-n -d extension_dir=$directory -d extension=" . implode(' -d extension=', [...$modules, $found[1]]));
        same_on_and_off('', 'transcript.php', 'calls 5 100');
    }
    same(output_of('-d u8x.accelerate=1', 'footprint.php'), "status 0\n");
    putenv("TEST_PHP_EXTRA_ARGS=$options");
}

$module = ini_get('extension_dir') . '/opcache.so';
if (extension_loaded('Zend OPcache') || is_file($module)) {
    $opcache = (is_file($module) ? '-d zend_extension=opcache' : '') . ' -d opcache.enable_cli=1 -d opcache.file_update_protection=0';
    foreach (['off', 'tracing', 'function'] as $jit) {
        same_on_and_off("$opcache -d opcache.jit=$jit -d opcache.jit_buffer_size=8M", 'hot.php');
    }
    $preload = escapeshellarg(__DIR__ . '/accelerate/preload.php');
    same_on_and_off("$opcache -d opcache.jit=function -d opcache.jit_buffer_size=8M -d opcache.preload=$preload -d opcache.preload_user=" . get_current_user(), 'hot.php');
}
?>
--EXPECT--
ok
