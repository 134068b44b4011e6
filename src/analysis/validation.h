#pragma once

#include "whorl/session.h"

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::analysis {

/// A computed number beside the published or exact one, and the bound that it must meet.
struct Comparison {
    enum class Bound { relative, absolute, at_least, at_most, none };

    std::string quantity;
    double ours = 0;
    double published = 0;
    std::string_view source;
    Bound bound = Bound::none; ///< With `none`, the row is only for information.
    double within = 0;         ///< For `at_least` and `at_most`, the limit of `ours`.
    /// For the worst point of a profile, the whole profile: position, ours and published.
    std::vector<std::array<double, 3>> line{};

    /// Whether the bound is met. A NaN never meets it.
    [[nodiscard]] bool holds() const;
};

/// The point of a profile that is furthest from its published value, by the measure of its bound,
/// and with the whole profile as its `line`. `published` has the position of each point as its x.
[[nodiscard]] Comparison worst_point(const std::vector<Comparison>& points,
                                     std::span<const Vec2> published);

/// How a validation case opens and steps a session, through the public interface alone.
struct Driver {
    /// Opens a built-in scene with settings, as `--set` takes them.
    std::function<Session(const std::string& scene, const std::vector<std::string>& settings)> open;
    /// Advances by one step, and may throw to cancel the case.
    std::function<void(Session&)> step = [](Session& session) { session.step(); };

    void run_until(Session& session, double time) const {
        while (session.time() < time - 1e-9) step(session);
    }
};

/// One benchmark of `whorl validate`.
struct Case {
    std::string_view name;
    std::string_view about;
    std::vector<Comparison> (*run)(const Driver&);
};

[[nodiscard]] std::span<const Case> validation_cases();

} // namespace whorl::analysis
