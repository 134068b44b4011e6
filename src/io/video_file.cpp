#include "io/video_file.h"

#include "core/spelling.h"
#include "os/child.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <sstream>

namespace whorl::io {
namespace {

std::string encoding_for(VideoFormat format, bool transparent) {
    // One palette for the whole of a GIF would make ffmpeg hold every frame until the last.
    if (format == VideoFormat::gif)
        return fmt::format(
            "-filter_complex split[a][b];[a]palettegen=stats_mode=single:reserve_transparent={:d}"
            "[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -loop 0 -f gif",
            transparent);
    // Left alone, ffmpeg converts by one matrix and players by another.
    return fmt::format("-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd "
                       "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
                       "-color_range tv -pix_fmt {} {}",
                       transparent ? "yuva420p" : "yuv420p",
                       format == VideoFormat::mp4
                           ? "-c:v libx264 -preset veryfast -crf 16 -movflags +faststart -f mp4"
                           : "-c:v libvpx-vp9 -deadline realtime -cpu-used 5 -row-mt 1 -crf 22 "
                             "-b:v 0 -f webm");
}

/// No word of these is the user's.
std::vector<std::string> ffmpeg_arguments(VideoFormat format, const Picture& model, double rate) {
    const bool transparent = model.pixel == Pixel::srgb_alpha;
    std::istringstream line(
        fmt::format("-nostdin -hide_banner -loglevel error -xerror -f rawvideo -pixel_format {} "
                    "-video_size {}x{} -framerate {} -i pipe:0 {} -y file:{}",
                    transparent ? "rgba" : "rgb24", model.width, model.height, rate,
                    encoding_for(format, transparent), os::Child::handed_file));
    std::vector<std::string> words;
    for (std::string word; line >> word;) words.push_back(word);
    return words;
}

} // namespace

std::optional<VideoFormat> video_format_of(const std::filesystem::path& path) {
    const std::string name = lower_case(path.string());
    if (name.ends_with(".mp4")) return VideoFormat::mp4;
    if (name.ends_with(".webm")) return VideoFormat::webm;
    if (name.ends_with(".gif")) return VideoFormat::gif;
    return std::nullopt;
}

bool has_ffmpeg() {
    return os::find_program("ffmpeg").has_value();
}

VideoFile::VideoFile(const std::filesystem::path& path, VideoFormat format, const Picture& model,
                     double frames_a_second)
    : path_(path), file_(path) {
    const auto program = os::find_program("ffmpeg");
    if (!program)
        throw RunError(fmt::format("{}: {} Or write a PNG sequence instead, with -o frame-%04d.png",
                                   path.string(), how_to_get_ffmpeg));
    try {
        ffmpeg_ = std::make_unique<os::Child>(
            *program, ffmpeg_arguments(format, model, frames_a_second), file_.stream());
    } catch (const std::system_error& error) {
        throw RunError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

VideoFile::~VideoFile() {
    ffmpeg_->kill(); // What it has not finished is of no use.
}

void VideoFile::write(const Picture& frame) {
    if (!ffmpeg_->write({reinterpret_cast<const char*>(frame.rgb.data()), frame.rgb.size()}))
        fail();
}

void VideoFile::commit() {
    // Some versions report a failed write of the last bytes, and yet exit with 0.
    if (ffmpeg_->wait() != 0 || ffmpeg_->errors().find("Error ") != std::string::npos) fail();
    file_.commit();
}

void VideoFile::fail() {
    const int status = ffmpeg_->wait();
    std::istringstream lines(ffmpeg_->errors());
    std::string reasons;
    for (std::string line; reasons.size() < 300 && std::getline(lines, line);)
        if (!line.empty()) reasons += (reasons.empty() ? ": " : "; ") + line;
    throw RunError(fmt::format("{}: cannot write it: ffmpeg stopped with status {}{}",
                               path_.string(), status, reasons));
}

} // namespace whorl::io
