#include "io/images/png.h"

#include "io/files/output_file.h"
#include "whorl/error.h"

#include <spng.h>

#include <exception>
#include <memory>

namespace whorl::io {
namespace {

/// Receives libspng's output. An exception must not unwind through C code, so it is stored here.
struct PngStream {
    FunctionRef<void(std::string_view)> write;
    std::exception_ptr error{};

    static int receive(spng_ctx* /*unused*/, void* self, void* bytes, std::size_t count) {
        PngStream& stream = *static_cast<PngStream*>(self);
        try {
            stream.write({static_cast<const char*>(bytes), count});
            return SPNG_OK;
        } catch (const std::exception&) {
            stream.error = std::current_exception();
            return SPNG_IO_ERROR;
        }
    }
};

} // namespace

void encode_png(const Picture& picture, std::vector<PngText> notes, const std::string& name,
                FunctionRef<void(std::string_view)> write) {
    PngStream stream{write};
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> owner(spng_ctx_new(SPNG_CTX_ENCODER),
                                                               spng_ctx_free);
    spng_ctx* const png = owner.get();
    const auto require = [&](int error) {
        if (stream.error) std::rethrow_exception(stream.error);
        if (error != SPNG_OK) throw RunError(name + ": cannot encode it: " + spng_strerror(error));
    };
    require(spng_set_png_stream(png, PngStream::receive, &stream));
    spng_ihdr header{};
    header.width = picture.width;
    header.height = picture.height;
    header.bit_depth = picture.pixel.depth == Pixel::Depth::word ? 16 : 8;
    header.color_type =
        picture.pixel.has_alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
    require(spng_set_ihdr(png, &header));
    if (!picture.pixel.is_data) require(spng_set_srgb(png, 0));

    std::vector<spng_text> texts(notes.size());
    for (std::size_t i = 0; i < notes.size(); ++i) {
        notes[i].keyword.copy(texts[i].keyword, sizeof texts[i].keyword - 1);
        texts[i].type = SPNG_TEXT;
        texts[i].text = notes[i].text.data();
        texts[i].length = notes[i].text.size();
    }
    if (!texts.empty())
        require(spng_set_text(png, texts.data(), static_cast<std::uint32_t>(texts.size())));

    // Smooth, dithered pictures have few repeats other than runs, so a wider search gains nothing.
    constexpr int runs_only = 3; // zlib's Z_RLE
    require(spng_set_option(png, SPNG_IMG_COMPRESSION_STRATEGY, runs_only));
    require(spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_PAETH));
    require(spng_encode_image(png, picture.rgb.data(), picture.rgb.size(), SPNG_FMT_RAW,
                              SPNG_ENCODE_FINALIZE));
}

void write_png(const std::filesystem::path& path, const Picture& picture,
               std::vector<PngText> notes) {
    OutputFile file(path);
    encode_png(picture, std::move(notes), path.string(),
               [&](std::string_view bytes) { file.write(bytes); });
    file.commit();
}

} // namespace whorl::io
