#pragma once

#include "base/picture.h"
#include "io/files/output_file.h"
#include "os/child_process.h"

#include <filesystem>
#include <optional>
#include <string_view>

namespace whorl::io {

enum class VideoFormat { mp4, webm, gif, mov };

/// Picks the format by the file's ending, in any letter case.
[[nodiscard]] std::optional<VideoFormat> video_format_of(const std::filesystem::path& path);

[[nodiscard]] bool has_ffmpeg();
inline constexpr std::string_view how_to_get_ffmpeg =
    "Videos and GIFs need ffmpeg, which is not installed. "
#if defined(_WIN32)
    "Put ffmpeg.exe beside whorl.exe, or run \"winget install Gyan.FFmpeg\" and start Whorl again.";
#elif defined(__APPLE__)
    "With Homebrew, run \"brew install ffmpeg\".";
#else
    "On Debian and Ubuntu, run \"sudo apt install ffmpeg\".";
#endif

/// A video that an ffmpeg process encodes frame by frame. It is written atomically, through a
/// temporary file, so ffmpeg never parses its name. Every failure is a `RunError` that names the
/// file.
class VideoFile {
public:
    /// `model` gives the size and pixel format of the frames. For mp4, both sides must be even.
    VideoFile(const std::filesystem::path& path, VideoFormat format, const Picture& model,
              double frames_per_second);
    /// Discards a video that has not been committed.
    ~VideoFile() { ffmpeg_->kill(); }

    void write(const Picture& frame);
    void commit();

private:
    [[noreturn]] void fail();

    std::filesystem::path path_;
    OutputFile file_;
    std::optional<os::ChildProcess> ffmpeg_;
};

} // namespace whorl::io
