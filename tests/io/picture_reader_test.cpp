#include "base/embedded_file.h"
#include "geometry/contour_distance.h"
#include "io/images/picture_reader.h"
#include "io/images/text_image.h"
#include "support/faults.h"

#include <glm/gtc/type_precision.hpp>
#include <gmock/gmock.h>
#include <spng.h>

#include <array>
#include <cstdio>
#include <functional>

// It needs <cstdio> first.
#include <jpeglib.h>

namespace whorl {
std::span<const EmbeddedFile> embedded_fonts();
}

namespace whorl::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Channels = std::array<int, 4>;
using PixelSource = std::function<Channels(int x, int y)>;

/// Encodes a PNG whose raw samples come from `sample`. `add_chunks` may add other chunks.
std::string png_file(spng_ihdr header, const PixelSource& sample,
                     const std::function<void(spng_ctx*)>& add_chunks = {}) {
    const int channels = std::array{1, 0, 3, 1, 2, 0, 4}.at(header.color_type);
    const std::size_t line = (header.width * channels * header.bit_depth + 7) / 8;
    std::vector<std::uint8_t> rows(line * header.height);
    for (int y = 0; y < static_cast<int>(header.height); ++y) {
        std::size_t bit = 8 * line * y;
        for (int x = 0; x < static_cast<int>(header.width); ++x) {
            const Channels values = sample(x, y);
            for (int k = 0; k < channels; ++k)
                for (int position = header.bit_depth; position-- > 0; ++bit)
                    rows[bit / 8] |=
                        static_cast<std::uint8_t>((values[k] >> position & 1) << (7 - bit % 8));
        }
    }
    spng_ctx* const png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png, &header);
    if (add_chunks) add_chunks(png);
    int status =
        spng_encode_image(png, rows.data(), rows.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE);
    EXPECT_EQ(status, 0) << spng_strerror(status);
    std::size_t length = 0;
    char* const bytes = static_cast<char*>(spng_get_png_buffer(png, &length, &status));
    std::string file(bytes, length);
    std::free(bytes);
    spng_ctx_free(png);
    return file;
}

std::string jpeg_file(glm::uvec2 size, J_COLOR_SPACE space, const PixelSource& sample,
                      const std::function<void(j_compress_ptr)>& adjust = {}) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct info{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    unsigned char* bytes = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&info, &bytes, &length);
    info.image_width = size.x, info.image_height = size.y, info.in_color_space = space;
    info.input_components = space == JCS_GRAYSCALE ? 1 : space == JCS_RGB ? 3 : 4;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, 98, TRUE);
    if (adjust) adjust(&info);
    jpeg_start_compress(&info, TRUE);
    while (info.next_scanline < size.y) {
        std::vector<JSAMPLE> row;
        for (int x = 0; x < static_cast<int>(size.x); ++x)
            for (int k = 0; k < info.input_components; ++k)
                row.push_back(
                    static_cast<JSAMPLE>(sample(x, static_cast<int>(info.next_scanline))[k]));
        JSAMPROW line = row.data();
        jpeg_write_scanlines(&info, &line, 1);
    }
    jpeg_finish_compress(&info);
    std::string file(bytes, bytes + length);
    jpeg_destroy_compress(&info);
    std::free(bytes);
    return file;
}

Channels pixel_at(const Image& image, int x, int y) {
    const std::uint16_t* pixel = &image.rgba.at(std::size_t{4} * (y * image.width + x));
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

int largest_error(const Image& image, const PixelSource& expected) {
    int largest = 0;
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x)
            for (int k = 0; k < 4; ++k)
                largest = std::max(largest, std::abs(pixel_at(image, x, y)[k] - expected(x, y)[k]));
    return largest;
}

std::string refusal_of(const std::string& bytes) {
    return message_of([&] { static_cast<void>(io::decode_picture(bytes, "pic")); });
}

Channels slopes(int x, int y) {
    return {40 + 4 * x, 200 - 3 * y, 90 + x + y, 230 - 2 * x};
}

std::string small_png() {
    return png_file({24, 20, 8, 6, 0, 0, 1}, slopes);
}

std::string small_jpeg(bool progressive) {
    return jpeg_file({24, 20}, JCS_RGB, slopes, [=](j_compress_ptr info) {
        if (progressive) jpeg_simple_progression(info);
    });
}

/// With a `key`, the first pixel's colour is transparent, or a palette has alphas.
void expect_exact_png(spng_ihdr header, bool key) {
    const int top = (1 << header.bit_depth) - 1;
    const PixelSource sample = [&](int x, int y) {
        const int n = x + y == 4 ? 1 : x * 7919 + y * 104729 + 1;
        return Channels{n * 31 & top, n * 57 & top, n * 83 & top, n * 101 & top};
    };
    const Channels first = sample(0, 0);
    const std::string file = png_file(header, sample, [&](spng_ctx* png) {
        const glm::u16vec4 clear(first[0], first[1], first[2], 0);
        spng_trns transparency{clear.r, clear.r, clear.g, clear.b, 0, {}};
        if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
            spng_plte palette{static_cast<std::uint32_t>(top + 1), {}};
            for (int i = 0; i <= top; ++i) {
                const glm::u8vec4 entry(i, 255 - i, i ^ 0x55, i ^ 0x0f);
                palette.entries[i] = {entry.r, entry.g, entry.b, 0};
                transparency.type3_alpha[transparency.n_type3_entries++] = entry.a;
            }
            spng_set_plte(png, &palette);
        }
        if (key) spng_set_trns(png, &transparency);
    });
    const auto image = io::decode_picture(file, "pic");
    ASSERT_EQ(glm::uvec2(image->width, image->height), glm::uvec2(header.width, header.height));
    const auto expected = [&](int x, int y) -> Channels {
        const auto [a, b, c, d] = sample(x, y);
        const int gain = 0xffff / top;
        switch (header.color_type) {
        case 0: return {a * gain, a * gain, a * gain, key && a == first[0] ? 0 : 0xffff};
        case 2: return {a * gain, b * gain, c * gain, key && sample(x, y) == first ? 0 : 0xffff};
        case 3:
            return {a * 257, (255 - a) * 257, (a ^ 0x55) * 257, key ? (a ^ 0x0f) * 257 : 0xffff};
        case 4: return {a * gain, a * gain, a * gain, b * gain};
        default: return {a * gain, b * gain, c * gain, d * gain};
        }
    };
    EXPECT_EQ(largest_error(*image, expected), 0)
        << "type " << +header.color_type << ", depth " << +header.bit_depth << ", interlace "
        << +header.interlace_method << ", key " << key << ", width " << header.width;
}

TEST(PictureReader, GivesTheExactPixelsOfEveryKindOfPng) {
    const std::vector<std::pair<std::uint8_t, std::vector<std::uint8_t>>> kinds{
        {0, {1, 2, 4, 8, 16}}, {2, {8, 16}}, {3, {1, 2, 4, 8}}, {4, {8, 16}}, {6, {8, 16}}};
    for (const auto& [type, depths] : kinds)
        for (const std::uint8_t depth : depths)
            for (const std::uint8_t interlace : std::array<std::uint8_t, 2>{0, 1})
                for (const glm::uvec2 size : {glm::uvec2(13, 11), {1, 1}, {2, 5}})
                    for (const bool key : {false, type < 4})
                        expect_exact_png({size.x, size.y, depth, type, 0, 0, interlace}, key);
}

TEST(PictureReader, ReadsBaselineProgressiveGreyAndCmykJpegs) {
    const auto error_of = [](const std::string& file,
                             const std::function<glm::dvec3(glm::dvec4)>& rgb) {
        return largest_error(*io::decode_picture(file, "pic"),
                             [&](int x, int y) {
                                 const Channels s = slopes(x, y);
                                 const glm::ivec3 wanted = 257.0 * rgb({s[0], s[1], s[2], s[3]});
                                 return Channels{wanted.r, wanted.g, wanted.b, 0xffff};
                             }) /
               257;
    };
    for (const bool progressive : {false, true})
        EXPECT_LE(error_of(small_jpeg(progressive), [](glm::dvec4 s) { return glm::dvec3(s); }), 4);
    EXPECT_LE(error_of(jpeg_file({24, 20}, JCS_GRAYSCALE, slopes),
                       [](glm::dvec4 s) { return glm::dvec3(s.r); }),
              2);
    for (const J_COLOR_SPACE stored : {JCS_CMYK, JCS_YCCK})
        EXPECT_LE(
            error_of(jpeg_file({24, 20}, JCS_CMYK, slopes,
                               [=](j_compress_ptr info) { jpeg_set_colorspace(info, stored); }),
                     [](glm::dvec4 s) { return glm::dvec3(s) * s.a / 255.0; }),
            4);
    EXPECT_LE(error_of(jpeg_file({24, 20}, JCS_CMYK, slopes,
                                 [](j_compress_ptr info) { info->write_Adobe_marker = FALSE; }),
                       [](glm::dvec4 s) { return (255.0 - glm::dvec3(s)) * (1 - s.a / 255); }),
              2);
}

TEST(PictureReader, AppliesTheExifOrientation) {
    // The sides of the picture on which the EXIF standard puts the file's first row and column.
    const std::array sides{"TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB"};
    for (char orientation = 1; orientation <= 8; ++orientation) {
        std::string tags =
            "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0\0\0\0\0"s;
        const std::string jpeg =
            small_jpeg(false).insert(2, "\xff\xe1\0\x22"s + "Exif\0\0"s + tags);
        const std::string png = png_file({24, 20, 8, 2, 0, 0, 0}, slopes, [&](spng_ctx* context) {
            spng_exif exif{tags.size(), tags.data()};
            spng_set_exif(context, &exif);
        });
        for (const std::string& file : {jpeg, png}) {
            const auto image = io::decode_picture(file, "pic");
            EXPECT_EQ(image->width, orientation > 4 ? 20 : 24);
            const auto expected = [&](int x, int y) {
                const auto from = [&](char side) {
                    return side == 'T'   ? y
                           : side == 'L' ? x
                           : side == 'B' ? image->height - 1 - y
                                         : image->width - 1 - x;
                };
                const Channels s =
                    slopes(from(sides.at(orientation - 1)[1]), from(sides.at(orientation - 1)[0]));
                return Channels{257 * s[0], 257 * s[1], 257 * s[2], 0xffff};
            };
            EXPECT_LE(largest_error(*image, expected), 5 * 257) << +orientation;
        }
    }
}

TEST(PictureReader, AveragesALargePictureInLinearLightAndByAlpha) {
    for (const std::uint8_t interlace : std::array<std::uint8_t, 2>{0, 1}) {
        // Rows of white and black alternate with rows of transparent red, which must not show.
        const auto image = io::decode_picture(
            png_file({4096, 4, 8, 6, 0, 0, interlace},
                     [](int x, int y) {
                         return y % 2 == 1 ? Channels{255, 0, 0, 0}
                                           : Channels{x % 2 * 255, x % 2 * 255, x % 2 * 255, 255};
                     }),
            "pic");
        EXPECT_EQ(glm::ivec2(image->width, image->height), glm::ivec2(2048, 2));
        constexpr int half_light = 48192; // 65535 × (1.055 × 0.5^(1 / 2.4) − 0.055)
        EXPECT_LE(largest_error(*image,
                                [](int, int) {
                                    return Channels{half_light, half_light, half_light, 0x8000};
                                }),
                  2);
    }
    const auto odd = io::decode_picture(
        png_file({7, 3001, 8, 0, 0, 0, 1}, [](int, int) { return Channels{9}; }), "pic");
    EXPECT_EQ(glm::ivec2(odd->width, odd->height), glm::ivec2(5, 2048));
    EXPECT_EQ(
        largest_error(*odd, [](int, int) { return Channels{9 * 257, 9 * 257, 9 * 257, 0xffff}; }),
        0);
}

TEST(PictureReader, RefusesAFileThatIsCutOffAnywhere) {
    for (const std::string& file : {small_png(), small_jpeg(false), small_jpeg(true)})
        for (std::size_t length = 4; length < file.size(); ++length)
            ASSERT_THAT(refusal_of(file.substr(0, length)),
                        StartsWith("pic: the picture is cut off"))
                << length << " of " << file.size();
}

TEST(PictureReader, FindsAnyDamagedByteOfAPngAndSurvivesThoseOfAJpeg) {
    int refused = 0;
    for (const std::string& file : {small_png(), small_jpeg(false), small_jpeg(true)}) {
        for (std::size_t position = 0; position < file.size(); ++position) {
            std::string damaged = file;
            damaged[position] ^= 0x21;
            const bool found = refusal_of(damaged).starts_with("pic: ");
            // The last four are the checksum of a chunk that holds nothing.
            EXPECT_TRUE(found || file[1] != 'P' || position + 4 >= file.size()) << position;
            refused += found && file[1] != 'P' ? 1 : 0;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(PictureReader, NamesTheLimitThatAFileExceeds) {
    EXPECT_THAT(refusal_of(png_file({16385, 1, 1, 0, 0, 0, 0}, slopes)),
                AllOf(HasSubstr("16385 × 1 pixels"), HasSubstr("limit of 16384")));
    const auto claiming = [](const std::string& sides) {
        std::string file = small_jpeg(true);
        return refusal_of(file.replace(file.find("\xff\xc2") + 5, 4, sides));
    };
    EXPECT_THAT(claiming("\x75\x30\x01\x01"), HasSubstr("257 × 30000 pixels, past the limit"));
    EXPECT_THAT(claiming("\xff\xff\xff\xff"), HasSubstr("65535 × 65535 pixels, past the limit"));
    EXPECT_THAT(claiming("\x3f\xff\x3f\xff"), HasSubstr("cut off"));

    std::vector<jpeg_scan_info> scans{{3, {0, 1, 2}, 0, 0, 0, 0}};
    for (int channel = 0; channel < 3; ++channel)
        for (int k = 1; k < 64; ++k) scans.push_back({1, {channel}, k, k, 0, 0});
    EXPECT_THAT(refusal_of(jpeg_file({24, 20}, JCS_RGB, slopes,
                                     [&](j_compress_ptr info) {
                                         info->scan_info = scans.data(),
                                         info->num_scans = static_cast<int>(scans.size());
                                     })),
                HasSubstr("limit of 100 scans"));
}

TEST(PictureReader, RecognisesPngAndJpegByContentAndRefusesOtherFiles) {
    for (const char* bytes : {"GIF89a......", "RIFF....WEBPVP8 ", "<svg/>", "title = 'x'"})
        EXPECT_THAT(refusal_of(bytes), HasSubstr("not a PNG or JPEG"));
    EXPECT_THAT(refusal_of(""), HasSubstr("empty"));

    const ScratchFolder folder;
    folder.write("-a 100%.png", small_jpeg(false));
    folder.write("no ending", small_png());
    folder.write("scene.toml", "title = 'x'");
    folder.write("vast.PNG", small_png());
    std::filesystem::resize_file(folder.path / "vast.PNG", io::max_picture_bytes + 1);
    const auto image = io::read_picture(folder.path / "-a 100%.png");
    EXPECT_EQ(image->file, small_jpeg(false));
    EXPECT_EQ(image->origin, (folder.path / "-a 100%.png").string());
    EXPECT_TRUE(io::is_picture_file(folder.path / "no ending"));
    EXPECT_TRUE(io::is_picture_file(folder.path / "photo.WebP"));
    EXPECT_FALSE(io::is_picture_file(folder.path / "scene.toml"));
    for (const auto& [name, cause] : {std::pair{"vast.PNG", "limit of 128 MB"},
                                      {"lost.png", "No such file"},
                                      {".", "a folder"}})
        EXPECT_THAT(message_of([&, path = folder.path / name] {
                        static_cast<void>(io::read_picture(path));
                    }),
                    AllOf(StartsWith((folder.path / name).string()), HasSubstr(cause)));
}

TEST(TextImage, ItsPngDecodesToTheSamePixels) {
    const auto image = io::render_text("Déjà vu\nΩμέγα, Щит");
    EXPECT_EQ(io::decode_picture(image->file, "pic")->rgba, image->rgba);
    const auto longest = io::render_text(std::string(io::max_text_characters, 'W'));
    EXPECT_LE(longest->width, working_picture_side);
    EXPECT_GT(longest->width, 0.99 * working_picture_side);
}

TEST(TextImage, KernsPairs) {
    using namespace std::string_view_literals;
    // A font's names are in UTF-16.
    if (embedded_fonts().back().bytes.find("V\0e\0r\0s\0i\0o\0n\0 \0"
                                           "4"sv) != std::string_view::npos)
        GTEST_SKIP() << "stb_truetype finds no kerning in version 4 of Inter.";
    // The same letters, with two pairs that kern and with one.
    EXPECT_LT(io::render_text("HAVAH")->width + 5, io::render_text("HAAVH")->width);
}

TEST(TextImage, StacksLines) {
    const auto width = [](const char* text) { return io::render_text(text)->width; };
    EXPECT_EQ(width("HH\r\nH"), width("HH"));
    EXPECT_GT(io::render_text("H\nH")->height, 2 * io::render_text("H")->height);
}

TEST(TextImage, LettersKeepTheirHolesAndAccents) {
    for (const auto& [text, loops] :
         {std::pair{"L", 1U}, {"O", 2U}, {"B8", 6U}, {"É", 2U}, {"E\u0301", 2U}, {"i\u0308", 3U}})
        EXPECT_EQ(contours_of(*io::render_text(text))->loops().size(), loops) << text;
    EXPECT_EQ(io::render_text("E\u0301")->width, io::render_text("É")->width);
    EXPECT_NEAR(io::render_text("E\u0301")->height, io::render_text("É")->height, 10);
}

TEST(TextImage, SaysWhyATextCannotBeRendered) {
    for (const auto& [text, cause] : {std::pair{"a 渦"s, "no \"渦\" (U+6E26)"},
                                      {"", "empty"},
                                      {" \n\t", "empty"},
                                      {"caf\xe9", "UTF-8"},
                                      {"\x80", "UTF-8"},
                                      {"a\0b"s, "U+0000"},
                                      {std::string(201, 'x'), "limit of 200"}})
        EXPECT_THAT(message_of([words = text] { static_cast<void>(io::render_text(words)); }),
                    HasSubstr(cause));
}

} // namespace
} // namespace whorl::test
