#pragma once

#include "gl/texture.h"
#include "render/flow.h"
#include "render/signed_distance_map.h"

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace whorl::render {

/// Copies `field` into `values`, and extrapolates it from the fluid into the bodies; cells deep
/// inside get zero. The solver's values there mean nothing, and would bleed out through filtering
/// and bloom. `bodies` must be on the field's grid.
[[nodiscard]] FieldView fill_in_bodies(FieldView field, const SignedDistanceMap& bodies,
                                       std::vector<float>& values);

/// The textures that the shaders read for one picture: the fields, colour map and background.
class FlowTextures {
public:
    /// Uploads what has changed since the last call.
    void update(const Flow& flow, const DisplaySettings& display);

    /// One of the view's `coloured_fields`. In the ink view, indices 3 and 4 are the velocity.
    [[nodiscard]] gl::TextureView field(std::size_t index) const;
    [[nodiscard]] const gl::Texture& colors() const { return colors_; }
    [[nodiscard]] const gl::Texture& background() const { return background_; }

private:
    std::array<gl::Texture, 5> fields_;
    std::array<std::shared_ptr<const FieldTexture>, 5> shared_; ///< The GPU engine's own, if any.
    gl::Texture colors_;
    gl::Texture background_;
    std::shared_ptr<const Image> background_image_;
    SignedDistanceMap bodies_; ///< On the grid of the first field.
    std::vector<float> filled_in_;
    std::optional<std::pair<View, HodgePart>> view_;
    std::uint64_t serial_ = 0;
};

} // namespace whorl::render
