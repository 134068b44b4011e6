// The child process of the tests. Its first argument says what it does.
#include "os/console.h"
#include "os/system.h"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <chrono>
#include <thread>

namespace {

using namespace whorl;

void copy(std::FILE* from, std::FILE* to) {
    std::array<char, 4096> bytes{};
    while (const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), from))
        std::fwrite(bytes.data(), 1, count, to);
}

} // namespace

int main(int count, char** arguments) try {
    os::prepare_standard_streams();
    os::catch_signals();
    _setmode(_fileno(stdin), _O_BINARY);
    const std::vector<std::string> words = os::utf8_arguments(count, arguments);
    const std::string& job = words.at(1);
    if (job == "echo")
        for (std::size_t i = 2; i < words.size(); ++i) os::write_text(stdout, words[i] + '|');
    if (job == "copy" || job == "read") copy(stdin, stdout);
    if (job == "read") copy(os::open_to_read(words.at(2)).get(), stdout);
    while ((job == "wait" && !os::interrupted()) || job == "hang")
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    // As ffmpeg, it writes the raw frames to its output, which it opens as ffmpeg does.
    if (words.back().starts_with("file:")) {
        const os::File file(_wfopen(std::filesystem::path(words.back().substr(5)).c_str(), L"wb"));
        if (!file) return 1;
        copy(stdin, file.get());
    }
    return job == "wait" || job == "fail" ? 7 : 0;
} catch (const std::exception&) {
    return 1;
}
