--TEST--
A filter that is still open at the end of the script warns about an unfinished character
--FILE--
<?php
$stream = tmpfile();
stream_filter_append($stream, 'u8x.nfc', STREAM_FILTER_WRITE);
fwrite($stream, "a\xD0");
$alias = &$stream;
?>
--EXPECTF--
Warning: Filter u8x.nfc: At byte 1: %s
