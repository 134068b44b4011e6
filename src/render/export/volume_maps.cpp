// The normals, motion vectors and six-way lighting of 3D smoke, by ray marching on the CPU.
#include "grid/rows.h"
#include "render/export/sprite_maps.h"
#include "render/volume/flames.h"
#include "render/volume/orbit_camera.h"
#include "render/volume/smoke.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <thread>

namespace whorl::render {
namespace {

/// Values on the cells of a box.
template <class Value>
struct Voxels {
    glm::ivec3 size;
    std::vector<Value> values =
        std::vector<Value>(static_cast<std::size_t>(size.x) * size.y * size.z, Value(0));

    [[nodiscard]] std::size_t index(glm::ivec3 cell) const {
        return (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
    }
    [[nodiscard]] Value& operator[](glm::ivec3 cell) { return values[index(cell)]; }
    /// Outside the box it is `outside`.
    [[nodiscard]] Value at(glm::ivec3 cell, Value outside) const {
        return any(lessThan(cell, glm::ivec3(0))) || any(greaterThanEqual(cell, size))
                   ? outside
                   : values[index(cell)];
    }
    /// Interpolates linearly, with the centre of the first cell at the origin.
    [[nodiscard]] Value sample(glm::vec3 position) const {
        return interpolate_cells(size, position,
                                 [&](int x, int y, int z) { return values[index({x, y, z})]; });
    }
};

/// The share of a parallel light from `toward` that reaches each cell. It goes slab by slab along
/// the axis that the light is nearest to.
Voxels<float> transmittance_from(glm::vec3 toward, const Voxels<glm::vec2>& medium) {
    constexpr float light_extinction = 0.5F; // Scattered light goes deeper than sight does.
    const glm::vec3 lengths = glm::abs(toward);
    const int axis = lengths.x >= std::max(lengths.y, lengths.z) ? 0
                     : lengths.y >= lengths.z                    ? 1
                                                                 : 2;
    const glm::vec3 step = toward / lengths[axis];
    const glm::ivec3 whole = glm::floor(step);
    const glm::vec3 f = step - glm::vec3(whole);
    const glm::ivec3 first = step_along((axis + 1) % 3);
    const glm::ivec3 second = step_along((axis + 2) % 3);
    Voxels<float> leaving{medium.size};
    Voxels<float> inside{medium.size};
    for (int k = 0; k < medium.size[axis]; ++k) {
        glm::ivec3 low(0);
        glm::ivec3 high = medium.size - 1;
        low[axis] = high[axis] = toward[axis] > 0 ? medium.size[axis] - 1 - k : k;
        for_cells(low, high, [&](glm::ivec3 cell) {
            const auto along = [&](glm::ivec3 from) {
                return glm::mix(leaving.at(from, 1), leaving.at(from + first, 1),
                                f[(axis + 1) % 3]);
            };
            const float arriving =
                glm::mix(along(cell + whole), along(cell + whole + second), f[(axis + 2) % 3]);
            const float depth =
                light_extinction * medium.values[medium.index(cell)].x / lengths[axis];
            const float half = depth > 0 ? std::exp(-depth / 2) : 1;
            inside[cell] = arriving * half;
            leaving[cell] = std::max(arriving * half * half, 1e-9F);
        });
    }
    return inside;
}

/// The smoke of one frame, in units of its cells.
class SmokeSampler {
public:
    SmokeSampler(const Flow& flow, const DisplaySettings& display, glm::ivec2 pixels,
                 bool with_light)
        : volume_(flow.volume.value()), camera_(OrbitCamera::of(display, volume_.box, pixels)),
          pixels_(pixels), medium_{live::cell_counts(volume_.ink[0])},
          cell_(volume_.box.y / medium_.size.y) {
        fill_medium(flow, display.exposure);
        if (!with_light) return;
        const std::array<glm::vec3, 3> directions{camera_.right, camera_.up, camera_.forward};
        for (const float sign : {1.0F, -1.0F}) {
            Voxels<glm::vec3>& light = lights_.emplace_back(Voxels<glm::vec3>{medium_.size});
            for (int k = 0; k < 3; ++k) {
                const Voxels<float> share = transmittance_from(sign * directions.at(k), medium_);
                for (std::size_t i = 0; i < share.values.size(); ++i)
                    light.values[i][k] = share.values[i];
            }
        }
    }

    [[nodiscard]] SpriteSample march(glm::ivec2 pixel) const;

private:
    void fill_medium(const Flow& flow, double exposure);
    void add(SpriteSample& sums, glm::vec3 position, float weight) const;

    const Volume& volume_;
    OrbitCamera camera_;
    glm::ivec2 pixels_;
    Voxels<glm::vec2> medium_; ///< The optical depth and the emission of each cell.
    double cell_;
    glm::vec3 low_{
        std::numeric_limits<float>::max()}; ///< These bound the cells that are not empty.
    glm::vec3 high_{0};
    std::vector<Voxels<glm::vec3>> lights_;
};

void SmokeSampler::fill_medium(const Flow& flow, double exposure) {
    std::optional<Flames> flames;
    if (flow.appearance.fire)
        flames.emplace().light(volume_, *flow.appearance.fire, exposure, false);
    const glm::ivec3 size = medium_.size;
    for_cells(glm::ivec3(0), size - 1, [&](glm::ivec3 cell) {
        const auto value = [&](FieldView field) {
            return field.columns > 0 ? std::max(field.layer(cell.z)(cell.x, cell.y), 0.0F) : 0;
        };
        const float amount =
            std::max({value(volume_.ink[0]), value(volume_.ink[1]), value(volume_.ink[2])}) +
            value(volume_.dark_ink);
        const glm::vec2 own =
            glm::vec2(Smoke::extinction(std::min(static_cast<float>(exposure) * amount, 64.0F)),
                      flames ? Flames::per_height * flames->light_at(cell * flames->size() / size).r
                             : 0) /
            static_cast<float>(size.y);
        if (own.x + own.y < 1e-4F) return;
        medium_[cell] = own;
        low_ = glm::min(low_, glm::vec3(cell) - 1.0F),
        high_ = glm::max(high_, glm::vec3(cell) + 1.0F);
    });
}

void SmokeSampler::add(SpriteSample& sums, glm::vec3 position, float weight) const {
    const auto density = [&](glm::vec3 at) {
        const glm::vec2 own = medium_.sample(at);
        return own.x + own.y;
    };
    glm::vec3 outward(0);
    glm::vec3 velocity(0);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 step = 1.5F * glm::vec3(step_along(axis));
        outward[axis] = density(position - step) - density(position + step);
        velocity[axis] =
            sample_at(volume_.velocity.at(axis), (position + 0.5F) / glm::vec3(medium_.size));
    }
    const Vec3 normal = outward / (glm::length(outward) + 1e-4F);
    sums.normal += weight * glm::vec3(dot(normal, camera_.right), dot(normal, camera_.up),
                                      std::abs(dot(normal, camera_.forward)));
    constexpr double instant = 1e-5;
    const Vec3 world = (Vec3(position) + 0.5) * cell_;
    sums.velocity +=
        weight *
        glm::vec2((camera_.project(world + instant * Vec3(velocity)) - camera_.project(world)) /
                  instant);
    if (lights_.empty()) return;
    sums.right_top_back += weight * lights_[0].sample(position);
    sums.left_bottom_front += weight * lights_[1].sample(position);
}

// The sums start from an empty sample with a small weight, so that they end smoothly at the rim.
SpriteSample SmokeSampler::march(glm::ivec2 pixel) const {
    if (low_.x > high_.x) return {};
    const glm::vec3 eye = camera_.eye / cell_ - 0.5;
    const glm::vec3 ray = camera_.ray((Vec2(pixel) + 0.5) / Vec2(pixels_)) + 1e-9;
    const glm::vec3 a = (glm::max(low_, -0.5F) - eye) / ray;
    const glm::vec3 b = (glm::min(high_, glm::vec3(medium_.size) - 0.5F) - eye) / ray;
    const glm::vec3 entries = glm::min(a, b);
    const glm::vec3 exits = glm::max(a, b);
    const float exit = std::min({exits.x, exits.y, exits.z});
    float weights = 2e-3F;
    SpriteSample sums{.normal = {0, 0, weights},
                      .right_top_back = glm::vec3(weights),
                      .left_bottom_front = glm::vec3(weights)};
    float transmittance = 1;
    const float entry = std::max({entries.x, entries.y, entries.z});
    if (!(entry < exit)) return {};
    for (auto k = static_cast<int>(std::ceil(entry));
         static_cast<float>(k) < exit && transmittance > 0.004F; ++k) {
        const glm::vec3 position = eye + static_cast<float>(k) * ray;
        const glm::vec2 own = medium_.sample(position);
        if (own.x + own.y < 1e-4F) continue;
        const float absorbed = -transmittance * std::expm1(-own.x);
        const float emitted = (transmittance - absorbed / 2) * own.y;
        const float weight = absorbed + emitted * std::exp(-sums.emission);
        add(sums, position, weight);
        weights += weight, sums.emission += emitted, transmittance -= absorbed;
    }
    // Emission is compressed more gently than for the screen, since a game maps it to colours
    // again.
    return {glm::normalize(sums.normal),
            sums.velocity / weights,
            sums.right_top_back / weights,
            sums.left_bottom_front / weights,
            1 - transmittance,
            sums.emission / (sums.emission + 2)};
}

} // namespace

SpriteSamples sample_volume(const Flow& flow, const DisplaySettings& display, glm::ivec2 size,
                            bool with_light) {
    const SmokeSampler smoke(flow, display, size, with_light);
    SpriteSamples samples(size);
    const int threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
    std::vector<std::future<void>> parts;
    parts.reserve(threads);
    for (int first = 0; first < threads; ++first)
        parts.push_back(std::async(std::launch::async, [&, first] {
            for (int y = first; y < size.y; y += threads)
                for (int x = 0; x < size.x; ++x) samples.at(x, y) = smoke.march({x, y});
        }));
    for (std::future<void>& part : parts) part.get();
    return samples;
}

} // namespace whorl::render
