#pragma once

#include "core/timeline.h"
#include "io/output_file.h"
#include "io/vtk_series.h"
#include "live/snapshot.h"
#include "render/distance_map.h"

#include <cstdio>
#include <memory>
#include <optional>

/// What a run writes as it goes.
namespace whorl::app {

/// The readouts, a row for each step. A replay can add and remove bodies and probes. Its rows
/// therefore wait in a temporary file until all columns are known, and lack the cells of what was
/// not there.
class CsvLog {
public:
    CsvLog(const std::filesystem::path& path, Timeline& timeline);

    void add(Timeline& timeline);
    void commit();

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    void note_columns(const Readouts& readouts);
    void check_spool() const;

    io::OutputFile file_;
    std::unique_ptr<std::FILE, Close> spool_;
    std::vector<std::string> columns_;
    std::vector<std::size_t> places_; ///< The column of each cell of the present rows.
    std::size_t played_;
};

/// Two VTK series: the fields on the velocity's grid, and the ink on its own.
class VtkLog {
public:
    /// `place` is a .pvd file, or else a folder.
    explicit VtkLog(const std::string& place);

    /// Unless this step has been added.
    void add(Session& session);
    void commit();

private:
    std::string stem_;
    io::VtkSeries flow_;
    io::VtkSeries ink_;
    live::Snapshot snapshot_;
    render::DistanceMap bodies_;
    std::optional<std::int64_t> step_;
};

} // namespace whorl::app
