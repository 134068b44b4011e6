#include "io/text_encoding.h"

#include <algorithm>
#include <bit>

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

std::optional<char32_t> take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const int ones = std::countl_one(lead);
    const std::string_view bytes = text.substr(0, static_cast<std::size_t>(std::max(ones, 1)));
    char32_t code = lead & (0x7fU >> ones);
    for (const char next : bytes.substr(1)) code = code << 6 | (next & 0x3fU);
    // Only a whole character in its shortest form is spelt the same way again.
    std::string again;
    if (code <= 0x10ffff && (code & 0xfff800) != 0xd800) append_utf8(again, code);
    text.remove_prefix(again == bytes ? bytes.size() : 1);
    return again == bytes ? std::optional(code) : std::nullopt;
}

std::string mended_utf8(std::string_view text) {
    std::string mended;
    while (!text.empty()) append_utf8(mended, take_character(text).value_or(0xfffd));
    return mended;
}

} // namespace whorl::io
