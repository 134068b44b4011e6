#pragma once

#include "gpu/device/pass.h"
#include "method/discretization.h"

#include <map>

namespace whorl::gpu {

/// A pass is compiled for a field of one channel, for one of three, or for a linear system that has
/// a table of face weights.
enum class Variant { single_channel, rgb, weighted };

/// The program for each name of a pass and each of its variants.
using PassPrograms = std::map<std::pair<std::string_view, Variant>, const gl::Program*>;

/// Compiles every pass that `setup` can need, so that none fails in a step. Throws `RunError`.
[[nodiscard]] PassPrograms compile_passes(Device& device, const Discretization& setup,
                                          Scene::Gpu settings);

/// Creates the textures and passes of one `Discretization`. Functions that allocate throw
/// `RunError` if the video memory runs out.
class PassFactory {
public:
    PassFactory(Device& owner, const Discretization& setup, Scene::Gpu wanted);

    [[nodiscard]] gl::RenderTarget target(glm::ivec2 size, GLint format);
    [[nodiscard]] gl::RenderTarget field_target(const Grid& grid, bool is_rgb = false);
    [[nodiscard]] DeviceField field(const FieldSpec& spec) {
        return {spec, field_target(spec.grid, spec.is_rgb)};
    }
    /// A texture that the host fills and shaders only read.
    [[nodiscard]] gl::Texture table(glm::ivec2 size, GLint format);

    /// Begins the pass that has this name in pass_table.cpp. `spec` describes its result.
    [[nodiscard]] Pass pass(std::string_view name, const FieldSpec& spec,
                            bool weighted = false) const;
    /// Begins the pass first_weights × first + second_weight × second + constant.
    [[nodiscard]] Pass combine_pass(const DeviceField& first, glm::vec4 first_weights,
                                    const gl::RenderTarget& second, double second_weight,
                                    double constant = 0) const;
    /// field = own_weight × field + other_weight × other + constant. It also fills the ghost cells.
    void combine(DeviceField& field, gl::RenderTarget& spare, double own_weight,
                 const gl::RenderTarget& other, double other_weight, double constant = 0) const;
    void clear(DeviceField& field, gl::RenderTarget& spare) const {
        combine(field, spare, 0, field.target, 0);
    }

    [[nodiscard]] bool uses_compute() const { return settings.passes == Passes::compute; }
    [[nodiscard]] GLint scalar_format() const {
        return settings.precision == Precision::float16 ? GL_R16F : GL_R32F;
    }

    Device& device;
    const Scene::Gpu settings; ///< The wanted settings, resolved to what the device supports.
    int seed = 0;              ///< It seeds the stochastic rounding to float16.

private:
    void count_allocation(glm::ivec2 size, GLint format);
    [[noreturn]] void throw_out_of_memory() const;

    int flow_rows_;
    PassPrograms programs_;
    std::optional<std::size_t> free_bytes_;
    double allocated_bytes_ = 0;
};

} // namespace whorl::gpu
