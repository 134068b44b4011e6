#pragma once

#include "gpu/device/device.h"
#include "gpu/device/device_field.h"

namespace whorl::gpu {

/// Which ghost cells the shader computes like any cell. The boundary conditions fill the rest.
enum class ComputedGhosts { none, outflow_faces, all };

/// One run of a shader over a texture, as a fragment or a compute shader. Set its uniforms and
/// inputs, then run it with a `write` or `update` function before beginning another pass.
class Pass {
public:
    /// `spec` describes the result.
    Pass(const Device& device, std::string_view name, const gl::Program& program,
         const FieldSpec& spec, bool compute);

    template <class Value>
    Pass& set(const char* name, const Value& value) {
        draw_.set(name, value);
        return *this;
    }
    Pass& set(const char* name, double value) { return set(name, static_cast<float>(value)); }
    Pass& set(const char* name, bool value) { return set(name, value ? 1 : 0); }
    Pass& read(const char* name, const gl::Texture& texture);
    Pass& read(const char* name, const gl::RenderTarget& from) {
        return read(name, from.texture());
    }
    Pass& read(const char* name, const DeviceField& field) { return read(name, field.target); }

    [[nodiscard]] const FieldSpec& spec() const { return spec_; }

    void write(gl::RenderTarget& target, ComputedGhosts computed = {});
    /// Writes a result that is not a field. It reads that `fraction` of its inputs. The default
    /// work group is that of main.glsl.
    void write_texels(gl::RenderTarget& target, const gl::Viewport& texels, double fraction = 1,
                      glm::ivec2 work_group = {32, 8});
    /// Writes `spare`, and swaps it with the field's texture.
    void update(DeviceField& field, gl::RenderTarget& spare, ComputedGhosts computed = {});
    /// Writes only a patch of `spare`, and copies that back to the field.
    void update_patch(Patch patch, DeviceField& field, gl::RenderTarget& spare);
    /// `update` for a compute shader whose work groups each write a square of that `side`.
    void update_tiles(int side, DeviceField& field, gl::RenderTarget& spare);

private:
    void set_ghosts(ComputedGhosts computed);

    const Device& device_;
    std::string_view name_;
    gl::DrawCall draw_;
    FieldSpec spec_;
    bool compute_;
    std::array<GLuint, 16> inputs_{}; ///< So that each texture counts once in `bytes_read_`.
    int input_count_ = 0;
    double bytes_read_ = 0;
};

/// Copies a patch between two textures of the same size and format.
void copy(const Device& device, const gl::RenderTarget& from, gl::RenderTarget& to, Patch patch);

/// Waits for the commands that `work` issues, and returns their duration by timer queries.
[[nodiscard]] double gpu_seconds(const Device& device, const std::function<void()>& work);

[[nodiscard]] double bytes_of(glm::ivec2 size, GLint format);

} // namespace whorl::gpu
