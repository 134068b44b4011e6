#pragma once

#include "base/function_ref.h"
#include "session/recording.h"

#include <future>
#include <vector>

namespace whorl {

/// A moment between two steps, and how it came about.
struct Keyframe {
    std::shared_ptr<const Scene> opening;
    Log log;
    Stamp at;
    std::shared_ptr<const Session::Moment> moment;
    std::size_t bytes = 0; ///< The moment's. `Keyframes` fills it in.
};

/// The moments that a seek starts from: as many as a budget of time and of memory allows.
class Keyframes {
public:
    struct Budget {
        std::size_t bytes = std::size_t{384} << 20; ///< With none, each seek starts from time zero.
        double gap = 0.08;    ///< Wall seconds of steps between two: the most that a seek takes.
        double share = 0.022; ///< Of the steps' time, which copying may add. It widens the gap.
    };
    /// Tells whether one belongs to the present recording.
    using Filter = FunctionRef<bool(const Keyframe&)>;

    /// Simulated seconds before the present in which they are kept evenly. Older ones go first.
    static constexpr double recent = 60;

    explicit Keyframes(Budget budget) : budget_(budget) {}

    /// The last at or before `time`, or null.
    [[nodiscard]] const Keyframe* before(double time, Filter holds) const;
    /// Whether one is wanted after `work` wall seconds of steps with none.
    [[nodiscard]] bool is_due(double work) const;
    /// Call it just before a copy is made: it frees the memory that has been got ready for that.
    void release_spare() { spare_ = {}; }
    /// `cost` is the wall seconds that it took to make.
    void add(Keyframe keyframe, double cost, Filter holds);
    /// After there was no room for one: frees them all, and wants none for a while.
    void give_way() { frames_.clear(), release_spare(), cost_ = 1; }
    [[nodiscard]] bool are_wanted() const { return budget_.bytes > 0; }
    [[nodiscard]] std::size_t bytes() const;

private:
    [[nodiscard]] std::size_t least_missed(double time, Filter holds) const;

    Budget budget_;
    std::vector<Keyframe> frames_; ///< By time.
    double cost_ = 0;              ///< Of a copy, as the recent ones went.
    std::shared_future<std::unique_ptr<char[]>> spare_;
};

} // namespace whorl
