#pragma once

#include "io/images/image_cache.h"
#include "io/scenes/scene_source.h"
#include "whorl/error.h"
#include "whorl/scene.h"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// Records where each key was given, such as "tunnel.toml:12" or "--set", for use in messages.
class KeyLocations {
public:
    /// `fallback` is the location of keys that were not given, usually the file's name.
    explicit KeyLocations(std::string fallback) : fallback_(std::move(fallback)) {}

    void record(const std::string& key, const std::string& location) {
        given_.emplace_back(key, location);
    }
    [[nodiscard]] bool has(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    /// Returns the location of the first key if that is one of `object_keys`, and otherwise the one
    /// at which any of `keys` was last given.
    [[nodiscard]] std::string location_of(std::span<const std::string> keys) const;
    /// Returns `error`, prefixed with the location of its keys.
    [[nodiscard]] InputError locate(const InputError& error) const;

    /// The locations of keys of objects, such as "obstacle.0.shape". `has` does not count them.
    std::map<std::string, std::string> object_keys;

private:
    std::string fallback_;
    std::vector<std::pair<std::string, std::string>> given_;
};

/// A scene, with what the reader knows about its source.
struct ParsedScene {
    /// A position, size or vector as it was given. The count of its numbers must match the scene's
    /// dimension, and a `Scene` cannot tell two numbers that equal the default from none.
    struct GivenVector {
        std::size_t count;
        std::string location;
    };

    Scene scene;
    KeyLocations locations;
    std::map<std::string, GivenVector> vectors{}; ///< Indexed by keys such as "emitter.0.at".
    /// The source's version. `scene` is always upgraded to the current one.
    int format = scene_format;
};

/// Parses a scene's TOML, applies `settings` (each "KEY=VALUE") and validates the result. Every
/// failure is an `InputError` that names the file, the line and the key.
[[nodiscard]] ParsedScene read_scene(const SceneText& source,
                                     std::span<const std::string> settings = {});

/// Like `read_scene`, but takes pictures from `images` and not from files. Messages give `origin`
/// as the location of the settings.
[[nodiscard]] ParsedScene read_scene_with(const SceneText& source, ImageCache& images,
                                          std::span<const std::string> settings = {},
                                          const std::string& origin = "--set");

/// Applies `settings` and validates the result. Their picture paths start at the current folder.
[[nodiscard]] ParsedScene with_settings(ParsedScene scene, std::span<const std::string> settings,
                                        const std::string& origin = "--set");

/// Returns a warning, with its location, for each given key that has no effect on its object, such
/// as the "size" of a circle.
[[nodiscard]] std::vector<std::string> unused_key_warnings(const ParsedScene& parsed);

} // namespace whorl::io
