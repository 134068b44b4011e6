#pragma once

#include "gl/texture.h"
#include "render/flow.h"
#include "render/signed_distance_map.h"

#include <map>
#include <memory>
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

    /// One of the view's `coloured_fields`.
    [[nodiscard]] gl::TextureView field(std::size_t index) const {
        return field(quantities_.at(index));
    }
    /// In the ink view, this may also be the velocity or one of the appearance's extra fields.
    [[nodiscard]] gl::TextureView field(Quantity quantity) const;
    /// The dark ink, or any other texture for a shader to bind if the flow has none.
    [[nodiscard]] gl::TextureView dark_ink_or_any(const Flow& flow) const {
        return field(flow.appearance.has_dark_ink ? Quantity::dark_ink : Quantity::centred_u);
    }
    [[nodiscard]] const gl::Texture& colors() const { return colors_; }
    [[nodiscard]] const gl::Texture& flame_colors() const { return flame_colors_; }
    [[nodiscard]] const gl::Texture& background() const { return background_; }

private:
    void upload_field(const Flow& flow, Quantity quantity, bool fills_bodies);

    std::vector<Quantity> quantities_;
    std::map<Quantity, gl::Texture> fields_;
    std::map<Quantity, std::shared_ptr<const FieldTexture>> shared_; ///< The GPU engine's own.
    gl::Texture colors_;
    gl::Texture background_;
    std::shared_ptr<const Image> background_image_;
    gl::Texture flame_colors_;
    std::array<SignedDistanceMap, 2> bodies_; ///< On the pressure's grid, and on the ink's.
    std::vector<float> filled_in_;
    std::optional<std::pair<View, HodgePart>> view_;
    std::uint64_t serial_ = 0;
};

} // namespace whorl::render
