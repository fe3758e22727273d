--TEST--
phpinfo() shows the versions and the backend
--FILE--
<?php
(new ReflectionExtension('u8x'))->info();
var_dump(phpversion('u8x') === u8x_version(), u8x_unicode_version());
var_dump(in_array(u8x_backend(), ['scalar', 'avx2', 'avx512', 'neon'], true));
?>
--EXPECTF--
u8x

u8x support => enabled
Version => %d.%d.%d
Unicode version => 18.0%S
Backend => %s
Accelerated functions => 0

Directive => Local Value => Master Value
u8x.accelerate => Off => Off
bool(true)
string(%d) "18.0%S"
bool(true)
