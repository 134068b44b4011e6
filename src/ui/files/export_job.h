#pragma once

#include "live/task_queue.h"
#include "os/child_process.h"
#include "render/display_settings.h"
#include "session/recording.h"

#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// The choices that the Export dialog offers.
struct ExportOptions {
    enum class Kind { picture, video, gif, sequence, flow_map, flipbook, vtk, vdb };
    enum class Shape { box, wide, square, upright, tall };
    enum class Format { png, png16, exr };
    enum class Container { mp4, webm, mov };

    Kind kind = Kind::video;
    int long_side = 1280;       ///< Pixels.
    std::optional<View> view{}; ///< If empty, the document's view is used.
    /// If either of these is set, the recording is replayed with it, unless `ahead` is true.
    std::optional<int> resolution{};
    std::optional<Preset> preset{};
    bool ahead = false; ///< Export the next `seconds`, instead of the recording's last ones.
    double seconds = std::numeric_limits<double>::infinity();
    bool transparent = false;
    bool loop = false;
    int cells = 8;            ///< The frames along each side of a flipbook.
    Shape shape = Shape::box; ///< Of a frame.
    bool fills = false;       ///< A frame of another shape cuts the box, and has no bars.
    bool crops = false;       ///< A frame shows only what the ink reaches.
    Format format = Format::png;
    Container container = Container::mp4;
    bool premultiplied = false;
    // The maps that go beside the colours.
    bool normals = false;
    bool emission = false;
    bool motion = false;
    bool six_way = false;
    bool y_down = false;
    bool averages = false; ///< A flow map is the mean over `seconds`.
    bool mask = false;
    int fps = 24; ///< Of OpenVDB files, as are the next two.
    bool for_houdini = false;
    bool y_up = false;
    bool on_cpu = false; ///< The scene's GPU engine cannot run here.

    [[nodiscard]] bool moves() const { return kind != Kind::picture && kind != Kind::flow_map; }
    [[nodiscard]] bool spans_time() const {
        return moves() || (kind == Kind::flow_map && averages);
    }
    [[nodiscard]] bool writes_fields() const { return kind == Kind::vtk || kind == Kind::vdb; }
    [[nodiscard]] bool writes_pictures() const { return has_look() && !needs_ffmpeg(); }
    [[nodiscard]] bool has_look() const { return kind != Kind::flow_map && !writes_fields(); }
    [[nodiscard]] bool makes_folder() const { return kind == Kind::sequence || writes_fields(); }
    [[nodiscard]] bool needs_ffmpeg() const { return kind == Kind::video || kind == Kind::gif; }
    /// Returns the settings that the export changes. Vorticity confinement follows the preset.
    [[nodiscard]] std::vector<Set> settings(const Scene& scene) const;
    /// Returns the ending of the file's name, with its dot.
    [[nodiscard]] std::string extension() const;
    /// Returns the size of a frame, whose sides are even.
    [[nodiscard]] glm::ivec2 size(const Scene& scene, render::DisplaySettings look) const;
};

/// Returns the arguments of the command that exports `document`, which is saved as `source`.
[[nodiscard]] std::vector<std::string> export_arguments(const ExportOptions& options,
                                                        const Document& document,
                                                        const std::filesystem::path& source,
                                                        const std::filesystem::path& output);

/// An export under way, in a second process. Destroying it cancels it, unless it is detached.
class ExportJob {
public:
    struct Outcome {
        enum class Kind { done, cancelled, failed } kind;
        std::string text;
    };

    /// An export of many files goes into a new folder that is named after `path`.
    ExportJob(const ExportOptions& options, Document document, const std::filesystem::path& path,
              std::filesystem::path program = os::own_program());

    /// Returns the outcome once the export has ended. It never waits.
    [[nodiscard]] std::optional<Outcome> poll();
    void cancel();
    /// Waits until the second process has started, and leaves it to finish by itself. If the export
    /// has already ended, returns its outcome. Afterwards the job may only be destroyed.
    [[nodiscard]] std::optional<Outcome> detach();

    [[nodiscard]] double progress() const { return progress_; }
    [[nodiscard]] bool is_cancelled() const { return cancelled_; }
    /// Returns the file or the folder that is being written.
    [[nodiscard]] const std::filesystem::path& destination() const { return destination_; }

private:
    struct Source;

    void start(Source& source, const std::filesystem::path& program,
               std::vector<std::string> arguments);
    void read_output();

    std::filesystem::path destination_;
    double progress_ = 0;
    bool cancelled_ = false;
    std::string unread_;
    std::string summary_;
    std::optional<Outcome> outcome_;
    std::optional<os::ChildProcess> child_;
    live::TaskQueue tasks_;
};

} // namespace whorl::ui
