#pragma once

#include "base/picture.h"
#include "io/output_file.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace whorl::os {
class Child;
}

namespace whorl::io {

enum class VideoFormat { mp4, webm, gif };

/// By the name's ending, in any letter case.
[[nodiscard]] std::optional<VideoFormat> video_format_of(const std::filesystem::path& path);

[[nodiscard]] bool has_ffmpeg();
inline constexpr std::string_view how_to_get_ffmpeg =
    "Videos and GIFs need ffmpeg, which is not installed. On Debian and Ubuntu, run "
    "\"sudo apt install ffmpeg\".";

/// A video that ffmpeg encodes as the frames come. It appears whole or not at all, and ffmpeg never
/// sees its name. Each fault is a `RunError` that names the file.
class VideoFile {
public:
    /// The frames will be like `model`, whose pixels are not read. For mp4, the sides are even.
    VideoFile(const std::filesystem::path& path, VideoFormat format, const Picture& model,
              double frames_a_second);
    VideoFile(const VideoFile&) = delete;
    VideoFile& operator=(const VideoFile&) = delete;
    ~VideoFile();

    void write(const Picture& frame);
    void commit();

private:
    [[noreturn]] void fail();

    std::filesystem::path path_;
    OutputFile file_;
    std::unique_ptr<os::Child> ffmpeg_;
};

} // namespace whorl::io
