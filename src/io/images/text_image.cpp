#include "io/images/text_image.h"

#include "base/embedded_file.h"
#include "geometry/polyline.h"
#include "io/images/picture_reader.h"
#include "io/images/png.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <stb_truetype.h>
#include <utf8.h>

#include <algorithm>

namespace whorl {

std::span<const EmbeddedFile> embedded_fonts();

namespace io {
namespace {

constexpr double em_pixels = 256; ///< The font size, unless the text is too large to fit.
constexpr int text_margin = 2;    ///< In pixels.

bool is_combining_accent(char32_t code) {
    return code >= 0x300 && code < 0x370;
}

/// True for line ends, soft hyphens, joiners, direction marks, variation selectors and the like.
bool is_invisible(char32_t code) {
    return code == '\r' || code == '\n' || code == 0xad || (code >= 0x200b && code <= 0x200f) ||
           (code >= 0xfe00 && code <= 0xfe0f) || code == 0xfeff;
}

/// A positioned glyph, in font units with y up.
struct Glyph {
    int index = 0;
    Vec2 at{0, 0};
    Bounds box; ///< Relative to `at`.
};

/// Lays out and rasterises text in the built-in font, Inter SemiBold.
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

    /// Positions the visible glyphs of `text`, with each line centred on x = 0.
    [[nodiscard]] std::vector<Glyph> layout(std::u32string_view text) const {
        std::vector<Glyph> glyphs;
        for (int line = 0; !text.empty(); ++line) {
            const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
            for (Glyph glyph : layout_line(text.substr(0, end))) {
                glyph.at.y -= line * 1.15 * em();
                glyphs.push_back(glyph);
            }
            text.remove_prefix(end);
        }
        return glyphs;
    }

    /// Adds a glyph's coverage to the alpha of RGBA `pixels`. `at` is in pixels from the top left.
    void draw(int index, Vec2 at, float scale, std::span<std::uint8_t> pixels,
              glm::ivec2 size) const {
        const glm::ivec2 whole = glm::floor(at);
        const glm::vec2 fraction = at - Vec2(whole);
        glm::ivec2 low(0);
        glm::ivec2 high(0);
        stbtt_GetGlyphBitmapBoxSubpixel(&font_, index, scale, scale, fraction.x, fraction.y, &low.x,
                                        &low.y, &high.x, &high.y);
        const glm::ivec2 span = high - low;
        std::vector<std::uint8_t> coverage(static_cast<std::size_t>(span.x) * span.y);
        stbtt_MakeGlyphBitmapSubpixel(&font_, coverage.data(), span.x, span.y, span.x, scale, scale,
                                      fraction.x, fraction.y, index);
        const glm::ivec2 corner = whole + low;
        for (int y = std::max(corner.y, 0); y < std::min(corner.y + span.y, size.y); ++y) {
            for (int x = std::max(corner.x, 0); x < std::min(corner.x + span.x, size.x); ++x) {
                std::uint8_t& alpha = pixels[4 * (y * size.x + x) + 3];
                alpha = static_cast<std::uint8_t>(
                    std::min(alpha + coverage[(y - corner.y) * span.x + x - corner.x], 0xff));
            }
        }
    }

private:
    [[nodiscard]] Glyph glyph_of(char32_t character) const {
        const int code = character == '\t' ? ' ' : static_cast<int>(character);
        if (code < ' ' || (code >= 0x7f && code < 0xa0))
            throw InputError(fmt::format("the text has the control character U+{:04X}", code));
        const int index = stbtt_FindGlyphIndex(&font_, code);
        if (index == 0)
            throw InputError(fmt::format(
                R"(the font has no "{}" (U+{:04X}); it has Latin, Greek and Cyrillic letters)",
                utf8::utf32to8(std::u32string{character}), code));
        glm::ivec2 low(0);
        glm::ivec2 high(0);
        stbtt_GetGlyphBox(&font_, index, &low.x, &low.y, &high.x, &high.y);
        return {index, {0, 0}, {low, high}};
    }

    /// Centres a combining accent over or under the last glyph of `line`.
    void add_accent(Glyph accent, std::vector<Glyph>& line) const {
        Glyph& base = line.back();
        if (accent.box.low.y > 0 && base.index == stbtt_FindGlyphIndex(&font_, 'i')) {
            const Glyph dotless = glyph_of(U'ı');
            base = {dotless.index, base.at, dotless.box};
        }
        accent.at.x = base.at.x +
                      (base.box.low.x + base.box.high.x - accent.box.low.x - accent.box.high.x) / 2;
        if (accent.box.low.y > 0)
            accent.at.y =
                std::max(base.at.y + base.box.high.y + 0.06 * em() - accent.box.low.y, 0.0);
        line.push_back(accent);
    }

    [[nodiscard]] std::vector<Glyph> layout_line(std::u32string_view text) const {
        std::vector<Glyph> line;
        double pen = 0;
        int previous = 0;
        for (const char32_t character : text) {
            if (is_invisible(character)) continue;
            Glyph glyph = glyph_of(character);
            if (is_combining_accent(character) && !line.empty()) {
                add_accent(glyph, line);
                continue;
            }
            if (previous != 0) pen += stbtt_GetGlyphKernAdvance(&font_, previous, glyph.index);
            glyph.at.x = pen;
            if (glyph.box.low != glyph.box.high) line.push_back(glyph);
            int advance = 0;
            stbtt_GetGlyphHMetrics(&font_, glyph.index, &advance, nullptr);
            pen += advance;
            previous = glyph.index;
        }
        for (Glyph& glyph : line) glyph.at.x -= pen / 2;
        return line;
    }

    stbtt_fontinfo font_{};
};

} // namespace

std::shared_ptr<const Image> render_text(std::string_view text) {
    const Typeface face;
    if (!utf8::is_valid(text)) throw InputError("the text is not valid UTF-8");
    const std::u32string characters = utf8::utf8to32(text);
    if (characters.size() > max_text_characters)
        throw InputError(
            fmt::format("the text is past the limit of {} characters", max_text_characters));
    const std::vector<Glyph> glyphs = face.layout(characters);
    if (glyphs.empty()) throw InputError("the text is empty");
    Polyline corners;
    for (const Glyph& glyph : glyphs)
        corners.insert(corners.end(), {glyph.at + glyph.box.low, glyph.at + glyph.box.high});
    const auto [low, high] = bounds_of(corners);
    const Vec2 extent = high - low;
    const double max_extent = working_picture_side - 2 * text_margin - 1;
    const double scale = std::min(em_pixels / face.em(), max_extent / std::max(extent.x, extent.y));
    const glm::ivec2 size = glm::ivec2(glm::ceil(extent * scale)) + 2 * text_margin;

    std::vector<std::uint8_t> pixels(std::size_t{4} * size.x * size.y, 0xff);
    for (std::size_t i = 3; i < pixels.size(); i += 4) pixels[i] = 0;
    for (const Glyph& glyph : glyphs)
        face.draw(glyph.index,
                  Vec2(size) / 2.0 + (glyph.at - (low + high) / 2.0) * Vec2(scale, -scale),
                  static_cast<float>(scale), pixels, size);
    // A document stores the PNG, so decoding it here gives exactly the image that is read back.
    std::string png;
    encode_png({size.x, size.y, std::move(pixels), Pixel::srgb_alpha}, {}, "the text",
               [&](std::string_view bytes) { png += bytes; });
    return decode_picture(std::move(png), "the text");
}

} // namespace io
} // namespace whorl
