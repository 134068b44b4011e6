#pragma once

#include "render/export/sprite_maps.h"

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace whorl::app {

/// The options of every command that simulates.
struct SourceOptions {
    std::optional<std::string> source;
    std::vector<std::string> settings;
    std::optional<int> threads;
    bool json = false;
};

/// How far `run` and `render` go. At most one of `steps` and `until` is set.
struct SpanOptions {
    std::optional<std::int64_t> steps;
    std::optional<double> until;
    std::optional<double> from; ///< The time of the first frame.
    bool replay = false;
    bool progress = false;
};

struct RunOptions {
    std::optional<std::string> csv;
    std::optional<std::string> dump;
    std::optional<std::string> load;
    std::optional<std::string> save;
    std::optional<std::string> vtk;
    std::optional<std::string> vdb;
    std::optional<std::string> surface;
    std::optional<std::string> spectrum;
    std::optional<std::int64_t> every;
    std::optional<double> fps;
    std::optional<bool> vdb_for_houdini;
    std::optional<bool> vdb_y_up;
};

struct RenderOptions {
    std::optional<std::string> output;
    std::optional<std::string> view;
    std::vector<std::string> look;
    std::optional<glm::ivec2> size; ///< One side may be 0, and then follows the box's shape.
    std::optional<double> fps;
    bool transparent = false;
    bool still = false;
    std::optional<bool> loop;
    std::optional<glm::ivec2> flipbook;
    bool flow_map = false;
    std::optional<int> bits;
    std::optional<double> flow_scale;
    std::optional<bool> flow_y_down;
    bool average = false;
    bool mask = false;
    std::optional<bool> premultiplied;
    std::set<render::SpriteMap> maps;
    bool crop = false;
    bool fill = false;
    std::optional<double> fade;
};

struct StudyOptions {
    std::optional<std::string> sweep; ///< KEY=VALUES.
    bool refine = false;
    std::optional<int> grids;
    std::optional<double> ratio;
    std::vector<std::string> readouts;
    std::optional<std::string> csv;
    std::optional<std::string> plot;
};

struct Options {
    enum class Command { window, run, render, study, print, validate };

    Command command = Command::window;
    SourceOptions source{};
    SpanOptions span{};
    RunOptions run{};
    RenderOptions render{};
    StudyOptions study{};
    std::string text{};               ///< The output of `print`, such as the help or a listing.
    std::vector<std::string> cases{}; ///< The cases for `validate`. Empty means all of them.
};

/// Parses the arguments of `main`. Throws `InputError` for bad usage.
[[nodiscard]] Options parse_options(int count, const char* const* arguments);

[[nodiscard]] bool is_subcommand(const std::string& word);

} // namespace whorl::app
