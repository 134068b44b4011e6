#pragma once

#include "io/numbering.h"
#include "whorl/scene.h"

#include <filesystem>
#include <limits>
#include <string>
#include <vector>

namespace whorl::io {

/// The files that one command reads and is about to write, so that it can be refused before an
/// output replaces an input or another output. Files are compared, not their names: links,
/// relative paths and files that do not exist yet all count.
class FilePlan {
public:
    using Path = std::filesystem::path;
    static constexpr std::int64_t no_end = std::numeric_limits<std::int64_t>::max();

    void reads(Path file);
    /// The files that the scene's pictures were read from.
    void reads_pictures_of(const Scene& scene);

    /// `writer` names the output in a message, as "--csv" does. The output may be the input
    /// `updated`, as a document that is saved over itself is.
    void writes(std::string writer, Path file, Path updated = {});
    /// The members of a series from `first` to `last`.
    void writes(std::string writer, Numbering series, std::int64_t first = 0,
                std::int64_t last = no_end);

    /// Throws an `InputError` that names both files of the first clash. It writes nothing.
    void check() const;

private:
    struct Output {
        std::string writer;
        Path file;
        Path updated{};
    };
    struct Series {
        std::string writer;
        Numbering names;
        std::int64_t first;
        std::int64_t last;
    };

    [[nodiscard]] std::vector<Output> outputs_at_risk() const;

    std::vector<Path> inputs_;
    std::vector<Output> outputs_;
    std::vector<Series> series_;
};

} // namespace whorl::io
