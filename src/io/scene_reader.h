#pragma once

#include "io/album.h"
#include "io/scene_source.h"
#include "whorl/error.h"
#include "whorl/scene.h"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// Where keys were given, in the order they were read: "tunnel.toml:12" or "--set".
class Places {
public:
    /// `whole` stands for keys that were not given.
    explicit Places(std::string whole) : whole_(std::move(whole)) {}

    void note(std::string key, std::string place);
    /// For a key of an object in a list, such as "obstacle.0.shape". `has` does not count it.
    void note_member(const std::string& key, std::string place) {
        members_[key] = std::move(place);
    }
    [[nodiscard]] bool has(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    /// Where a key of an object was last given, if it was.
    [[nodiscard]] std::optional<std::string> of(const std::string& key) const;
    /// `error`, led by the place that last gave one of its keys.
    [[nodiscard]] InputError locate(const InputError& error) const;

private:
    std::string whole_;
    std::vector<std::pair<std::string, std::string>> given_;
    std::map<std::string, std::string> members_;
};

struct ReadScene {
    /// A position, a size or a vector that has been given. Two numbers that equal its default leave
    /// no other trace.
    struct Numbers {
        std::size_t count;
        std::string place;
    };

    Scene scene;
    Places places;
    std::map<std::string, Numbers> vectors{}; ///< By keys such as "emitter.0.at".
    int format = scene_format;                ///< The file's. `scene` is in the present one.
};

/// A valid scene from its TOML text and then from `settings`, each "KEY=VALUE".
/// Each fault is an `InputError` that names the file, the line and the key.
[[nodiscard]] ReadScene read_scene(const SceneText& source,
                                   std::span<const std::string> settings = {});

/// The same, with pictures from `album` and not from the files beside the scene's.
[[nodiscard]] ReadScene read_scene_with(const SceneText& source, Album& album);

/// `scene` with `settings`, whose pictures are named from the current folder.
[[nodiscard]] ReadScene with_settings(ReadScene scene, std::span<const std::string> settings);

} // namespace whorl::io
