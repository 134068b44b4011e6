#include "app/console.h"

#include "base/strings.h"
#include "whorl/error.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

namespace whorl::app {
namespace {

std::vector<std::string> warnings_given;

} // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw RunError(std::string("cannot write to standard output: ") + std::strerror(errno));
}

void print_diagnostic(std::string_view message) {
    std::fputs(("whorl: " + one_line(message) + '\n').c_str(), stderr);
}

void warn(const std::string& warning) {
    print_diagnostic("warning: " + warning);
    warnings_given.push_back(warning);
}

const std::vector<std::string>& command_warnings() {
    return warnings_given;
}

} // namespace whorl::app
