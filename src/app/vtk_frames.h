#pragma once

#include "io/vtk_series.h"
#include "whorl/session.h"

namespace whorl::app {

/// Two VTK series: the fields on the velocity's grid, and the ink on its own.
class VtkFrames {
public:
    /// `place` is a .pvd file, or else a folder.
    explicit VtkFrames(const std::string& place);

    void add(Session& session);
    void commit() { flow_.commit(), ink_.commit(); }

private:
    std::string stem_;
    io::VtkSeries flow_;
    io::VtkSeries ink_;
};

} // namespace whorl::app
