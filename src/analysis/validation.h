#pragma once

#include "whorl/session.h"

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::analysis {

/// One of our numbers beside a published or an exact one.
struct Comparison {
    enum class Bound { relative, absolute, at_least, none };

    std::string quantity;
    double ours = 0;
    double published = 0;
    std::string_view source;
    Bound bound = Bound::none; ///< With none, it is only shown.
    double within = 0;         ///< For `at_least`, the least that ours may be.
    /// If it is the worst point of a line, all of them: the place, ours and the published.
    std::vector<std::array<double, 3>> line{};

    /// False for NaN.
    [[nodiscard]] bool holds() const;
};

/// How a case gets at the solver. It has no way in but those of any user.
struct Bench {
    /// Opens a built-in scene with settings, as `--set` takes them.
    std::function<Session(const std::string& scene, const std::vector<std::string>& settings)> open;
    /// Makes a step, or throws.
    std::function<void(Session&)> step = [](Session& session) { session.step(); };
};

struct Case {
    std::string_view name;
    std::string_view about;
    std::vector<Comparison> (*run)(const Bench&);
};

[[nodiscard]] std::span<const Case> validation_cases();

} // namespace whorl::analysis
