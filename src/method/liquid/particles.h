#pragma once

#include "grid/field.h"

#include <vector>

namespace whorl::liquid {

/// Particles are seeded on a lattice with two sites to a cell along each axis.
inline constexpr float site_spacing = 0.5F;
inline constexpr float site_volume = site_spacing * site_spacing;

/// The particles that carry a liquid, as one array for each of their attributes. Positions and
/// volumes are in cells. They have no velocity, since they take that from the grid in each substep.
class Particles {
public:
    /// The first arrays. The channels of the carried scalars follow them.
    enum Attribute : std::size_t { x, y, volume, foam, first_channel };

    explicit Particles(std::size_t channels) : arrays_(first_channel + channels) {}

    [[nodiscard]] std::size_t size() const { return arrays_[x].size(); }
    [[nodiscard]] std::size_t attributes() const { return arrays_.size(); }
    [[nodiscard]] std::span<float> operator[](std::size_t attribute) { return arrays_[attribute]; }
    [[nodiscard]] std::span<const float> operator[](std::size_t attribute) const {
        return arrays_[attribute];
    }
    [[nodiscard]] glm::vec2 position(std::size_t k) const { return {arrays_[x][k], arrays_[y][k]}; }
    void place(std::size_t k, glm::vec2 at) { arrays_[x][k] = at.x, arrays_[y][k] = at.y; }

    /// The attributes of a new particle are zero.
    void resize(std::size_t count);
    /// Appends a particle, and returns its index.
    std::size_t add(glm::vec2 at, float own_volume);
    /// Removes the particles whose volume has been set to zero.
    void remove_empty();
    /// Sorts them by their cells, so that the transfers go through the grid in order.
    void sort(const Grid& grid);

private:
    std::vector<std::vector<float>> arrays_;
};

} // namespace whorl::liquid
