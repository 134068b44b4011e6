#include "io/documents/container.h"

#include "base/strings.h"
#include "io/files/input_file.h"
#include "os/system.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace whorl::io {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 17;
constexpr std::size_t max_parts = 100'000;

/// Decompresses a file's Zstandard frame on demand.
class Decompressor {
public:
    explicit Decompressor(InputFile& file) : file_(file) {
        if (!context_) throw std::bad_alloc();
    }

    /// Returns `count` bytes, or fewer at the end of the frame, where the checksum is verified. The
    /// buffer grows as data arrives, so a false size in the file allocates little.
    [[nodiscard]] std::string read(std::size_t count) {
        std::string bytes;
        for (std::size_t done = 0; done < count;) {
            if (done == bytes.size()) bytes.resize(std::min(count, 4 * done + block_bytes));
            if (ended_) return bytes.substr(0, done);
            ZSTD_outBuffer out{bytes.data(), bytes.size(), done};
            const std::size_t hint = ZSTD_decompressStream(context_.get(), &out, &in_);
            if (ZSTD_isError(hint) != 0)
                file_.refuse(fmt::format("it is damaged: {}", lower_case(ZSTD_getErrorName(hint))));
            ended_ = hint == 0;
            if (!ended_ && out.pos < out.size && in_.pos == in_.size && !refill())
                file_.refuse("it is cut off");
            done = out.pos;
        }
        return bytes;
    }

    void expect_end() {
        if (in_.pos < in_.size || refill()) file_.refuse("it is damaged: it goes on past its end");
    }

private:
    bool refill() {
        block_ = file_.read(block_bytes);
        in_ = {block_.data(), block_.size(), 0};
        return !block_.empty();
    }

    InputFile& file_;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::string block_;
    ZSTD_inBuffer in_{};
    bool ended_ = false;
};

/// Returns the version of the format.
std::uint32_t check_signature(InputFile& file) {
    const std::string signature = file.read(document_signature.size());
    if (signature.empty()) file.refuse("it is empty");
    if (!document_signature.starts_with(signature)) file.refuse("it is not a Whorl document");
    const std::string digits = file.read(4);
    if (digits.size() < 4) file.refuse("it is cut off");
    std::uint32_t format = 0;
    for (std::size_t i = 0; i < digits.size(); ++i)
        format |= std::uint32_t{static_cast<unsigned char>(digits[i])} << (8 * i);
    if (format == 0) file.refuse("it is damaged: its format is 0");
    if (format > document_format)
        file.refuse(fmt::format(
            "its format is version {}, and this Whorl reads up to {}; use a newer Whorl", format,
            document_format));
    return format;
}

/// Reads a part's "NAME SIZE" line, without the newline. Returns "" at the end of the stream.
std::string read_heading(Decompressor& stream, const InputFile& file) {
    std::string line;
    for (std::string next = stream.read(1); !next.empty() || !line.empty(); next = stream.read(1)) {
        if (next == "\n" && !line.empty()) break;
        if (next.empty() || line.size() > 80) file.refuse("it is damaged: a part has no heading");
        line += next;
    }
    return line;
}

} // namespace

Parts read_parts(const std::filesystem::path& path, std::uint32_t* format) {
    InputFile file(path);
    if (const std::uint32_t version = check_signature(file); format) *format = version;
    Decompressor stream(file);
    Parts parts;
    const std::size_t budget = os::free_memory() / 2; // The parts and their parsed form coexist.
    std::size_t total = 0;
    for (std::string line = read_heading(stream, file); !line.empty();
         line = read_heading(stream, file)) {
        const std::size_t space = line.find(' ');
        const char* const end = line.data() + line.size();
        std::size_t size = 0;
        const auto [stop, error] =
            std::from_chars(space == std::string::npos ? end : line.data() + space + 1, end, size);
        const std::string name = line.substr(0, space);
        if (error != std::errc() || stop != end || parts.contains(name) ||
            parts.size() >= max_parts)
            file.refuse(fmt::format("it is damaged: no part can begin with {}", in_quotes(line)));
        if (size > max_part_bytes)
            file.refuse(fmt::format("its part {} claims {} MB, past the limit of {} MB",
                                    in_quotes(name), size >> 20, max_part_bytes >> 20));
        total += size;
        if (total > budget)
            file.refuse(fmt::format("it needs more than the {} MB of free memory", budget >> 19));
        parts[name] = stream.read(size);
        if (parts[name].size() < size)
            file.refuse(fmt::format("it is damaged: its part {} ends early", in_quotes(name)));
    }
    stream.expect_end();
    return parts;
}

std::string_view part_named(const Parts& parts, const std::string& name) {
    const auto found = parts.find(name);
    if (found == parts.end()) throw InputError("its part " + in_quotes(name) + " is missing");
    return found->second;
}

void check_free_memory(std::size_t bytes, std::string_view what) {
    if (bytes < block_bytes * 64) return; // Querying the system is slower than a small parse.
    if (const std::size_t free = os::free_memory(); bytes > free)
        throw InputError(fmt::format("{} needs {} MB, past the {} MB of free memory", what,
                                     bytes >> 20, free >> 20));
}

std::string_view parsable(std::string_view text, std::string_view what) {
    if (text.size() > max_text_bytes)
        throw InputError(
            fmt::format("{} is past the limit of {} MB of text", what, max_text_bytes >> 20));
    check_free_memory(60 * text.size(), what); // "0," becomes a node of a hundred bytes.
    return text;
}

std::string to_byte_planes(std::span<const float> values) {
    std::string bytes(4 * values.size(), '\0');
    for (std::size_t k = 0; k < 4; ++k)
        std::ranges::transform(values, bytes.data() + k * values.size(), [k](float value) {
            return static_cast<char>(std::bit_cast<std::uint32_t>(value) >> (8 * k));
        });
    return bytes;
}

std::vector<float> from_byte_planes(std::string_view bytes) {
    std::vector<float> values(bytes.size() / 4);
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::uint32_t bits = 0;
        for (std::size_t k = 0; k < 4; ++k)
            bits |= std::uint32_t{static_cast<unsigned char>(bytes[k * values.size() + i])}
                    << (8 * k);
        values[i] = std::bit_cast<float>(bits);
    }
    return values;
}

PartWriter::PartWriter(const std::filesystem::path& path)
    : name_(path.string()), file_(path), context_(ZSTD_createCCtx(), ZSTD_freeCCtx),
      buffer_(block_bytes, '\0') {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
    file_.write(document_signature);
    file_.write(std::string{static_cast<char>(document_format), 0, 0, 0});
}

void PartWriter::add(std::string_view name, std::string_view bytes) {
    if (bytes.size() > max_part_bytes)
        throw RunError(fmt::format("{}: its part {} would be past the limit of {} MB", name_,
                                   in_quotes(name), max_part_bytes >> 20));
    compress(fmt::format("{} {}\n", name, bytes.size()), false);
    compress(bytes, false);
}

std::string_view PartWriter::checked(std::string_view text, std::string_view what) const {
    if (text.size() > max_text_bytes)
        throw RunError(fmt::format("{}: {} would be past the limit of {} MB of text", name_, what,
                                   max_text_bytes >> 20));
    return text;
}

void PartWriter::commit() {
    compress({}, true);
    file_.commit();
}

void PartWriter::compress(std::string_view bytes, bool last) {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    for (bool more = true; more;) {
        ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
        const std::size_t hint =
            ZSTD_compressStream2(context_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(hint) != 0)
            throw RunError(
                fmt::format("{}: cannot compress it: {}", name_, ZSTD_getErrorName(hint)));
        file_.write({buffer_.data(), out.pos});
        more = last ? hint > 0 : in.pos < in.size;
    }
}

} // namespace whorl::io
