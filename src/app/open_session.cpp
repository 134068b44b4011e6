#include "app/commands.h"

#include "io/scene_reader.h"
#include "os/system.h"

namespace whorl::app {

Session open_session(const SourceOptions& options, int threads) {
    const std::string source = options.source.value_or(io::builtin_scene_names().front());
    io::ReadScene read = io::read_scene(io::fetch_scene(source), options.settings);
    try {
        return {std::move(read.scene),
                make_cpu_solver({options.threads.value_or(threads), os::free_memory})};
    } catch (const InputError& error) {
        throw read.places.locate(error);
    }
}

} // namespace whorl::app
