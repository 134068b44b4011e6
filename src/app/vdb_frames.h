#pragma once

#include "whorl/session.h"

#include <string>

namespace whorl::app {

/// Numbered OpenVDB files.
class VdbFrames {
public:
    /// `place` is a .vdb file, whose name they are made from, or else a folder.
    VdbFrames(const std::string& place, const Scene& scene);

    void add(Session& session);
    void commit() const;

private:
    [[nodiscard]] std::string name_of(std::int64_t frame) const;

    std::string stem_;
    std::int64_t frames_ = 0;
};

} // namespace whorl::app
