#pragma once

#include "app/cli/options.h"
#include "base/strings.h"
#include "io/fields/vtk_series.h"
#include "io/files/csv.h"
#include "io/files/file_plan.h"
#include "whorl/session.h"

#include <algorithm>
#include <string>

/// The series of field files that `whorl run` writes. In each class, `plan` lists the files that
/// would be written for `path`, `add` writes one frame, and `commit` finishes the series.
namespace whorl::app {

/// Returns what the file names of a series start with. `path` is a file with one of the `endings`,
/// each a dot and three letters, or else a folder.
[[nodiscard]] inline std::string series_stem(const std::string& path,
                                             std::initializer_list<std::string_view> endings) {
    const std::string name = lower_case(path);
    const bool is_file =
        std::ranges::any_of(endings, [&](auto end) { return name.ends_with(end); });
    return is_file ? path.substr(0, path.size() - 4) : path + "/flow";
}

/// Writes the frames of `--vtk` as two series: one on the velocity's grid, and one on the ink's.
class VtkFrames {
public:
    /// `path` is a .pvd file, or else a folder.
    explicit VtkFrames(const std::string& path);

    static void plan(io::FilePlan& files, const std::string& path);
    void add(Session& session);
    void commit() { flow_.commit(), ink_.commit(); }

private:
    io::VtkSeries flow_;
    io::VtkSeries ink_;
};

/// Writes the frames of `--dump` as numbered folders, and a CSV of their times.
class DumpFrames {
public:
    explicit DumpFrames(const std::string& folder);
    static void plan(io::FilePlan& files, const std::string& folder);

    void add(Session& session);
    void commit() { index_.commit(); }

private:
    std::filesystem::path folder_;
    io::CsvWriter index_;
    std::int64_t frames_ = 0;
};

/// Writes the frames of `--vdb` as numbered OpenVDB files.
class VdbFrames {
public:
    /// The path in `options` is a folder, or a .vdb file whose name gets the frame numbers.
    VdbFrames(const RunOptions& options, const Scene& scene);

    static void plan(io::FilePlan& files, const std::string& path);
    void add(Session& session);
    void commit() const;

private:
    RunOptions options_;
    io::Numbering names_;
    std::int64_t frames_ = 0;
};

} // namespace whorl::app
