#pragma once

#include "base/color.h"
#include "base/grid.h"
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
    /// A scalar with three channels lives on the grid that "ink.scale" refines, and one with a
    /// single channel on the pressure's grid. An intensive scalar has one channel.
    std::span<const Channel> channels;
    Kind kind;
    bool always_allocated = false; ///< Otherwise it takes no memory until something uses it.
    Coefficients (*coefficients)(const Scene&);
    /// The member of an edge that holds its Dirichlet value. Without a value, a wall has a zero
    /// gradient (Neumann).
    std::optional<double> Edge::* edge_value = nullptr;
    Deposit (*from_emitter)(const Emitter&); ///< What it deposits in one second.
    Deposit (*from_brush)(const Brush&);
    Deposit (*from_start)(const Start&);
    // The members of the readouts that report it, if any do.
    double Sample::* sample = nullptr;
    double Readouts::* integral = nullptr;
    Ledger Readouts::* ledger = nullptr;

    [[nodiscard]] constexpr bool is_intensive() const { return kind == Kind::intensive; }
    [[nodiscard]] constexpr bool is_on_fine_grid() const { return channels.size() == 3; }
    [[nodiscard]] std::optional<double> value_at(const Edge& edge) const {
        return edge_value ? edge.*edge_value : std::nullopt;
    }

    [[nodiscard]] Grid grid(const Scene& scene) const;
    /// Whether any source, edge or coefficient of the scene involves it.
    [[nodiscard]] bool is_used_by(const Scene& scene) const;
    /// The uniform part of the initial field of an intensive scalar, which is the sum of the starts
    /// that cover everything. An inflow with no value of its own brings it in.
    [[nodiscard]] double background(const Scene& scene) const;
    /// The lowest and the highest value that the walls and the inflows impose, if any does.
    [[nodiscard]] std::optional<std::pair<double, double>> imposed_range(const Scene& scene) const;
    /// The mean of the values that the outflows give for the fluid outside, if any does.
    [[nodiscard]] std::optional<double> outside_value(const Scene& scene) const;
};

inline constexpr auto ink_channels = std::to_array<CarriedScalar::Channel>(
    {{Quantity::red, "red"}, {Quantity::green, "green"}, {Quantity::blue, "blue"}});
inline constexpr CarriedScalar::Channel temperature_channel{Quantity::temperature, "temperature"};

inline constexpr auto carried_scalars = std::to_array<CarriedScalar>({
    {.name = "ink",
     .section = "ink",
     .channels = ink_channels,
     .kind = CarriedScalar::Kind::extensive,
     .always_allocated = true,
     .coefficients =
         [](const Scene& s) {
             return CarriedScalar::Coefficients{s.ink.fade, s.ink.diffusion, s.ink.weight};
         },
     .from_emitter = [](const Emitter& e) { return Deposit{e.rate, linear_rgb(e.color)}; },
     .from_brush = [](const Brush& b) { return Deposit{b.ink, linear_rgb(b.color)}; },
     .from_start =
         [](const Start& s) {
             return Deposit{s.color || artwork_of(s) ? s.ink : 0,
                            linear_rgb(s.color.value_or(Color{}))};
         },
     .sample = &Sample::ink,
     .integral = &Readouts::ink,
     .ledger = &Readouts::ledger},
    {.name = "temperature",
     .section = "heat",
     .channels = {&temperature_channel, 1},
     .kind = CarriedScalar::Kind::intensive,
     .coefficients =
         [](const Scene& s) {
             return CarriedScalar::Coefficients{s.heat.fade, s.heat.diffusion, -s.heat.expansion};
         },
     .edge_value = &Edge::temperature,
     .from_emitter = [](const Emitter& e) { return Deposit{e.heat}; },
     .from_brush = [](const Brush& b) { return Deposit{b.heat}; },
     .from_start = [](const Start& s) { return Deposit{s.heat}; },
     .sample = &Sample::temperature,
     .integral = &Readouts::heat,
     .ledger = &Readouts::heat_ledger},
});

inline constexpr const CarriedScalar& ink_scalar = carried_scalars[0];
inline constexpr const CarriedScalar& temperature_scalar = carried_scalars[1];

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
