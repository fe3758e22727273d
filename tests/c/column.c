/* Judging a column from C, in memory that is not aligned. */
#include <stdlib.h>
#include <u8x.h>

#include "check.h"

int main(void)
{
    char *memory = calloc(1, u8x_column_size() + 1), *column = memory + 1;
    char reading[U8X_COLUMN_READING_CAP], out[U8X_COLUMN_CONVERT_SIZE(4)];
    size_t size = u8x_column_size(), offset = 0;

    CHECK_INT(u8x_column_add(column, TEXT("a")), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_column_init(column, size - 1, "latin1"), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_column_init(column, size, NULL), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_column_init(column, size, "dec8"), U8X_ERR_UNKNOWN_CHARSET);
    CHECK_INT(u8x_column_init(column, size, "latin1"), U8X_OK);
    CHECK_INT(u8x_column_add(column, NULL, 0), U8X_OK);
    CHECK_INT(u8x_column_add(column, column + 100, 1), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_column_judge(column, U8X_CHARSET_AUTO, reading, sizeof reading), U8X_COLUMN_ASCII);

    CHECK_INT(u8x_column_add(column, TEXT("\xD1\xF2\xE0\xF0\xFB\xE9 \xCE\xF1\xEA\xEE\xEB")), U8X_OK);
    CHECK_INT(u8x_column_add(column, TEXT("\xF3\xEB\xE8\xF6\xE0 \xCC\xE8\xF0\xE0")), U8X_OK);
    CHECK_INT(u8x_column_judge(column, U8X_CHARSET_AUTO, reading, 8), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_column_judge(column, -1, reading, sizeof reading), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_column_judge(column, U8X_CHARSET_AUTO, reading, sizeof reading), U8X_COLUMN_OTHER);
    CHECK_INT(strcmp(reading, "windows-1251"), 0);

    CHECK_TEXT(out, u8x_column_convert("latin1", reading, TEXT("\xD2\xF3\xEB\xE0"), out, sizeof out, 0, NULL), "Тула");
    CHECK_INT(u8x_column_convert("latin1", "greek", TEXT("ab\xFF"), out, sizeof out, 0, &offset), U8X_ERR_UNDEFINED_BYTE);
    CHECK_INT(offset, 2);
    CHECK_INT(u8x_column_convert("latin1", "klingon", TEXT(""), out, sizeof out, 0, NULL), U8X_ERR_UNKNOWN_CHARSET);
    free(memory);
    return check_status();
}
