#pragma once

#include "io/vtk_series.h"
#include "whorl/session.h"

#include <memory>
#include <optional>

namespace whorl::app {

/// The fields, every so many steps.
class FrameLog {
public:
    /// Two VTK series: the fields on the velocity's grid, and the ink on its own. `place` is a .pvd
    /// file, or else a folder.
    [[nodiscard]] static FrameLog vtk(const std::string& place, std::int64_t every);
    /// Numbered OpenVDB files. `place` is a .vdb file, whose name they are made from, or else a
    /// folder.
    [[nodiscard]] static FrameLog vdb(const std::string& place, std::int64_t every,
                                      const Scene& scene);

    /// Before each step that is to be logged.
    void count(Session& session);
    /// Unless this step has been added.
    void add(Session& session);
    void commit();

private:
    struct Series {
        explicit Series(const std::string& stem) : flow(stem), ink(stem + "-ink") {}

        io::VtkSeries flow;
        io::VtkSeries ink;
    };

    FrameLog(std::string stem, std::int64_t every) : stem_(std::move(stem)), every_(every) {}

    [[nodiscard]] std::string vdb_name(std::int64_t frame) const;
    void add_vtk(Session& session);
    void add_vdb(Session& session);

    std::string stem_;
    std::int64_t every_;
    std::int64_t counted_ = 0;
    std::int64_t frames_ = 0;
    std::unique_ptr<Series> vtk_; ///< Null for OpenVDB.
    std::optional<std::int64_t> step_;
};

} // namespace whorl::app
