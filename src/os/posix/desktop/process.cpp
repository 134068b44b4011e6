// The signals and the standard streams of this process.
#include "os/system.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace whorl::os {
namespace {

std::atomic<bool> interrupt_seen{false};

} // namespace

void prepare_standard_streams() {
    // `open` takes the lowest free number. It is read-only, so writes to the stream still fail.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

void catch_signals() {
    struct sigaction action{};
    action.sa_handler = [](int) { interrupt_seen = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited{};
        sigaction(signal, nullptr, &inherited);
        // A signal that is ignored, as under nohup, stays so.
        if (inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

void survive_broken_pipes() {
    std::signal(SIGPIPE, SIG_IGN);
}

bool interrupted() {
    return interrupt_seen;
}

} // namespace whorl::os
