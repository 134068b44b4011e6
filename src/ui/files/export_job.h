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
    enum class Kind { picture, video, gif, sequence, flow_map, flipbook, vtk };

    Kind kind = Kind::video;
    int long_side = 1280;       ///< Pixels.
    std::optional<View> view{}; ///< With none, the document's.
    /// With either of these, the recording is played again under it, unless `ahead`.
    std::optional<int> resolution{};
    std::optional<Preset> preset{};
    bool ahead = false; ///< The seconds that follow the present, not the last of the recording.
    double seconds = std::numeric_limits<double>::infinity();
    bool transparent = false;
    bool loop = false;
    int cells = 8;      ///< Along each side of a flipbook.
    bool square = true; ///< A flipbook's frames, with the box in their middle.
    bool sixteen_bits = false;
    bool y_down = false;
    bool on_cpu = false; ///< The scene's GPU engine cannot run here.

    [[nodiscard]] bool moves() const { return kind != Kind::picture && kind != Kind::flow_map; }
    [[nodiscard]] bool has_look() const { return kind != Kind::flow_map && kind != Kind::vtk; }
    [[nodiscard]] bool makes_folder() const { return kind == Kind::sequence || kind == Kind::vtk; }
    [[nodiscard]] bool needs_ffmpeg() const { return kind == Kind::video || kind == Kind::gif; }
    /// What it changes of `scene`. Confinement follows the preset, as it does in the panel.
    [[nodiscard]] std::vector<Set> settings(const Scene& scene) const;
    /// Returns the size of a frame, whose sides are even.
    [[nodiscard]] glm::ivec2 size(const Scene& scene, render::DisplaySettings look) const;
};

/// The command line that carries `options` out on `document`, which has been saved as `source`.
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

    /// How it has ended, if it has. It never waits.
    [[nodiscard]] std::optional<Outcome> poll();
    void cancel();
    /// Waits until the second process has started, and leaves that to finish by itself. Returns how
    /// it has ended instead, if it has. Only destroying may follow.
    [[nodiscard]] std::optional<Outcome> detach();

    [[nodiscard]] double share_done() const { return share_; }
    [[nodiscard]] bool is_cancelled() const { return cancelled_; }
    /// The file, or the folder.
    [[nodiscard]] const std::filesystem::path& destination() const { return destination_; }

private:
    struct TemporaryFile {
        TemporaryFile();
        TemporaryFile(const TemporaryFile&) = delete;
        TemporaryFile& operator=(const TemporaryFile&) = delete;
        ~TemporaryFile();

        std::filesystem::path path;
    };

    void start(const std::filesystem::path& program, const std::vector<std::string>& words);
    void read_output();

    std::filesystem::path destination_;
    double share_ = 0;
    bool cancelled_ = false;
    std::string unread_;
    std::string summary_;
    std::optional<Outcome> outcome_;
    TemporaryFile source_; ///< Before the two that use it.
    std::optional<os::ChildProcess> child_;
    live::TaskQueue tasks_;
};

} // namespace whorl::ui
