#pragma once

#include "io/files/file_plan.h"
#include "whorl/session.h"

#include <string>

namespace whorl::app {

/// Writes the frames of `--vdb` as numbered OpenVDB files.
class VdbFrames {
public:
    /// `path` is a folder, or a .vdb file whose name gets the frame numbers.
    VdbFrames(const std::string& path, const Scene& scene);

    /// Adds the files that would be written for `path` to `files`.
    static void plan(io::FilePlan& files, const std::string& path);

    void add(Session& session);
    void commit() const;

private:
    io::Numbering names_;
    std::int64_t frames_ = 0;
};

} // namespace whorl::app
