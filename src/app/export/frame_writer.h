#pragma once

#include "io/files/numbering.h"
#include "io/images/png.h"
#include "io/images/video_file.h"

#include <glm/vec2.hpp>

#include <deque>
#include <future>
#include <optional>
#include <string>

namespace whorl::app {

/// Where the frames go: into a video, a numbered sequence or a flipbook, or else one picture.
struct Destination {
    std::string path;
    std::optional<io::VideoFormat> video{};
    std::optional<io::Numbering> sequence{};
    std::optional<glm::ivec2> flipbook{}; ///< Columns and rows.
    bool loops = false;
    double frames_a_second = 60;
    bool is_exr = false;
    bool premultiplied = false;

    [[nodiscard]] bool is_still() const { return !video && !sequence && !flipbook; }
    /// The same, with a word added to the end of the name, as in smoke-normal.png.
    [[nodiscard]] Destination beside(std::string_view word) const;
};

/// Encodes frames on other threads, a few at a time, while the next are being made.
class FrameWriter {
public:
    /// The frames will have the size and format of `model`.
    /// Throws `RunError` now if they cannot be written.
    FrameWriter(Destination destination, const Picture& model);

    /// Returns how many frames it may hold in memory at once.
    [[nodiscard]] static std::size_t max_held(const Destination& destination);

    void add(Picture frame);
    /// Returns the frame that a flipbook is best started on, which is 0 unless it loops.
    [[nodiscard]] std::size_t best_start() const;
    void commit(std::size_t start = 0);

    std::vector<io::PngText> notes; ///< Text for each picture that is written from now on.

private:
    void prepare(Picture& picture) const;
    void write(const std::string& path, Picture picture) const;
    void wait_until_pending(std::size_t count);

    Destination to_;
    std::optional<io::VideoFile> video_;
    std::vector<Picture> kept_;
    std::int64_t count_ = 0;
    std::deque<std::future<void>> pending_; ///< It comes last, because its tasks use the rest.
};

} // namespace whorl::app
