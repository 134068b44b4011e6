#include "ui/files/scene_watch.h"

#include "geometry/image.h"
#include "io/scenes/scene_reader.h"

#include <algorithm>
#include <utility>

namespace whorl::ui {

SceneEntry read_entry(const std::filesystem::path& file, const std::vector<std::string>& settings) {
    const io::ParsedScene read = io::read_scene(io::fetch_scene(file.string()), settings);
    SceneEntry entry = file_entry(read.scene, file);
    entry.settings = settings;
    if (const std::vector<std::string> unread = io::unused_key_warnings(read); !unread.empty())
        entry.warning = unread.front();
    return entry;
}

SceneWatch::SceneWatch(const std::filesystem::path& file, std::vector<std::string> settings,
                       const Scene& scene)
    : files_{file}, settings_(std::move(settings)) {
    add_pictures(scene);
    read_ = seen_ = versions();
}

std::optional<SceneEntry> SceneWatch::poll() {
    using std::chrono::steady_clock;
    const Versions now = versions();
    if (std::exchange(seen_, now) != now) return std::nullopt;
    const bool changed = std::exchange(read_, now) != now;
    const steady_clock::time_point start = steady_clock::now();
    if (!changed && (error_.empty() || start < retry_)) return std::nullopt;
    try {
        SceneEntry entry = read_entry(files_.front(), settings_);
        error_.clear();
        files_.resize(1);
        add_pictures(entry.scene);
        read_ = versions();
        read_.front() = now.front(); // It may have changed again meanwhile.
        return entry;
    } catch (const InputError& error) {
        retry_ = start + 20 * (steady_clock::now() - start);
        if (std::exchange(error_, error.what()) != error.what() || changed) throw;
        return std::nullopt;
    }
}

SceneWatch::Versions SceneWatch::versions() const {
    Versions all(files_.size());
    std::transform(files_.begin(), files_.end(), all.begin(), os::version_of);
    return all;
}

void SceneWatch::add_pictures(const Scene& scene) {
    const auto add = [&](const Artwork& picture) {
        if (picture.image && !picture.image->origin.empty())
            files_.emplace_back(picture.image->origin);
    };
    add(scene.show.background);
    for (const Obstacle& obstacle : scene.obstacles) add(obstacle.picture), add(obstacle.file);
    for (const Start& start : scene.starts) add(start.picture);
    std::sort(files_.begin() + 1, files_.end());
    files_.erase(std::unique(files_.begin(), files_.end()), files_.end());
}

} // namespace whorl::ui
