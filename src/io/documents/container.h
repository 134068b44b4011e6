#pragma once

#include "io/files/output_file.h"

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct ZSTD_CCtx_s;

namespace whorl::io {

// The container format of a .whorl document: a signature, a version number, and then named parts in
// one checksummed Zstandard frame. docs/formats.md describes it.

inline constexpr std::string_view document_signature = "\x89WHORL\r\n";
inline constexpr std::uint32_t document_format = 7;
inline constexpr std::size_t max_part_bytes = std::size_t{512} << 20;

/// The limit on a piece of TOML that is parsed at once: the index, a scene, or one edit.
inline constexpr std::size_t max_text_bytes = std::size_t{32} << 20;

/// The bytes of each part, by name.
using Parts = std::map<std::string, std::string>;

/// Unpacks a document. Throws an `InputError` that starts with the file's name. The version
/// of its format is written to `format`, unless that is null.
[[nodiscard]] Parts read_parts(const std::filesystem::path& path, std::uint32_t* format = nullptr);

/// Throws `InputError` if there is no such part.
[[nodiscard]] std::string_view part_named(const Parts& parts, const std::string& name);

/// Throws an `InputError` about `what` if `bytes` is more than the free memory.
void check_free_memory(std::size_t bytes, std::string_view what);

/// Returns `text`. Throws `InputError` if parsing it would exceed the limit or the free memory.
[[nodiscard]] std::string_view parsable(std::string_view text, std::string_view what);

/// Encodes an array as byte planes: the lowest byte of every float, then the next byte, and so on.
/// That compresses better than whole floats.
[[nodiscard]] std::string to_byte_planes(std::span<const float> values);
[[nodiscard]] std::vector<float> from_byte_planes(std::string_view bytes);

/// Writes a container part by part. The file appears only at `commit`, as an `OutputFile` does.
class PartWriter {
public:
    explicit PartWriter(const std::filesystem::path& path);

    void add(std::string_view name, std::string_view bytes);
    /// Returns `text`. Throws `RunError` if it is too long to be read back.
    [[nodiscard]] std::string_view checked(std::string_view text, std::string_view what) const;
    void commit();

private:
    void compress(std::string_view bytes, bool last);

    std::string name_;
    OutputFile file_;
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
    std::string buffer_;
};

} // namespace whorl::io
