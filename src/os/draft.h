#pragma once

#include <cstdio>
#include <filesystem>
#include <system_error>

namespace whorl::os {

/// A new file that is not yet in its place, and that a killed process does not leave for ever.
/// Where the file system allows, it has no name until it is published, and so ends with its
/// process. Elsewhere it is named `.whorl-XXXXXXXX.part` and is locked while it lives, and the
/// next process to make a draft in that folder deletes those that have no lock.
/// Each fault is a `std::system_error`.
class Draft {
public:
    enum class Naming { late, at_once };

    /// `Naming::at_once` does what a file system with no unnamed files needs.
    explicit Draft(std::filesystem::path folder, Naming naming = Naming::late);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    /// A stream that writes to it, which the caller closes.
    [[nodiscard]] std::FILE* open_stream() const;
    /// A file system that has no permissions ignores this.
    void set_permissions(std::filesystem::perms permissions) const;
    /// Puts it in place of `target`, which is in its folder, in one step.
    void publish(const std::filesystem::path& target);

private:
    void create_named();

    std::filesystem::path folder_;
    std::filesystem::path name_; ///< Empty while it has none, and once it is published.
    int descriptor_ = -1;
};

} // namespace whorl::os
