// Prints its argument in upper case: measure, then write into a std::string.
#include <iostream>
#include <string>
#include <u8x.h>

int main(int argc, char **argv)
{
    const std::string text = argv[argc - 1];
    const ptrdiff_t length = u8x_upper(text.data(), text.size(), nullptr, 0, 0);
    if (length < 0) {
        std::cerr << u8x_strerror(static_cast<int>(length)) << '\n';
        return 1;
    }

    std::string upper(static_cast<size_t>(length), '\0');
    u8x_upper(text.data(), text.size(), &upper[0], upper.size() + 1, 0);
    std::cout << upper << '\n';
}
