#include "app/console.h"

#include "base/strings.h"
#include "os/console.h"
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
    if (!os::write_text(stdout, text))
        throw RunError(std::string("cannot write to standard output: ") + std::strerror(errno));
}

void print_diagnostic(std::string_view message) {
    os::write_text(stderr, "whorl: " + one_line(message) + '\n');
}

void warn(const std::string& warning) {
    print_diagnostic("warning: " + warning);
    warnings_given.push_back(warning);
}

const std::vector<std::string>& command_warnings() {
    return warnings_given;
}

} // namespace whorl::app
