#include "io/images/video_file.h"

#include "base/strings.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace whorl::io {
namespace {

/// An ffmpeg encoder. In `options`, {0} stands for the bit rate, if it has no quality scale.
struct VideoEncoder {
    std::string_view name;
    std::string_view options;
    std::string_view filters = "format=yuv420p"; ///< Converts the frames for this encoder.
};

/// The encoders in order of preference. The last five need hardware that may be absent.
constexpr auto h264_encoders = std::to_array<VideoEncoder>({
    {"libx264", "-preset veryfast -crf 16"},
    {"libopenh264", "-b:v {0} -qmax 22"},
    {"h264_nvenc", "-b:v {0}"},
    {"h264_qsv", "-b:v {0}", "format=nv12"},
    {"h264_amf", "-b:v {0}"},
    {"h264_vaapi", "-init_hw_device vaapi=gpu -filter_hw_device gpu -qp 18",
     "format=nv12,hwupload"},
    {"h264_v4l2m2m", "-b:v {0}"},
});

#ifdef __linux__
constexpr std::string_view where_to_get_openh264 = " (on Fedora, \"sudo dnf install openh264\")";
#else
constexpr std::string_view where_to_get_openh264;
#endif

constexpr std::string_view vp9_options = "-deadline realtime -cpu-used 5 -row-mt 1 -crf 22 -b:v 0";

/// The format of the raw frames that ffmpeg receives.
struct RawVideo {
    const Picture& model;
    double rate;

    [[nodiscard]] bool is_transparent() const { return model.pixel.has_alpha; }
    [[nodiscard]] std::string_view pixel_format() const {
        if (model.pixel.depth == Pixel::Depth::word)
            return is_transparent() ? "rgba64be" : "rgb48be";
        return is_transparent() ? "rgba" : "rgb24";
    }
};

/// Builds ffmpeg's arguments. None comes from the user, so splitting at spaces is safe.
std::vector<std::string> ffmpeg_arguments(const RawVideo& video, const std::string& output) {
    std::istringstream line(fmt::format(
        "-nostdin -hide_banner -loglevel error -xerror -f rawvideo -pixel_format {} "
        "-video_size {}x{} -framerate {} -i pipe:0 {}",
        video.pixel_format(), video.model.width, video.model.height, video.rate, output));
    std::vector<std::string> words;
    for (std::string word; line >> word;) words.push_back(word);
    return words;
}

// By default ffmpeg converts to YUV with BT.601, while players assume BT.709. It takes the colour
// tags from its options up to version 6 and from the frames since version 7, so both are set.
std::string encoding_with(const VideoEncoder& encoder, const RawVideo& video) {
    constexpr double bits_per_pixel = 0.4;
    const double bit_rate =
        std::clamp(bits_per_pixel * video.model.width * video.model.height * video.rate, 1e6, 2e8);
    return fmt::format("-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,"
                       "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:"
                       "range=tv,{} -colorspace bt709 -color_primaries bt709 "
                       "-color_trc iec61966-2-1 -color_range tv -c:v {} {}",
                       encoder.filters, encoder.name,
                       fmt::format(fmt::runtime(encoder.options), std::lround(bit_rate)));
}

/// Tries to encode one black frame. A listed encoder may be a stub, as Fedora's libopenh264 is.
bool encoder_works(const std::filesystem::path& ffmpeg, const VideoEncoder& encoder,
                   const RawVideo& video) {
    os::ChildProcess trial(ffmpeg,
                           ffmpeg_arguments(video, encoding_with(encoder, video) + " -f null -"));
    const std::string row(std::size_t{3} * video.model.width, '\0');
    for (int y = 0; y < video.model.height; ++y)
        if (!trial.write(row)) return false;
    return trial.wait() == 0;
}

/// Returns the first H.264 encoder that works. Throws `std::runtime_error` if none does.
VideoEncoder h264_encoder_of(const std::filesystem::path& ffmpeg, const RawVideo& video) {
    os::ChildProcess lister(ffmpeg, {"-nostdin", "-hide_banner", "-encoders"});
    const bool has_listed = lister.wait() == 0;
    const std::string list = lister.take_output();
    // If ffmpeg cannot even list its encoders, the real run will report why.
    if (!has_listed || list.empty()) return h264_encoders.front();
    for (const VideoEncoder& encoder : h264_encoders)
        if (list.find(fmt::format(" {} ", encoder.name)) != std::string::npos &&
            (&encoder == h264_encoders.data() || encoder_works(ffmpeg, encoder, video)))
            return encoder;
    throw std::runtime_error(
        fmt::format("this ffmpeg has no H.264 encoder that works at {}x{}. Write a .webm instead, "
                    "or install an ffmpeg with libx264 or OpenH264{}",
                    video.model.width, video.model.height, where_to_get_openh264));
}

std::string encoding_for(const std::filesystem::path& ffmpeg, VideoFormat format,
                         const RawVideo& video) {
    // One palette for the whole of a GIF would make ffmpeg hold every frame until the last.
    if (format == VideoFormat::gif)
        return fmt::format(
            "-filter_complex split[a][b];[a]palettegen=stats_mode=single:reserve_transparent={:d}"
            "[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -loop 0 -f gif",
            video.is_transparent());
    if (format == VideoFormat::mp4)
        return encoding_with(h264_encoder_of(ffmpeg, video), video) +
               " -movflags +faststart -f mp4";
    if (format == VideoFormat::mov)
        return encoding_with(
                   {"prores_ks", "-profile:v 4444 -qscale:v 4",
                    video.is_transparent() ? "format=yuva444p10le" : "format=yuv444p10le"},
                   video) +
               " -f mov";
    const VideoEncoder vp9{"libvpx-vp9", vp9_options,
                           video.is_transparent() ? "format=yuva420p" : "format=yuv420p"};
    return encoding_with(vp9, video) + " -f webm";
}

} // namespace

std::optional<VideoFormat> video_format_of(const std::filesystem::path& path) {
    const std::string name = lower_case(path.string());
    if (name.ends_with(".mp4")) return VideoFormat::mp4;
    if (name.ends_with(".webm")) return VideoFormat::webm;
    if (name.ends_with(".gif")) return VideoFormat::gif;
    if (name.ends_with(".mov")) return VideoFormat::mov;
    return std::nullopt;
}

bool has_ffmpeg() {
    return os::find_program("ffmpeg").has_value();
}

VideoFile::VideoFile(const std::filesystem::path& path, VideoFormat format, const Picture& model,
                     double frames_per_second)
    : path_(path), file_(path) {
    const auto program = os::find_program("ffmpeg");
    if (!program)
        throw RunError(fmt::format("{}: {} Or write a PNG sequence instead, with -o frame-%04d.png",
                                   path.string(), how_to_get_ffmpeg));
    try {
        const RawVideo video{model, frames_per_second};
        std::vector<std::string> arguments =
            ffmpeg_arguments(video, encoding_for(*program, format, video) + " -y");
        arguments.push_back("file:" + os::ChildProcess::path_in_child(file_.stream()));
        ffmpeg_.emplace(*program, std::move(arguments), file_.stream());
    } catch (const std::runtime_error& error) {
        throw RunError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

void VideoFile::write(const Picture& frame) {
    if (!ffmpeg_->write({reinterpret_cast<const char*>(frame.rgb.data()), frame.rgb.size()}))
        fail();
}

void VideoFile::commit() {
    // Some versions of ffmpeg report that the last write failed, and still exit with 0.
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
