#include "io/fields/npy.h"

#include "base/strings.h"
#include "io/files/input_file.h"
#include "scene/checks/validate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace whorl::io {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

/// Returns the array's shape, with the slowest axis first.
std::vector<std::size_t> extents_of(std::span<const FieldView> channels) {
    std::vector<std::size_t> extents;
    if (channels[0].layer_stride != 0) extents.push_back(channels[0].layers);
    extents.push_back(channels[0].rows);
    extents.push_back(channels[0].columns);
    if (channels.size() > 1) extents.push_back(channels.size());
    return extents;
}

/// Formats the shape as the header does: "(12, 18)".
std::string shape_of(std::span<const FieldView> channels) {
    return fmt::format("({})", fmt::join(extents_of(channels), ", "));
}

struct Header {
    std::size_t width = 0; ///< Bytes in a number.
    bool swapped = false;
    bool fortran_order = false;
};

/// Reads the header, a Python dictionary, and normalises it to single quotes and no spaces.
std::string read_dictionary(InputFile& file) {
    const std::string start = file.read(magic.size() + 2);
    if (start.size() < magic.size() + 2 || !start.starts_with(magic))
        file.refuse("it is not an npy file; write it with numpy.save");
    const int version = static_cast<unsigned char>(start[magic.size()]);
    if (version < 1 || version > 3)
        file.refuse(fmt::format("npy version {} is not supported, only 1 to 3", version));
    const std::string digits = file.read(version == 1 ? 2 : 4);
    std::size_t length = 0;
    for (std::size_t i = 0; i < digits.size(); ++i)
        length |= std::size_t{static_cast<unsigned char>(digits[i])} << (8 * i);
    std::string text = file.read(std::min<std::size_t>(length, 65535));
    if (text.size() != length || length == 0) file.refuse("its header is cut off or broken");
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    std::replace(text.begin(), text.end(), '"', '\'');
    return text;
}

Header read_header(InputFile& file, std::span<const FieldView> like) {
    const std::string text = read_dictionary(file);
    const auto entry = [&](std::string_view key, std::string_view open, std::string_view close) {
        const std::string lead = fmt::format("'{}':{}", key, open);
        const std::size_t at = text.find(lead);
        const std::size_t end =
            at == std::string::npos ? at : text.find_first_of(close, at + lead.size());
        if (end == std::string::npos)
            file.refuse(fmt::format("its header has no \"{}\" that can be read", key));
        return text.substr(at + lead.size(), end - at - lead.size());
    };

    const std::string type = entry("descr", "'", "'");
    if (type != "<f4" && type != "<f8" && type != ">f4" && type != ">f8")
        file.refuse(fmt::format("its type is {}; it must be float32 or float64", in_quotes(type)));
    const std::string order = entry("fortran_order", "", ",}");
    if (order != "True" && order != "False")
        file.refuse("its header's \"fortran_order\" must be True or False");

    std::string shape;
    for (const char c : entry("shape", "(", ")")) shape += c == ',' ? ", " : std::string(1, c);
    if (shape.ends_with(", ")) shape.resize(shape.size() - 2);
    if ("(" + shape + ")" != shape_of(like))
        file.refuse(fmt::format("its shape is ({}), and the scene's grid needs {}",
                                shape.substr(0, 80), shape_of(like)));
    return {type[2] == '4' ? 4U : 8U, type[0] != native_order, order == "True"};
}

double decode(const char* bytes, const Header& header) {
    std::array<char, 8> raw{};
    if (header.swapped)
        std::reverse_copy(bytes, bytes + header.width, raw.begin());
    else
        std::copy_n(bytes, header.width, raw.begin());
    if (header.width == 8) return std::bit_cast<double>(raw);
    return std::bit_cast<std::array<float, 2>>(raw)[0];
}

} // namespace

void write_npy(OutputFile& file, std::span<const FieldView> channels) {
    std::string header = fmt::format("{{'descr': '{}f4', 'fortran_order': False, 'shape': {}, }}",
                                     native_order, shape_of(channels));
    // Padded so that the data start at byte 128, a multiple of 64 as the format asks.
    constexpr char header_length = 128 - 10;
    header.resize(header_length - 1, ' ');
    file.write(std::string(magic) + std::string{1, 0, header_length, 0} + header + '\n');
    write_interleaved(file, channels);
}

void write_interleaved(OutputFile& file, std::span<const FieldView> channels) {
    const std::size_t count = channels.size();
    std::vector<float> row(count * channels[0].columns);
    for (int y = 0, rows = channels[0].rows; y < rows * channels[0].layers; ++y) {
        for (std::size_t k = 0; k < count; ++k)
            for (int x = 0; x < channels[k].columns; ++x)
                row[x * count + k] = channels[k].layer(y / rows)(x, y % rows);
        file.write({reinterpret_cast<const char*>(row.data()), sizeof(float) * row.size()});
    }
}

std::vector<std::vector<float>> read_npy(const std::filesystem::path& path,
                                         std::span<const FieldView> like) {
    InputFile file(path);
    const Header header = read_header(file, like);
    const auto rows = static_cast<std::size_t>(like[0].rows);
    const auto columns = static_cast<std::size_t>(like[0].columns);
    const auto layers = static_cast<std::size_t>(like[0].layers);
    const std::size_t count = like.size();
    std::vector<std::vector<float>> channels(count);
    for (auto& channel : channels) channel.resize(layers * rows * columns);

    const std::size_t total = layers * rows * columns * count;
    for (std::size_t i = 0; i < total;) {
        const std::size_t wanted = std::min<std::size_t>(total - i, 65536) * header.width;
        const std::string bytes = file.read(wanted);
        if (bytes.size() < wanted)
            file.refuse(fmt::format("it is cut off after {} of its {} numbers",
                                    i + bytes.size() / header.width, total));
        for (std::size_t at = 0; at < wanted; at += header.width, ++i) {
            const std::size_t flat = i / layers;
            const std::size_t line = i / count / columns;
            const auto [z, y, x, k] =
                header.fortran_order
                    ? std::array{i % layers, flat % rows, flat / rows % columns,
                                 flat / rows / columns}
                    : std::array{line / rows, line % rows, i / count % columns, i % count};
            const double value = decode(&bytes[at], header);
            if (!(std::abs(value) <= max_field_value))
                file.refuse(
                    fmt::format("{}row {}, column {} holds {:g}; it must be a number within "
                                "±{:g}",
                                like[0].layer_stride != 0 ? fmt::format("layer {}, ", z) : "", y, x,
                                value, max_field_value));
            channels[k][(z * rows + y) * columns + x] = static_cast<float>(value);
        }
    }
    if (!file.read(1).empty()) file.refuse("it goes on past the numbers that its header declares");
    return channels;
}

} // namespace whorl::io
