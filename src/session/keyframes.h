#pragma once

#include "base/function_ref.h"
#include "session/recording.h"

#include <future>
#include <vector>

namespace whorl {

/// A saved state between two steps, with the part of the recording that led to it.
struct Keyframe {
    std::shared_ptr<const Scene> opening;
    EditLog log;
    RunPoint at;
    std::shared_ptr<const SessionState> state;
    std::size_t bytes = 0; ///< The size of the state. `Keyframes::add` fills it in.
};

/// A cache of the states that a seek can replay from, within a budget of time and of memory.
class Keyframes {
public:
    struct Budget {
        std::size_t bytes = std::size_t{384} << 20; ///< With 0, each seek starts from time zero.
        double gap = 0.08; ///< The wall seconds of steps between two, and so the cost of a seek.
        double overhead = 0.022; ///< The gap widens until copying adds only this fraction of time.
    };
    /// Tells whether a keyframe lies on the present recording.
    using Filter = FunctionRef<bool(const Keyframe&)>;

    /// Keyframes stay evenly spaced for this many simulated seconds. Older ones are evicted first.
    static constexpr double recent = 60;

    explicit Keyframes(Budget budget) : budget_(budget) {}

    /// Returns the last usable keyframe at or before `time`, or null.
    [[nodiscard]] const Keyframe* before(double time, Filter is_usable) const;
    /// Whether a new keyframe is due after `work` wall seconds of steps.
    [[nodiscard]] bool is_due(double work) const;
    /// Frees the block that has been prepared for the next copy. Call it just before making that.
    void release_spare() { spare_ = {}; }
    /// Adds a keyframe that took `cost` wall seconds to make, and evicts others as needed.
    void add(Keyframe keyframe, double cost, Filter is_usable);
    /// Frees everything, and delays the next keyframe. Call it when memory has run out.
    void release_all() { frames_.clear(), release_spare(), cost_ = 1; }
    [[nodiscard]] bool are_wanted() const { return budget_.bytes > 0; }
    [[nodiscard]] std::size_t bytes() const;

private:
    [[nodiscard]] std::size_t next_to_evict(double time, Filter is_usable) const;

    Budget budget_;
    std::vector<Keyframe> frames_; ///< Sorted by time.
    double cost_ = 0;              ///< The wall seconds that a recent copy took.
    std::shared_future<std::unique_ptr<char[]>> spare_;
};

} // namespace whorl
