package U8x::Source;

# A source filter, which lets a script that is still saved in a legacy charset run as if it had
# been converted: its strings are UTF-8, like those of the modules and the data around it.
#
#   use U8x::Source 'cp1251';
#   perl -MU8x::Source=cp1251 script.pl
#
# Perl reads what follows __DATA__ or __END__ without filters; pass that through U8x::to_utf8.

use strict;
use warnings;

use Filter::Util::Call;
use U8x qw(to_utf8);

sub import {
    my (undef, $charset) = @_;
    die "U8x::Source needs the charset of the script\n" unless defined $charset;
    # Fails here, and not in the middle of the script, if the charset is unknown.
    to_utf8('', $charset);
    filter_add(sub {
        my $status = filter_read();
        $_ = to_utf8($_, $charset) if $status > 0;
        return $status;
    });
    return;
}

1;
