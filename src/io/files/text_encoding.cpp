#include "io/files/text_encoding.h"

#include "whorl/error.h"

#include <utf8.h>

namespace whorl::io {

std::string to_utf8(std::string_view bytes, const std::string& file) {
    const bool big_endian = bytes.starts_with("\xfe\xff");
    if (!big_endian && !bytes.starts_with("\xff\xfe")) return std::string(bytes);
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        const unsigned char first = bytes[i];
        const unsigned char second = bytes[i + 1];
        units += static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        throw InputError(file + ": it is not valid UTF-16; save it as UTF-8");
    }
}

std::string sanitized_utf8(std::string_view text) {
    return utf8::replace_invalid(text);
}

} // namespace whorl::io
