#include "io/text_encoding.h"

namespace whorl::io {
namespace {

void append_utf8(std::string& text, char32_t code) {
    const unsigned extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const unsigned lead = extra == 0 ? 0 : 0xff80U >> extra;
    text += static_cast<char>(lead | (code >> (6 * extra)));
    for (unsigned i = extra; i-- > 0;) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t i) -> char32_t {
        if (i + 1 >= bytes.size()) return 0;
        const auto first = static_cast<unsigned char>(bytes[i]);
        const auto second = static_cast<unsigned char>(bytes[i + 1]);
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        char32_t code = unit(i);
        if ((code & 0xfc00) == 0xd800 && (unit(i + 2) & 0xfc00) == 0xdc00) {
            i += 2;
            code = 0x10000 + ((code & 0x3ff) << 10) + (unit(i) & 0x3ff);
        }
        append_utf8(text, code);
    }
    return text;
}

} // namespace

std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe")) return from_utf16(bytes.substr(2), false);
    if (bytes.starts_with("\xfe\xff")) return from_utf16(bytes.substr(2), true);
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
    return std::string(bytes);
}

} // namespace whorl::io
