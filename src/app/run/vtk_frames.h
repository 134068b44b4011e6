#pragma once

#include "io/fields/vtk_series.h"
#include "io/files/file_plan.h"
#include "whorl/session.h"

namespace whorl::app {

/// Writes the frames of `--vtk` as two series: one on the velocity's grid, and one on the ink's.
class VtkFrames {
public:
    /// `path` is a .pvd file, or else a folder.
    explicit VtkFrames(const std::string& path);

    /// Adds the files that would be written for `path` to `files`.
    static void plan(io::FilePlan& files, const std::string& path);

    void add(Session& session);
    void commit() { flow_.commit(), ink_.commit(); }

private:
    io::VtkSeries flow_;
    io::VtkSeries ink_;
};

} // namespace whorl::app
