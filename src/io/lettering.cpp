#include "io/lettering.h"

#include "base/embedded_file.h"
#include "geometry/paths.h"
#include "io/picture_reader.h"
#include "io/text_encoding.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <spng.h>
#include <stb_truetype.h>

#include <algorithm>
#include <cstdlib>

namespace whorl {

std::span<const EmbeddedFile> embedded_fonts();

namespace io {
namespace {

constexpr double em_pixels = 256; ///< Unless the text would then pass the working size.
constexpr int text_margin = 2;    ///< Pixels.

struct Character {
    int code;
    std::string_view bytes;

    [[nodiscard]] bool is_accent() const { return code >= 0x300 && code < 0x370; }
    /// Soft hyphens, joiners, marks of direction and the like.
    [[nodiscard]] bool is_unseen() const {
        return code == '\r' || code == 0xad || (code >= 0x200b && code <= 0x200f) ||
               (code >= 0xfe00 && code <= 0xfe0f) || code == 0xfeff;
    }
};

std::vector<Character> characters_of(std::string_view text) {
    std::vector<Character> characters;
    while (!text.empty()) {
        const std::string_view before = text;
        const std::optional<char32_t> code = take_character(text);
        if (!code) throw InputError("the text is not valid UTF-8");
        if (characters.size() == max_text_characters)
            throw InputError(
                fmt::format("the text is past the limit of {} characters", max_text_characters));
        characters.push_back(
            {static_cast<int>(*code), before.substr(0, before.size() - text.size())});
    }
    return characters;
}

/// In the font's units, with y up.
struct Glyph {
    int index = 0;
    Vec2 at{0, 0};
    Bounds box; ///< About `at`.
};

class Typeface {
public:
    Typeface() {
        if (embedded_fonts().empty())
            throw InputError("text needs the font Inter, which this build of Whorl lacks; install "
                             "it (fonts-inter) and build again");
        const std::string_view strong = embedded_fonts().back().bytes;
        if (stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(strong.data()), 0) == 0)
            throw InputError("the font that is built into Whorl cannot be read");
    }

    [[nodiscard]] double em() const { return 1 / stbtt_ScaleForMappingEmToPixels(&font_, 1); }

    /// The glyphs that show.
    [[nodiscard]] std::vector<Glyph> set(std::span<const Character> text) const {
        std::vector<Glyph> glyphs;
        for (int line = 0; !text.empty(); ++line) {
            const auto end = std::ranges::find(text, '\n', &Character::code);
            for (Glyph glyph : set_line({text.begin(), end})) {
                glyph.at.y -= line * 1.15 * em();
                glyphs.push_back(glyph);
            }
            text = {end == text.end() ? end : end + 1, text.end()};
        }
        return glyphs;
    }

    /// Adds a glyph to the alpha of grey and alpha pixels. `at` is in them, from the top left.
    void draw(int index, Vec2 at, float scale, std::span<std::uint8_t> pixels,
              glm::ivec2 size) const {
        const glm::ivec2 whole = glm::floor(at);
        const glm::vec2 part = at - Vec2(whole);
        glm::ivec2 low(0);
        glm::ivec2 high(0);
        stbtt_GetGlyphBitmapBoxSubpixel(&font_, index, scale, scale, part.x, part.y, &low.x, &low.y,
                                        &high.x, &high.y);
        const glm::ivec2 span = high - low;
        std::vector<std::uint8_t> cover(static_cast<std::size_t>(span.x) * span.y);
        stbtt_MakeGlyphBitmapSubpixel(&font_, cover.data(), span.x, span.y, span.x, scale, scale,
                                      part.x, part.y, index);
        const glm::ivec2 corner = whole + low;
        for (int y = std::max(corner.y, 0); y < std::min(corner.y + span.y, size.y); ++y) {
            for (int x = std::max(corner.x, 0); x < std::min(corner.x + span.x, size.x); ++x) {
                std::uint8_t& alpha = pixels[2 * (y * size.x + x) + 1];
                alpha = static_cast<std::uint8_t>(
                    std::min(alpha + cover[(y - corner.y) * span.x + x - corner.x], 0xff));
            }
        }
    }

private:
    [[nodiscard]] Glyph glyph_of(const Character& character) const {
        const int code = character.code == '\t' ? ' ' : character.code;
        if (code < ' ' || (code >= 0x7f && code < 0xa0))
            throw InputError(fmt::format("the text has the control character U+{:04X}", code));
        const int index = stbtt_FindGlyphIndex(&font_, code);
        if (index == 0)
            throw InputError(fmt::format(
                R"(the font has no "{}" (U+{:04X}); it has Latin, Greek and Cyrillic letters)",
                character.bytes, code));
        glm::ivec2 low(0);
        glm::ivec2 high(0);
        stbtt_GetGlyphBox(&font_, index, &low.x, &low.y, &high.x, &high.y);
        return {index, {0, 0}, {low, high}};
    }

    /// An accent that comes apart from its letter goes over or under the middle of it.
    void add_accent(Glyph accent, std::vector<Glyph>& line) const {
        Glyph& base = line.back();
        if (accent.box.low.y > 0 && base.index == stbtt_FindGlyphIndex(&font_, 'i')) {
            const Glyph dotless = glyph_of({0x131, "ı"});
            base = {dotless.index, base.at, dotless.box};
        }
        accent.at.x = base.at.x +
                      (base.box.low.x + base.box.high.x - accent.box.low.x - accent.box.high.x) / 2;
        if (accent.box.low.y > 0)
            accent.at.y =
                std::max(base.at.y + base.box.high.y + 0.06 * em() - accent.box.low.y, 0.0);
        line.push_back(accent);
    }

    [[nodiscard]] std::vector<Glyph> set_line(std::span<const Character> text) const {
        std::vector<Glyph> line;
        double pen = 0;
        int before = 0;
        for (const Character& character : text) {
            if (character.is_unseen()) continue;
            Glyph glyph = glyph_of(character);
            if (character.is_accent() && !line.empty()) {
                add_accent(glyph, line);
                continue;
            }
            if (before != 0) pen += stbtt_GetGlyphKernAdvance(&font_, before, glyph.index);
            glyph.at.x = pen;
            if (glyph.box.low != glyph.box.high) line.push_back(glyph);
            int advance = 0;
            stbtt_GetGlyphHMetrics(&font_, glyph.index, &advance, nullptr);
            pen += advance;
            before = glyph.index;
        }
        for (Glyph& glyph : line) glyph.at.x -= pen / 2;
        return line;
    }

    stbtt_fontinfo font_{};
};

std::string grey_alpha_png(std::span<const std::uint8_t> pixels, glm::uvec2 size) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_ENCODER),
                                                             spng_ctx_free);
    spng_ihdr header{size.x, size.y, 8, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 0, 0, 0};
    spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 3);
    spng_set_ihdr(png.get(), &header);
    int status = spng_encode_image(png.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG,
                                   SPNG_ENCODE_FINALIZE);
    if (status != SPNG_OK) throw std::bad_alloc();
    std::size_t length = 0;
    const std::unique_ptr<void, void (*)(void*)> bytes(
        spng_get_png_buffer(png.get(), &length, &status), std::free);
    if (!bytes) throw std::bad_alloc();
    return {static_cast<const char*>(bytes.get()), length};
}

} // namespace

std::shared_ptr<const Image> letter(std::string_view text) {
    const Typeface face;
    const std::vector<Glyph> glyphs = face.set(characters_of(text));
    if (glyphs.empty()) throw InputError("the text is empty");
    Polyline corners;
    for (const Glyph& glyph : glyphs)
        corners.insert(corners.end(), {glyph.at + glyph.box.low, glyph.at + glyph.box.high});
    const auto [low, high] = bounds_of(corners);
    const Vec2 extent = high - low;
    const double room = working_picture_side - 2 * text_margin - 1;
    const double scale = std::min(em_pixels / face.em(), room / std::max(extent.x, extent.y));
    const glm::ivec2 size = glm::ivec2(glm::ceil(extent * scale)) + 2 * text_margin;

    std::vector<std::uint8_t> pixels(std::size_t{2} * size.x * size.y);
    for (std::size_t i = 0; i < pixels.size(); i += 2) pixels[i] = 0xff;
    for (const Glyph& glyph : glyphs)
        face.draw(glyph.index,
                  Vec2(size) / 2.0 + (glyph.at - (low + high) / 2.0) * Vec2(scale, -scale),
                  static_cast<float>(scale), pixels, size);
    // By way of its file, so that a document gives back just the same.
    return decode_picture(grey_alpha_png(pixels, size), "the text");
}

} // namespace io
} // namespace whorl
