#pragma once

#include "io/file_plan.h"
#include "whorl/session.h"

#include <string>

namespace whorl::app {

/// Numbered OpenVDB files.
class VdbFrames {
public:
    /// `place` is a .vdb file, whose name they are made from, or else a folder.
    VdbFrames(const std::string& place, const Scene& scene);

    /// Adds the files that would be written for `place`.
    static void plan(io::FilePlan& files, const std::string& place);

    void add(Session& session);
    void commit() const;

private:
    io::Numbering names_;
    std::int64_t frames_ = 0;
};

} // namespace whorl::app
