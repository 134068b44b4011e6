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

    [[nodiscard]] bool is_still() const { return !video && !sequence && !flipbook; }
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
    void commit();

    std::vector<io::PngText> notes; ///< Text chunks for each PNG that is written from now on.

private:
    void write_whole(Picture picture) const;
    void wait_until_pending(std::size_t count);

    Destination to_;
    std::optional<io::VideoFile> video_;
    std::vector<Picture> kept_;
    std::int64_t count_ = 0;
    std::deque<std::future<void>> pending_; ///< It comes last, because its tasks use the rest.
};

} // namespace whorl::app
