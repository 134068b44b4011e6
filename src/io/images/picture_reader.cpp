#include "io/images/picture_reader.h"

#include "base/picture.h"
#include "base/strings.h"
#include "io/files/input_file.h"
#include "io/images/downsampler.h"
#include "os/file_identity.h"
#include "os/system.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <libexif/exif-data.h>
#include <spng.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

// These two need <cstdio> first, and this order.
#include <jpeglib.h>

#include <jerror.h>

namespace whorl::io {
namespace {

using namespace std::string_view_literals;

constexpr const char* picture_cut_off = "the picture is cut off; the file ends too soon";
constexpr std::string_view png_signature = "\x89PNG";
constexpr std::string_view exif_header = "Exif\0\0"sv;
/// Encoders write about ten scans. Each costs a pass over the whole picture, however short it is.
constexpr int max_jpeg_scans = 100;

void check_picture_bytes(std::uintmax_t count) {
    if (count > max_picture_bytes)
        throw InputError(fmt::format("the file is past the limit of {} MB for a picture",
                                     max_picture_bytes >> 20));
}

glm::ivec2 allowed_size(std::uint32_t width, std::uint32_t height,
                        int max_side = max_picture_side) {
    if (std::cmp_greater(std::max(width, height), max_side))
        throw InputError(fmt::format("the picture is {} × {} pixels, past the limit of {} a side",
                                     width, height, max_side));
    return {width, height};
}

void check_picture_memory(glm::ivec2 size, std::size_t for_decoder) {
    const std::size_t needed = Downsampler::bytes(size) + for_decoder;
    if (needed < (1U << 20)) return; // Querying the system would be slower than decoding.
    if (const std::size_t free = os::free_memory(); needed > free)
        throw InputError(
            fmt::format("a picture of {} × {} pixels needs {} MB of memory, and {} MB is free",
                        size.x, size.y, needed >> 20, free >> 20));
}

/// Returns the orientation in the EXIF data that follows `exif_header`, or 1 (upright) if none.
int exif_orientation(std::string_view tags) {
    const std::string block = std::string(exif_header).append(tags.substr(0, 0xfff0));
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(exif_data_new(), exif_data_unref);
    if (!exif) throw std::bad_alloc();
    exif_data_unset_option(exif.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(exif.get(), reinterpret_cast<const unsigned char*>(block.data()),
                        static_cast<unsigned>(block.size()));
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (!entry || !entry->data || entry->size < exif_format_get_size(entry->format)) return 1;
    const ExifByteOrder order = exif_data_get_byte_order(exif.get());
    if (entry->format == EXIF_FORMAT_LONG)
        return static_cast<int>(exif_get_long(entry->data, order));
    return entry->format == EXIF_FORMAT_SHORT ? exif_get_short(entry->data, order) : 1;
}

void check_png(int status) {
    if (status == SPNG_OK || status == SPNG_EOI) return;
    if (status == SPNG_IO_EOF) throw InputError(picture_cut_off);
    if (status == SPNG_EMEM) throw std::bad_alloc();
    throw InputError(fmt::format("the PNG is damaged: {}", spng_strerror(status)));
}

Image decode_png(std::string_view bytes, int max_side) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> owner(spng_ctx_new(0), spng_ctx_free);
    spng_ctx* const png = owner.get();
    if (!png) throw std::bad_alloc();
    // These limits also cover compressed comments and colour profiles.
    check_png(spng_set_chunk_limits(png, max_picture_bytes, max_picture_bytes));
    check_png(spng_set_png_buffer(png, bytes.data(), bytes.size()));
    spng_ihdr header{};
    check_png(spng_get_ihdr(png, &header));
    const glm::ivec2 size = allowed_size(header.width, header.height, max_side);
    // Detect a truncated file now, and not only after decoding all of it.
    if (bytes.rfind("IEND", bytes.size() - 8) == std::string_view::npos)
        throw InputError(picture_cut_off);
    check_picture_memory(size, 0);
    check_png(spng_decode_image(png, nullptr, 0, SPNG_FMT_RGBA16,
                                SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
    Downsampler downsampler(size);
    std::vector<std::uint16_t> row(std::size_t{4} * size.x);
    for (int status = SPNG_OK; status != SPNG_EOI;) {
        spng_row_info position{};
        check_png(spng_get_row_info(png, &position));
        status = spng_decode_scanline(png, row.data(), row.size() * sizeof(std::uint16_t));
        check_png(status);
        // The columns in each pass of Adam7 interlacing. The last pass has them all.
        constexpr std::array firsts{0, 4, 0, 2, 0, 1, 0};
        constexpr std::array strides{8, 8, 4, 4, 2, 2, 1};
        const int pass = header.interlace_method == SPNG_INTERLACE_NONE ? 6 : position.pass;
        downsampler.add(static_cast<int>(position.row_num), firsts.at(pass), strides.at(pass), row);
    }
    check_png(spng_decode_chunks(png));
    spng_exif exif{};
    const bool tagged = spng_get_exif(png, &exif) == SPNG_OK;
    return std::move(downsampler).finish(tagged ? exif_orientation({exif.data, exif.length}) : 1);
}

/// Owns a libjpeg decompressor. libjpeg's error handler must not return, so every use of the
/// library goes through `call`, which turns a `longjmp` from the handler into an exception.
class JpegDecoder {
public:
    JpegDecoder() {
        info.err = jpeg_std_error(&errors_);
        info.client_data = this;
        errors_.error_exit = abort_call;
        errors_.emit_message = [](j_common_ptr common, int level) {
            // Cameras commonly cause these warnings, which do not affect the pixels.
            constexpr std::array harmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM,
                                          JWRN_NOT_SEQUENTIAL};
            if (level < 0 && std::ranges::count(harmless, common->err->msg_code) == 0)
                abort_call(common);
        };
        progress_.progress_monitor = [](j_common_ptr common) {
            if (of(common).info.input_scan_number > max_jpeg_scans) abort_call(common);
        };
        call([&] { jpeg_create_decompress(&info); });
        info.progress = &progress_;
    }
    ~JpegDecoder() { jpeg_destroy_decompress(&info); }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;

    /// `work` may be left by `longjmp`, so it must not create objects that have destructors.
    template <class Work>
    void call(const Work& work) {
        if (setjmp(jump_buffer_) != 0) refuse();
        work();
    }

    jpeg_decompress_struct info{};

private:
    static JpegDecoder& of(j_common_ptr common) {
        return *static_cast<JpegDecoder*>(common->client_data);
    }
    [[noreturn]] static void abort_call(j_common_ptr common) {
        std::longjmp(of(common).jump_buffer_, 1);
    }

    [[noreturn]] void refuse() {
        if (info.input_scan_number > max_jpeg_scans)
            throw InputError(fmt::format("the JPEG is past the limit of {} scans", max_jpeg_scans));
        if (errors_.msg_code == JWRN_JPEG_EOF) throw InputError(picture_cut_off);
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (errors_.msg_code == JERR_IMAGE_TOO_BIG)
            allowed_size(info.image_width, info.image_height);
        std::array<char, JMSG_LENGTH_MAX> why{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info), why.data());
        const bool unsupported =
            errors_.msg_code == JERR_BAD_PRECISION || errors_.msg_code == JERR_SOF_UNSUPPORTED;
        throw InputError(fmt::format("the JPEG is {}: {}",
                                     unsupported ? "of a kind that cannot be read" : "damaged",
                                     why.data()));
    }

    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf jump_buffer_{};
};

int jpeg_orientation(const jpeg_decompress_struct& info) {
    for (jpeg_saved_marker_ptr marker = info.marker_list; marker; marker = marker->next) {
        const std::string_view block(reinterpret_cast<const char*>(marker->data),
                                     marker->data_length);
        if (block.starts_with(exif_header))
            return exif_orientation(block.substr(exif_header.size()));
    }
    return 1;
}

/// Returns the picture's size, after checking all that can be checked from the JPEG's header.
glm::ivec2 checked_jpeg_size(JpegDecoder& jpeg, std::size_t file_bytes, int max_side) {
    jpeg_decompress_struct& info = jpeg.info;
    const glm::ivec2 size = allowed_size(info.image_width, info.image_height, max_side);
    if (info.arith_code)
        throw InputError("arithmetic-coded JPEGs cannot be read; save it as PNG or a plain JPEG");
    std::size_t blocks = 0;
    for (const jpeg_component_info& channel : std::span(info.comp_info, info.num_components))
        blocks += std::size_t{channel.width_in_blocks} * channel.height_in_blocks;
    // Each block takes at least one bit of the file.
    if (blocks / 8 > file_bytes) throw InputError(picture_cut_off);
    bool buffers_all = false;
    jpeg.call([&] { buffers_all = jpeg_has_multiple_scans(&info) != 0; });
    check_picture_memory(size, buffers_all ? blocks * sizeof(JBLOCK) : 0);
    return size;
}

Image decode_jpeg(std::string_view bytes, int max_side) {
    JpegDecoder jpeg;
    jpeg_decompress_struct& info = jpeg.info;
    jpeg.call([&] {
        jpeg_mem_src(&info, reinterpret_cast<const unsigned char*>(bytes.data()),
                     static_cast<unsigned long>(bytes.size()));
        jpeg_save_markers(&info, JPEG_APP0 + 1, 0xffff);
        jpeg_read_header(&info, TRUE);
    });
    const glm::ivec2 size = checked_jpeg_size(jpeg, bytes.size(), max_side);
    const int orientation = jpeg_orientation(info);
    const bool is_cmyk = info.out_color_space == JCS_CMYK;
    if (!is_cmyk) info.out_color_space = JCS_EXT_RGBA;
    jpeg.call([&] { jpeg_start_decompress(&info); });
    // Adobe's CMYK is inverted: it stores 255 minus the amount of each ink.
    const int invert = is_cmyk && !info.saw_Adobe_marker ? 0xff : 0;
    Downsampler downsampler(size);
    std::vector<JSAMPLE> samples(std::size_t{4} * size.x);
    std::vector<std::uint16_t> row(samples.size());
    for (int y = 0; y < size.y; ++y) {
        JSAMPROW line = samples.data();
        jpeg.call([&] { jpeg_read_scanlines(&info, &line, 1); });
        for (std::size_t i = 0; i < row.size(); i += 4) {
            const int white = samples[i + 3] ^ invert; // This is 255 unless the picture is CMYK.
            for (std::size_t k = i; k < i + 3; ++k)
                row[k] = static_cast<std::uint16_t>((samples[k] ^ invert) * white * 257 / 255);
            row[i + 3] = 0xffff;
        }
        downsampler.add(y, 0, 1, row);
    }
    jpeg.call([&] { jpeg_finish_decompress(&info); });
    return std::move(downsampler).finish(orientation);
}

/// Calls `work`, and prefixes `name` to the message of any error.
template <class Work>
auto with_picture_name(const std::string& name, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
    } catch (const std::bad_alloc&) {
        throw InputError(fmt::format("{}: there is not enough memory to read the picture", name));
    }
}

} // namespace

std::shared_ptr<Image> decode_picture(std::string bytes, const std::string& name, int max_side) {
    return with_picture_name(name, [&] {
        if (bytes.empty()) throw InputError("the file is empty");
        if (!is_png_or_jpeg(bytes))
            throw InputError("it is not a PNG or JPEG picture; save it in one of those formats");
        check_picture_bytes(bytes.size());
        auto image = std::make_shared<Image>(is_png(bytes) ? decode_png(bytes, max_side)
                                                           : decode_jpeg(bytes, max_side));
        image->file = std::move(bytes);
        return image;
    });
}

std::shared_ptr<const Image> read_picture(const std::filesystem::path& path) {
    const std::string name = path.string();
    std::error_code error;
    // Opening a named pipe could block for ever.
    if (const auto status = std::filesystem::status(path, error);
        exists(status) && !is_regular_file(status))
        throw InputError(fmt::format("{}: it is {}, not a picture", name,
                                     is_directory(status) ? "a folder" : "a pipe or a device"));
    InputFile file(path);
    const std::uintmax_t length = std::filesystem::file_size(path, error);
    if (error) file.refuse(fmt::format("cannot read it: {}", error.message()));
    with_picture_name(name, [&] { check_picture_bytes(length); });
    const std::shared_ptr<Image> image =
        decode_picture(file.read(static_cast<std::size_t>(length)), name);
    image->origin = os::absolute_path(path).string();
    return image;
}

bool is_png(std::string_view bytes) {
    return bytes.starts_with(png_signature);
}

bool is_png_or_jpeg(std::string_view bytes) {
    return is_png(bytes) || bytes.starts_with("\xff\xd8\xff");
}

bool has_picture_ending(const std::filesystem::path& path) {
    constexpr std::array endings{".png", ".jpg",  ".jpeg", ".gif",  ".webp", ".bmp",
                                 ".tif", ".tiff", ".heic", ".avif", ".svg"};
    return std::ranges::count(endings, lower_case(path.extension().string())) > 0;
}

bool is_picture_file(const std::filesystem::path& path) {
    return has_picture_ending(path) || is_png_or_jpeg(peek_file(path, png_signature.size()));
}

} // namespace whorl::io
