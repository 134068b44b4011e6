#pragma once

#include "io/output_file.h"

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;

namespace whorl::io {

// The outside of a document: a signature, a version, and named parts in one checksummed stream.

inline constexpr std::string_view document_signature = "\x89WHORL\r\n";
inline constexpr std::uint32_t document_format = 2;
inline constexpr std::size_t max_part_bytes = std::size_t{512} << 20;

/// Of TOML that is parsed at once: the index, a scene, or one edit.
inline constexpr std::size_t max_text_bytes = std::size_t{32} << 20;

using Parts = std::map<std::string, std::string>;

/// Each fault is an `InputError` that starts with the file's name.
[[nodiscard]] Parts read_parts(const std::filesystem::path& path);

/// Throws `InputError` if there is none of that name.
[[nodiscard]] std::string_view part_named(const Parts& parts, const std::string& name);

/// Throws `InputError` if `what`, which takes `bytes` to read, needs more than the free memory.
void claim_memory(std::size_t bytes, std::string_view what);

/// `text`, once it is sure that there is room to parse it. Throws `InputError`.
[[nodiscard]] std::string_view parsable(std::string_view text, std::string_view what);

/// Writes as an `OutputFile` does.
class PartWriter {
public:
    explicit PartWriter(const std::filesystem::path& path);

    void add(std::string_view name, std::string_view bytes);
    /// Throws `RunError` for text that `parsable` would refuse on any machine.
    [[nodiscard]] std::string_view checked(std::string_view text, std::string_view what) const;
    void commit();

private:
    struct Free {
        void operator()(ZSTD_CCtx_s* context) const;
    };

    void press(std::string_view bytes, bool last);

    std::string name_;
    OutputFile file_;
    std::unique_ptr<ZSTD_CCtx_s, Free> context_;
    std::string buffer_;
};

} // namespace whorl::io
