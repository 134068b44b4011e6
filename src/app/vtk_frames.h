#pragma once

#include "io/file_plan.h"
#include "io/vtk_series.h"
#include "whorl/session.h"

namespace whorl::app {

/// Two VTK series: the fields on the velocity's grid, and the ink on its own.
class VtkFrames {
public:
    /// `place` is a .pvd file, or else a folder.
    explicit VtkFrames(const std::string& place);

    /// Adds the files that would be written for `place`.
    static void plan(io::FilePlan& files, const std::string& place);

    void add(Session& session);
    void commit() { flow_.commit(), ink_.commit(); }

private:
    io::VtkSeries flow_;
    io::VtkSeries ink_;
};

} // namespace whorl::app
