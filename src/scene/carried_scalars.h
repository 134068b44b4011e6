#pragma once

#include "base/color.h"
#include "base/grid.h"
#include "base/ink_optics.h"
#include "geometry/image.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"
#include "whorl/scene.h"

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace whorl {

/// What a source adds to each channel of a scalar: amount × that channel's weight.
struct Deposit {
    double amount = 0;
    std::array<float, 3> weights{1};
};

/// Gives what a unit of ink adds to each channel of a scalar. ink_optics.h describes the arguments.
using InkPart = glm::vec3 (*)(glm::vec3 light, float coverage);

/// A row of the table of carried scalars. To add a scalar, add a row. Each obeys
///
///     ∂q/∂t + u·∇q = diffusivity × ∇²q − fade × q + sources
///
/// Transport, sources, buoyancy, ledgers, probes, saving, hashing and exports loop over the table.
struct CarriedScalar {
    enum class Kind {
        /// An amount per volume, such as ink. Transport conserves its integral, and it is zero
        /// outside the box.
        extensive,
        /// A property of the fluid, such as temperature. Transport keeps a uniform field uniform
        /// even where the velocity has a divergence, and only differences in it are buoyant.
        intensive,
    };
    struct Channel {
        Quantity quantity;
        std::string_view name;
    };
    struct Coefficients {
        double fade;        ///< 1/s.
        double diffusivity; ///< length²/s.
        double density;     ///< The relative change of the density for each unit of the scalar.
    };

    std::string_view name;    ///< Of the field, in outputs and messages.
    std::string_view section; ///< Of its keys in a scene, as in "heat.diffusion".
    /// There are one or three. An intensive scalar has one.
    std::span<const Channel> channels;
    Kind kind;
    InkPart of_ink = nullptr; ///< Only the scalars that make up the ink have one.
    /// Whether a scene has it. Without this, it takes no memory until something adds to it.
    bool (*is_required)(const Scene&) = nullptr;
    Coefficients (*coefficients)(const Scene&);
    /// The member of an edge that holds its Dirichlet value. Without a value, a wall has a zero
    /// gradient (Neumann).
    std::optional<double> Edge::* edge_value = nullptr;
    std::optional<double> Obstacle::* obstacle_value = nullptr; ///< The same for an obstacle.
    Deposit (*from_emitter)(const Emitter&) = nullptr;          ///< What it deposits in one second.
    Deposit (*from_brush)(const Brush&) = nullptr;
    Deposit (*from_start)(const Start&) = nullptr;
    // The members of the readouts that report it, if any do.
    double Sample::* sample = nullptr;
    double Readouts::* integral = nullptr;
    Ledger Readouts::* ledger = nullptr;

    [[nodiscard]] constexpr bool is_intensive() const { return kind == Kind::intensive; }
    [[nodiscard]] constexpr bool is_part_of_ink() const { return section == "ink"; }
    /// Whether it is on the grid that "ink.scale" refines, and not on the pressure's.
    [[nodiscard]] constexpr bool is_on_fine_grid() const { return is_part_of_ink(); }
    /// Whether it only adds to the ink's colours what is needed to draw them.
    [[nodiscard]] constexpr bool supplements_ink() const {
        return is_part_of_ink() && name != section;
    }
    [[nodiscard]] std::optional<double> value_at(const Edge& edge) const {
        return edge_value ? edge.*edge_value : std::nullopt;
    }

    [[nodiscard]] std::optional<double> value_at(const Obstacle& obstacle) const {
        return obstacle_value ? obstacle.*obstacle_value : std::nullopt;
    }
    /// Whether the surface of some obstacle has a Dirichlet value.
    [[nodiscard]] bool is_fixed_on_obstacles(const Scene& scene) const;
    [[nodiscard]] Grid grid(const Scene& scene) const;
    /// Whether any source, edge or coefficient of the scene involves it.
    [[nodiscard]] bool is_used_by(const Scene& scene) const;
    /// The uniform part of the initial field of an intensive scalar, which is the sum of the starts
    /// that cover everything. An inflow with no value of its own brings it in.
    [[nodiscard]] double background(const Scene& scene) const;
    /// The lowest and the highest value that the walls, the inflows and the obstacles impose.
    [[nodiscard]] std::optional<std::pair<double, double>> imposed_range(const Scene& scene) const;
    /// The mean of the values that the outflows give for the fluid outside, if any does.
    [[nodiscard]] std::optional<double> outside_value(const Scene& scene) const;
};

inline constexpr auto ink_channels = std::to_array<CarriedScalar::Channel>(
    {{Quantity::red, "red"}, {Quantity::green, "green"}, {Quantity::blue, "blue"}});
inline constexpr CarriedScalar::Channel temperature_channel{Quantity::temperature, "temperature"};

inline constexpr CarriedScalar::Channel fuel_channel{Quantity::fuel, "fuel"};
inline constexpr CarriedScalar::Channel dark_ink_channel{Quantity::dark_ink, "dark_ink"};
inline constexpr auto absorbance_channels =
    std::to_array<CarriedScalar::Channel>({{Quantity::absorbance_red, "absorbance_red"},
                                           {Quantity::absorbance_green, "absorbance_green"},
                                           {Quantity::absorbance_blue, "absorbance_blue"}});

/// What `amount` of ink of one colour adds to a part of the ink.
[[nodiscard]] Deposit ink_deposit(InkPart of_ink, double amount, Color color);
/// The same for a start. The weights of a picture or a text are 1, as its pixels decide them.
[[nodiscard]] Deposit ink_deposit(InkPart of_ink, const Start& start);

/// The linear RGB by which a start's picture or text is multiplied. A text with no colour is white
/// as light, and black as dye.
[[nodiscard]] glm::vec3 tint_of(const Start& start, InkPart of_ink);

[[nodiscard]] inline glm::vec3 light_of_ink(glm::vec3 light, float /*coverage*/) {
    return light;
}

[[nodiscard]] inline glm::vec3 darkness_of_ink(glm::vec3 light, float coverage) {
    return {dark_part(light, coverage), 0, 0};
}

/// Completes the row of a part of the ink.
template <InkPart OfInk>
[[nodiscard]] constexpr CarriedScalar part_of_ink(CarriedScalar row) {
    row.of_ink = OfInk;
    row.from_emitter = [](const Emitter& e) { return ink_deposit(OfInk, e.rate, e.color); };
    row.from_brush = [](const Brush& b) { return ink_deposit(OfInk, b.ink, b.color); };
    row.from_start = [](const Start& s) { return ink_deposit(OfInk, s); };
    return row;
}

[[nodiscard]] inline CarriedScalar::Coefficients ink_coefficients(const Scene& scene) {
    return {scene.ink.fade, scene.ink.diffusion, scene.ink.weight};
}

inline constexpr auto carried_scalars = std::to_array<CarriedScalar>({
    part_of_ink<light_of_ink>({.name = "ink",
                               .section = "ink",
                               .channels = ink_channels,
                               .kind = CarriedScalar::Kind::extensive,
                               .is_required = [](const Scene&) { return true; },
                               .coefficients = ink_coefficients,
                               .sample = &Sample::ink,
                               .integral = &Readouts::ink,
                               .ledger = &Readouts::ledger}),
    {.name = "temperature",
     .section = "heat",
     .channels = {&temperature_channel, 1},
     .kind = CarriedScalar::Kind::intensive,
     .coefficients =
         [](const Scene& s) {
             return CarriedScalar::Coefficients{s.heat.fade, s.heat.diffusion, -s.heat.expansion};
         },
     .edge_value = &Edge::temperature,
     .obstacle_value = &Obstacle::temperature,
     .from_emitter = [](const Emitter& e) { return Deposit{e.heat}; },
     .from_brush = [](const Brush& b) { return Deposit{b.heat}; },
     .from_start = [](const Start& s) { return Deposit{s.heat}; },
     .sample = &Sample::temperature,
     .integral = &Readouts::heat,
     .ledger = &Readouts::heat_ledger},
    {.name = "fuel",
     .section = "fuel",
     .channels = {&fuel_channel, 1},
     .kind = CarriedScalar::Kind::extensive,
     .coefficients = [](const Scene&) { return CarriedScalar::Coefficients{0, 0, 0}; },
     .from_emitter = [](const Emitter& e) { return Deposit{e.fuel}; },
     .from_brush = [](const Brush& b) { return Deposit{b.fuel}; },
     .from_start = [](const Start& s) { return Deposit{s.fuel}; },
     .sample = &Sample::fuel,
     .integral = &Readouts::fuel,
     .ledger = &Readouts::fuel_ledger},
    part_of_ink<darkness_of_ink>({.name = "dark_ink",
                                  .section = "ink",
                                  .channels = {&dark_ink_channel, 1},
                                  .kind = CarriedScalar::Kind::extensive,
                                  .coefficients = ink_coefficients,
                                  .integral = &Readouts::dark_ink}),
    part_of_ink<absorbance_of>(
        {.name = "absorbance",
         .section = "ink",
         .channels = absorbance_channels,
         .kind = CarriedScalar::Kind::extensive,
         .is_required = [](const Scene& s) { return s.show.style == Style::dye; },
         .coefficients =
             [](const Scene& s) {
                 return CarriedScalar::Coefficients{s.ink.fade, s.ink.diffusion, 0};
             }}),
});

inline constexpr const CarriedScalar& ink_scalar = carried_scalars[0];
inline constexpr const CarriedScalar& temperature_scalar = carried_scalars[1];
inline constexpr const CarriedScalar& fuel_scalar = carried_scalars[2];
inline constexpr const CarriedScalar& dark_ink_scalar = carried_scalars[3];
inline constexpr const CarriedScalar& absorbance_scalar = carried_scalars[4];

/// The row of a scalar in `carried_scalars`.
[[nodiscard]] constexpr std::size_t scalar_index(const CarriedScalar& scalar) {
    return static_cast<std::size_t>(&scalar - carried_scalars.data());
}

/// One value for each row of `carried_scalars`.
template <class Value>
using PerScalar = std::array<Value, carried_scalars.size()>;

/// Every field that a state stores and that can be loaded, in the order in which they are hashed.
[[nodiscard]] std::vector<CarriedScalar::Channel> stored_fields();

/// A position in `carried_scalars`.
struct ChannelIndex {
    std::size_t scalar;
    std::size_t channel;
};

/// Where `quantity` is in the table, if it is a channel of a carried scalar.
[[nodiscard]] constexpr std::optional<ChannelIndex> find_channel(Quantity quantity) {
    for (std::size_t scalar = 0; scalar < carried_scalars.size(); ++scalar)
        for (std::size_t k = 0; k < carried_scalars[scalar].channels.size(); ++k)
            if (carried_scalars[scalar].channels[k].quantity == quantity)
                return ChannelIndex{scalar, k};
    return std::nullopt;
}

} // namespace whorl
