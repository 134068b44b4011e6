#include "os/console.h"

namespace whorl::os {

std::vector<std::string> utf8_arguments(int count, const char* const* arguments) {
    return {arguments, arguments + count};
}

bool write_text(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
           std::fflush(stream) == 0;
}

void prepare_for_window() {}

void show_unread_error(std::string_view /*message*/) {}

} // namespace whorl::os
