#include "io/scenes/scene_writer.h"

#include "base/strings.h"
#include "geometry/image.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/images/picture_reader.h"
#include "io/scenes/scene_source.h"
#include "os/file_identity.h"
#include "scene/edit.h"
#include "scene/keys/options.h"
#include "scene/method_choice.h"
#include "scene/object_lists.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <list>
#include <map>
#include <set>

namespace whorl::io {
namespace {

namespace fs = std::filesystem;

/// Formats "key = value". A long list of rows gets a line for each row.
std::string format_line(std::string_view key, const std::string& value) {
    if (value.size() < 80 || !value.starts_with("[[")) return fmt::format("{} = {}\n", key, value);
    std::string text = fmt::format("{} = [\n", key);
    for (std::size_t at = 1; at < value.size();) {
        const std::size_t end = value.find(']', at) + 1;
        text += fmt::format("    {},\n", value.substr(at, end - at));
        at = end + 2;
    }
    return text + "]\n";
}

/// Lists the keys of a scene that fixes its whole method, as differences from the closest preset.
std::vector<Assignment> assignments_from_preset(const Scene& scene, ImageNamer name_of) {
    std::vector<Assignment> best;
    for (std::size_t i = 0; i < presets.size(); ++i) {
        Scene base;
        use_preset(base, static_cast<Preset>(i));
        std::vector<Assignment> list = assignments(scene, name_of, base);
        std::erase_if(list, [](const Assignment& one) { return one.key == "preset"; });
        list.push_back({"preset", format_toml(std::string(presets[i].word))});
        if (i == 0 || list.size() < best.size()) best = std::move(list);
    }
    return best;
}

/// Lists the keys to write. A method key is written, even at its default, only if the user set it.
std::vector<Assignment> scene_assignments(Scene scene, ImageNamer name_of) {
    fit_method(scene);
    if (specifies_whole_method(scene)) return assignments_from_preset(scene, name_of);
    std::vector<Assignment> list = assignments(scene, name_of);
    std::erase_if(list, [&](const Assignment& one) {
        return one.key == "preset" || is_specified(scene, one.key).has_value();
    });
    for (const Parameter<Scene>& parameter : parameters<Scene>())
        if (is_specified(scene, parameter.key) == true)
            list.push_back(
                {parameter.key, format_slot(parameter.peek(scene), parameter.key, name_of)});
    return list;
}

bool holds_bytes(const fs::path& path, const std::string& bytes) {
    std::error_code error;
    return fs::file_size(path, error) == bytes.size() && peek_file(path, bytes.size()) == bytes;
}

/// Gives each picture a path relative to a folder, and copies there those that have no file.
class PictureFiles {
public:
    explicit PictureFiles(const fs::path& folder) : folder_(os::resolved(folder)) {}

    [[nodiscard]] std::string name_of(const Artwork& artwork) {
        std::string& name = names_[artwork.image.get()];
        if (!name.empty()) return name;
        const fs::path origin = artwork.image->origin;
        // On Windows, no relative path leads to another drive or server.
        if (const fs::path relative = os::resolved(origin).lexically_relative(folder_);
            holds_bytes(origin, artwork.image->file) &&
            os::identity_of(folder_ / relative) == os::identity_of(origin))
            name = relative.generic_string();
        if (name.empty() || name != utf8::replace_invalid(name)) name = copy(artwork);
        return name;
    }

    [[nodiscard]] std::vector<fs::path> files() const {
        std::set<fs::path> unique;
        for (const auto& [image, name] : names_) unique.insert(folder_ / name);
        return {unique.begin(), unique.end()};
    }

    void commit() {
        for (OutputFile& file : copies_) file.commit();
    }

private:
    /// Writes the picture under a name that is free, or reuses an identical file. Returns the name.
    std::string copy(const Artwork& artwork) {
        const fs::path wanted = fs::path(utf8::replace_invalid(artwork.name)).filename();
        // The name may come from a stranger's link or document, and must not make it a program.
        std::string ending = wanted.extension().string();
        if (artwork.image->width == 0)
            ending = artwork.image->mesh ? ".stl" : ".dat";
        else if (const std::string lower = lower_case(ending);
                 lower != ".png" && lower != ".jpg" && lower != ".jpeg")
            ending = is_png(artwork.image->file) ? ".png" : ".jpg";
        for (int number = 1;; ++number) {
            std::string name = fmt::format("{}{}{}", wanted.stem().string(),
                                           number > 1 ? fmt::format("-{}", number) : "", ending);
            if (holds_bytes(folder_ / name, artwork.image->file)) return name;
            std::error_code ignored;
            if (fs::exists(fs::symlink_status(folder_ / name, ignored)) ||
                std::ranges::any_of(names_, [&](const auto& one) { return one.second == name; }))
                continue;
            copies_.emplace_back(folder_ / name).write(artwork.image->file);
            copies_.back().close();
            return name;
        }
    }

    fs::path folder_;
    std::map<const Image*, std::string> names_;
    std::list<OutputFile> copies_;
};

} // namespace

std::string to_toml(const Scene& scene) {
    return to_toml(scene, [](std::string_view, const Artwork& artwork) { return artwork.name; });
}

std::string to_toml(const Scene& scene, ImageNamer name_of) {
    using Section = std::pair<std::string_view, std::string>;
    std::vector<Section> sections{{"", fmt::format("format = {}\n", scene_format)}};
    for (const auto& [key, value] : scene_assignments(without_stale_lesson(scene), name_of)) {
        const std::size_t dot = key.rfind('.');
        const std::string_view name = key.substr(0, dot == std::string_view::npos ? 0 : dot);
        auto section = std::ranges::find(sections, name, &Section::first);
        if (section == sections.end())
            section = sections.insert(section, {name, fmt::format("\n[{}]\n", name)});
        section->second += format_line(key.substr(name.empty() ? 0 : dot + 1), value);
    }
    std::string text;
    for (const auto& [name, lines] : sections) text += lines;
    for_each_list(scene, [&](std::string_view name, const auto& list) {
        for (const auto& object : list) {
            text += fmt::format("\n[[{}]]\n", name);
            for (const auto& [key, value] : assignments(object, name_of))
                text += format_line(key, value);
        }
    });
    return text;
}

std::vector<fs::path> write_scene(const fs::path& path, const Scene& scene) {
    OutputFile file(path);
    PictureFiles pictures(path.parent_path());
    const std::string text = to_toml(scene, [&](std::string_view key, const Artwork& artwork) {
        return key == "text" ? artwork.name : pictures.name_of(artwork);
    });
    if (text.size() > max_scene_bytes)
        throw RunError(path.string() +
                       ": it would be past the limit of 8 MB for a scene; save a .whorl document");
    file.write(text);
    file.close();
    pictures.commit();
    file.commit();
    return pictures.files();
}

} // namespace whorl::io
