package U8x;

# Calls libu8x through FFI::Platypus. Text is a string of bytes, as it is in an old script.
# U8X_LIBRARY names the library, if it is not installed where the system looks.

use strict;
use warnings;

use Carp qw(croak);
use Exporter qw(import);
use FFI::Platypus 2.00;
use FFI::Platypus::Buffer qw(grow scalar_to_buffer set_used_length);

our @EXPORT_OK = qw(to_utf8 from_utf8 upper char_count);

my $ffi = FFI::Platypus->new(api => 2, lib => $ENV{U8X_LIBRARY} // 'libu8x.so.1');
my @text = qw(opaque size_t);
$ffi->attach(u8x_charset   => ['string']                                    => 'int');
$ffi->attach(u8x_strerror  => ['int']                                       => 'string');
$ffi->attach(u8x_length    => [@text]                                       => 'size_t');
$ffi->attach(u8x_upper     => [@text, @text, 'uint32']                      => 'ssize_t');
$ffi->attach($_            => ['int', @text, @text, 'uint32', 'size_t*']    => 'ssize_t')
    for qw(u8x_to_utf8 u8x_from_utf8);

# A copy of the text that is sure to be stored as bytes.
sub _bytes {
    my $bytes = "$_[0]";
    utf8::downgrade($bytes, 1) or croak 'U8x takes bytes, and this string has wide characters';
    return $bytes;
}

# Runs a function that writes as snprintf does: once to measure, and once to write.
sub _rewrite {
    my ($text, $write) = (_bytes($_[0]), $_[1]);
    my ($result, $offset) = ('');
    my $length = $write->(scalar_to_buffer($text), undef, 0, \$offset);
    croak u8x_strerror($length), $offset ? " at byte $offset" : '' if $length < 0;
    grow($result, $length + 1);
    $write->(scalar_to_buffer($text), scalar_to_buffer($result), \$offset);
    set_used_length($result, $length);
    return $result;
}

sub _convert {
    my ($function, $text, $label) = @_;
    my $charset = u8x_charset($label);
    croak "unknown charset '$label'" if $charset < 0;
    return _rewrite($text, sub { $function->($charset, @_[0 .. 3], 0, $_[4]) });
}

sub to_utf8   { return _convert(\&u8x_to_utf8,   @_) }
sub from_utf8 { return _convert(\&u8x_from_utf8, @_) }
sub upper     { return _rewrite($_[0], sub { u8x_upper(@_[0 .. 3], 0) }) }

sub char_count {
    my $text = _bytes($_[0]);
    return u8x_length(scalar_to_buffer($text));
}

1;
