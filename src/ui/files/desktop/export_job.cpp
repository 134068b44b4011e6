#include "ui/files/export_job.h"

#include "base/from_chars.h"
#include "io/documents/document_file.h"
#include "io/scenes/toml_format.h"
#include "os/folders.h"
#include "os/system.h"
#include "render/display_keys.h"
#include "render/flow.h"
#include "scene/keys/options.h"
#include "scene/methods.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/common.hpp>

#include <algorithm>
#include <random>
#include <thread>

namespace whorl::ui {
namespace {

using ExportKind = ExportOptions::Kind;

/// Adds the arguments that choose the span of time and the settings.
void add_export_span(std::vector<std::string>& arguments, const ExportOptions& options,
                     const Document& document) {
    for (const Set& set : options.settings(document.scene()))
        arguments.push_back(fmt::format("--set={}={}", set.key, io::format_toml(set.value)));
    const double now = document.now.time;
    if (options.spans_time() && !options.ahead) {
        const double from = std::max(document.recording.end.time - options.seconds, 0.0);
        arguments.insert(arguments.end(), {"--replay", fmt::format("--from={}", from)});
    } else if (options.spans_time()) {
        arguments.push_back(fmt::format("--from={}", now));
        arguments.push_back(fmt::format("--until={}", now + options.seconds));
    } else if (options.preset || options.resolution) {
        arguments.insert(arguments.end(), {"--replay", fmt::format("--until={}", now)});
    } else {
        arguments.emplace_back("--steps=0");
    }
}

/// Adds the arguments of an export that has a look.
void add_export_look(std::vector<std::string>& arguments, const ExportOptions& options,
                     const Scene& scene, const render::DisplaySettings& look) {
    const auto add_if = [&](bool wanted, std::string argument) {
        if (wanted) arguments.push_back(std::move(argument));
    };
    const View view = options.view.value_or(look.view);
    add_if(options.view.has_value(),
           fmt::format("--view={}", views.at(static_cast<std::size_t>(view)).word));
    add_if(options.transparent, "--transparent");
    add_if(options.transparent && options.premultiplied && options.kind != ExportKind::gif,
           "--alpha=premultiplied");
    add_if(options.moves(), options.loop ? "--loop" : "--no-loop");
    add_if(options.kind == ExportKind::flipbook, fmt::format("--flipbook={0}x{0}", options.cells));
    const bool crops = options.crops && options.transparent && view == View::ink;
    add_if(crops, "--crop");
    add_if(!crops && options.fills && options.shape != ExportOptions::Shape::box &&
               view != View::hodge,
           "--fill");
    if (!options.writes_pictures()) return;
    add_if(options.format == ExportOptions::Format::png16, "--bits=16");
    std::vector<std::string_view> maps;
    for (const auto& [wanted, name] :
         {std::pair(options.normals, "normal"),
          {options.emission, "emission"},
          {options.motion, "motion"},
          {options.six_way && is_3d(scene) && look.orbits(), "six-way"}})
        if (wanted && view == View::ink) maps.emplace_back(name);
    add_if(!maps.empty(), fmt::format("--maps={}", fmt::join(maps, ",")));
    add_if(!maps.empty() && options.y_down, "--flow-y=down");
}

std::filesystem::path fresh_folder_for(const std::filesystem::path& path) {
    const std::string stem = (path.parent_path() / path.stem()).string();
    std::filesystem::path folder = stem;
    std::error_code ignored;
    for (int copy = 2; exists(folder, ignored); ++copy) folder = fmt::format("{}-{}", stem, copy);
    return folder;
}

/// Returns the child's last error message, without the program's name.
std::string last_error(std::string errors, int status) {
    while (errors.ends_with('\n')) errors.pop_back();
    constexpr std::string_view name = "whorl: ";
    const std::string line = errors.substr(errors.rfind('\n') + 1);
    if (status < 0 || status > 2 || !line.starts_with(name))
        return fmt::format("The export stopped with status {}. It may have run out of memory.",
                           status);
    return line.substr(name.size());
}

/// Returns the child's first warning, as a sentence to append to a notice.
std::string first_warning(std::string_view errors) {
    constexpr std::string_view lead = "whorl: warning: ";
    const std::size_t at = errors.find(lead);
    if (at == std::string_view::npos) return "";
    errors.remove_prefix(at + lead.size());
    return fmt::format(". Warning: {}", errors.substr(0, errors.find('\n')));
}

} // namespace

std::vector<Set> ExportOptions::settings(const Scene& scene) const {
    std::vector<Set> all;
    if (resolution) all.push_back({"grid.resolution", static_cast<double>(*resolution)});
    if (on_cpu || (preset == Preset::accurate && scene.engine == Engine::gpu))
        all.push_back({"engine", "cpu"});
    if (!preset) return all;
    all.push_back({"preset", std::string(presets.at(static_cast<std::size_t>(*preset)).word)});
    Scene other;
    use_preset(other, *preset);
    const double before = confinement_scale(scene);
    const double after = confinement_scale(other);
    if (after < before && scene.fluid.vorticity > 0)
        all.push_back({"fluid.vorticity", scene.fluid.vorticity * after / before});
    return all;
}

glm::ivec2 ExportOptions::size(const Scene& scene, render::DisplaySettings look) const {
    static constexpr std::array<Vec2, 5> frames{{{0, 0}, {16, 9}, {1, 1}, {9, 16}, {1, 2}}};
    look.view = view.value_or(look.view);
    const Vec2 box = render::stated_shape(look, scene);
    const Vec2 sides = !has_look()           ? box
                       : shape == Shape::box ? render::shape_of_view(look.view, box)
                                             : frames.at(static_cast<std::size_t>(shape));
    return glm::max(2.0 * glm::round(sides * (long_side / std::max(sides.x, sides.y) / 2)), 2.0);
}

std::string ExportOptions::extension() const {
    if (writes_fields()) return kind == Kind::vtk ? ".pvd" : ".vdb";
    if (kind == Kind::gif) return ".gif";
    if (kind != Kind::video) return has_look() && format == Format::exr ? ".exr" : ".png";
    return container == Container::mov                   ? ".mov"
           : container == Container::webm || transparent ? ".webm"
                                                         : ".mp4";
}

std::vector<std::string> export_arguments(const ExportOptions& options, const Document& document,
                                          const std::filesystem::path& source,
                                          const std::filesystem::path& output) {
    // One core is left for the window.
    std::vector<std::string> arguments{options.writes_fields() ? "run" : "render",
                                       source.string(),
                                       options.kind == ExportKind::vtk   ? "--vtk"
                                       : options.kind == ExportKind::vdb ? "--vdb"
                                                                         : "-o",
                                       output.string(),
                                       "--progress",
                                       fmt::format("--threads={}", os::default_threads(1))};
    add_export_span(arguments, options, document);
    if (options.kind == ExportKind::vdb)
        arguments.insert(arguments.end(),
                         {fmt::format("--fps={}", options.fps),
                          options.for_houdini ? "--vdb-for=houdini" : "--vdb-for=blender",
                          options.y_up ? "--vdb-up=y" : "--vdb-up=z"});
    if (options.writes_fields()) return arguments;

    const Scene& scene = document.scene();
    const render::DisplaySettings look = render::display_from(document.look, {.view = scene.view});
    const glm::ivec2 size = options.size(scene, look);
    arguments.push_back(fmt::format("--size={}x{}", size.x, size.y));
    if (!options.moves()) arguments.emplace_back("--still");
    if (options.has_look()) return add_export_look(arguments, options, scene, look), arguments;
    arguments.insert(arguments.end(),
                     {"--flow-map",
                      options.format == ExportOptions::Format::png ? "--bits=8" : "--bits=16",
                      options.y_down ? "--flow-y=down" : "--flow-y=up"});
    if (options.averages) arguments.emplace_back("--average");
    if (options.mask) arguments.emplace_back("--mask");
    return arguments;
}

/// A fresh path in the temporary folder. Any file there is deleted with this object, unless it has
/// been handed over to the child.
struct ExportJob::Source {
    ~Source() {
        std::error_code ignored;
        if (!handed_over) remove(path, ignored);
    }

    const std::filesystem::path path =
        os::temporary_folder() / fmt::format("whorl-export-{:08x}.whorl", std::random_device{}());
    bool handed_over = false;
};

ExportJob::ExportJob(const ExportOptions& options, Document document,
                     const std::filesystem::path& path, std::filesystem::path program)
    : destination_(path) {
    std::filesystem::path output = path;
    if (options.makes_folder()) {
        destination_ = fresh_folder_for(path);
        output = destination_ / (options.writes_fields()
                                     ? path.filename().string()
                                     : path.stem().string() + "-%04d" + options.extension());
    }
    const auto source = std::make_shared<Source>();
    auto then = [this, source, program = std::move(program),
                 arguments = export_arguments(options, document, source->path, output)] {
        if (!cancelled_) start(*source, program, arguments);
    };
    tasks_.run([source, document = std::move(document),
                then] { return io::write_document(source->path, document), then; },
               [this](const std::string& why) { outcome_ = {Outcome::Kind::failed, why}; });
}

// The child inherits the document as a file that is deleted when it is closed. So nothing is left
// behind, and the child does not depend on the window any more.
void ExportJob::start(Source& source, const std::filesystem::path& program,
                      std::vector<std::string> arguments) {
    try {
        const os::File file = os::open_and_delete(source.path);
        source.handed_over = true;
        std::ranges::replace(arguments, source.path.string(),
                             os::ChildProcess::path_in_child(file.get()));
        child_.emplace(program, std::move(arguments), file.get());
    } catch (const std::system_error& error) {
        outcome_ = {Outcome::Kind::failed, error.what()};
    }
}

std::optional<ExportJob::Outcome> ExportJob::detach() {
    std::optional<Outcome> outcome = poll();
    for (; !outcome && !child_; outcome = poll())
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    if (!outcome) child_->detach();
    return outcome;
}

std::optional<ExportJob::Outcome> ExportJob::poll() {
    using enum Outcome::Kind;
    tasks_.collect();
    if (outcome_ || tasks_.busy()) return outcome_;
    const std::optional<int> status = child_ ? child_->poll() : 1;
    if (child_) read_output();
    if (!status) return std::nullopt;
    if (*status == 0)
        return Outcome{done, fmt::format("Exported {}{}{}", destination_.string(), summary_,
                                         first_warning(child_->errors()))};
    std::error_code ignored;
    if (cancelled_ && is_directory(destination_, ignored))
        return Outcome{cancelled, "The export was cancelled. Its partial output is in " +
                                      destination_.string()};
    if (cancelled_) return Outcome{cancelled, "The export was cancelled."};
    return Outcome{failed, last_error(child_->errors(), *status)};
}

void ExportJob::cancel() {
    if (!std::exchange(cancelled_, true) && child_) child_->terminate();
}

void ExportJob::read_output() {
    unread_ += child_->take_output();
    constexpr std::string_view progress = "progress ";
    for (std::size_t end = unread_.find('\n'); end != std::string::npos; end = unread_.find('\n')) {
        const std::string line = unread_.substr(0, end);
        unread_.erase(0, end + 1);
        if (line.starts_with(progress))
            read_chars(line.data() + progress.size(), line.data() + line.size(), progress_);
        else if (const std::size_t name = destination_.string().size();
                 line.starts_with(destination_.string() + ": "))
            summary_ = line.substr(name, line.find(':', name + 1) - name); // Drop any formula.
    }
}

} // namespace whorl::ui
