mod debian/u8x.ini
