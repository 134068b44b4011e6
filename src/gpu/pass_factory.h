#pragma once

#include "gpu/pass.h"

#include <functional>

namespace whorl::gpu {

/// Makes the textures and begins the passes of one setup. What allocates throws `RunError`.
class PassFactory {
public:
    PassFactory(Device& owner, const Discretization& setup, Scene::Gpu wanted);

    [[nodiscard]] gl::RenderTarget target(glm::ivec2 size, GLint format);
    [[nodiscard]] gl::RenderTarget sheet(const Grid& grid, bool is_ink = false);
    [[nodiscard]] DeviceField field(const Lattice& lattice) {
        return {lattice, sheet(lattice.grid, lattice.is_ink)};
    }
    /// A texture that is only read.
    [[nodiscard]] gl::Texture table(glm::ivec2 size, GLint format);

    [[nodiscard]] Pass pass(Job job, const Lattice& lattice, bool weighted = false) const;
    /// field = first_weight × field + second_weight × second + constant
    void combine(DeviceField& field, gl::RenderTarget& spare, double first_weight,
                 const gl::RenderTarget& second, double second_weight, double constant = 0) const;

    [[nodiscard]] bool computes() const { return settings.passes == Passes::compute; }
    [[nodiscard]] GLint scalar_format() const {
        return settings.precision == Precision::float16 ? GL_R16F : GL_R32F;
    }

    Device& device;
    const Scene::Gpu settings; ///< As they came out.
    int seed = 0;              ///< Of the rounding to float16.
    /// If set, it is called as each pass is begun.
    std::function<void(const Lattice&)> before_pass;

private:
    void claim(glm::ivec2 size, GLint format);
    [[noreturn]] void run_out() const;

    int flow_rows_;
    Kernels kernels_;
    std::optional<std::size_t> free_bytes_;
    double claimed_bytes_ = 0;
};

} // namespace whorl::gpu
