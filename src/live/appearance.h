#pragma once

#include "whorl/session.h"

#include <memory>
#include <optional>
#include <vector>

namespace whorl::live {

/// The temperatures that decide the colour of a flame.
struct FlameScale {
    double ambient = 0;
    double ignition = 0.25;
    double rise = 1; ///< What burning adds to the temperature of undiluted fuel. It is positive.

    [[nodiscard]] static FlameScale of(const Scene& scene);
    /// The temperature as a fraction of the way from the ambient to that of a full flame.
    [[nodiscard]] double fraction(double temperature) const {
        return (temperature - ambient) / rise;
    }
};

struct LiquidLook {
    Vec2 up{0, 1}; ///< The unit vector against gravity, from where the daylight comes.
    int rows = 1;  ///< Of the grid, which decides the size of a particle.
};

/// What the ink view needs to know of a simulation, besides its fields.
struct Appearance {
    Style style = Style::glow;
    bool has_dark_ink = false;
    std::optional<FlameScale> fire{};       ///< If there is fuel.
    std::shared_ptr<const Image> picture{}; ///< Behind the ink, cropped to cover the box.
    std::optional<Color> paper{};           ///< The colour behind the ink, unless that is black.
    std::optional<LiquidLook> liquid{};

    [[nodiscard]] static Appearance of(const Session& session);
    /// The fields that the ink view reads besides the ink's three colours.
    [[nodiscard]] std::vector<Quantity> extra_fields() const;
};

/// The colour behind the ink. It is empty if the scene has a picture there, or leaves it black.
[[nodiscard]] std::optional<Color> paper_of(const Scene& scene);

} // namespace whorl::live
