// Any input is either refused, or is a document that can be resumed, stepped and replayed. A
// mutated file would never pass its checksum, so the input may also be bare parts, each after a
// line "@@NAME".
#include "input.h"
#include "io/documents/document_file.h"
#include "scene/dimensions.h"
#include "scene/methods.h"
#include "session/timeline.h"

namespace whorl::test {
namespace {

io::Parts bare_parts(std::string_view bytes) {
    io::Parts parts;
    while (bytes.starts_with("\n@@")) {
        const std::string_view part = bytes.substr(3, bytes.find("\n@@", 3) - 3);
        const std::size_t line = part.find('\n');
        if (line != std::string_view::npos)
            parts[std::string(part.substr(0, line))] = part.substr(line + 1);
        bytes.remove_prefix(3 + part.size());
    }
    return parts;
}

/// Whether a step is cheap. A valid scene may be arbitrarily slow, which is no fault of the reader.
bool is_quick(Session& session) {
    const Scene& scene = session.scene();
    if (session.readouts().max_speed > 20 && has_substeps(scene)) return false;
    return ink_grid(scene).cells() <= 2000 &&
           scene.pressure.sweeps + scene.diffusion.sweeps <= 100 && scene.time.step <= 0.05;
}

void use(const Document& document) {
    Scene tiny;
    tiny.grid.resolution = 8;
    Timeline timeline(Session(tiny, make_cpu_solver({1, [] { return std::size_t{1} << 20; }})));
    timeline.resume(document);
    if (is_quick(timeline.session())) timeline.step();
    timeline.replay(document.recording);
    for (int i = 0; i < 4 && is_quick(timeline.session()); ++i) timeline.step();
}

} // namespace
} // namespace whorl::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace whorl;
    const std::string_view bytes = test::bytes_of(data, size);
    try {
        test::use(bytes.starts_with('\n') ? io::document_from(test::bare_parts(bytes))
                                          : io::read_document(test::file_with(bytes)));
    } catch (const InputError&) {
        return 0;
    } catch (const BlowUp&) {
        return 0;
    }
    return 0;
}
