#pragma once

#include "io/files/numbering.h"
#include "whorl/scene.h"

#include <filesystem>
#include <limits>
#include <string>
#include <vector>

namespace whorl::io {

/// Lists the files that a command reads and will write, so that the command can be refused before
/// an output overwrites an input or another output. It compares files and not names, so it sees
/// through links and relative paths, even to files that do not exist yet.
class FilePlan {
public:
    using Path = std::filesystem::path;
    static constexpr std::int64_t no_end = std::numeric_limits<std::int64_t>::max();

    void reads(Path file) {
        if (!file.empty()) inputs_.push_back(std::move(file));
    }
    /// Adds the files that the scene's pictures were read from as inputs.
    void reads_pictures_of(const Scene& scene);

    /// Adds an output, which messages call `writer` (such as "--csv"). It may overwrite the input
    /// `updated`, as when a document is saved over itself.
    void writes(std::string writer, Path file, Path updated = {}) {
        outputs_.push_back({std::move(writer), std::move(file), std::move(updated)});
    }
    /// Adds the files of a numbered series, from `first` to `last`, as outputs.
    void writes(std::string writer, Numbering series, std::int64_t first = 0,
                std::int64_t last = no_end) {
        series_.push_back({std::move(writer), std::move(series), first, last});
    }

    /// Throws an `InputError` that names both files of the first conflict. It writes nothing.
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
