#pragma once

#include "gpu/field.h"
#include "gpu/jobs.h"

namespace whorl::gpu {

/// Which ghosts of a result are worked out as cells are, and do not follow from the edges.
enum class Kept { none, outflow, all };

/// One pass being set up. One of its last five members runs it, before any other is begun.
class Pass {
public:
    /// `lattice` is the result's.
    Pass(const Device& device, const Kernel& kernel, const Lattice& lattice, bool compute);

    template <class Value>
    Pass& set(const char* name, const Value& value) {
        draw_.set(name, value);
        return *this;
    }
    Pass& set(const char* name, double value) { return set(name, static_cast<float>(value)); }
    Pass& set(const char* name, bool value) { return set(name, value ? 1 : 0); }
    Pass& read(const char* name, const gl::Texture& texture);
    Pass& read(const char* name, const gl::RenderTarget& sheet) {
        return read(name, sheet.texture());
    }
    Pass& read(const char* name, const DeviceField& field) { return read(name, field.sheet); }

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }

    void into(gl::RenderTarget& sheet, Kept kept = Kept::none);
    /// Into `spare`, which then trades places with the field's sheet.
    void over(DeviceField& field, gl::RenderTarget& spare, Kept kept = Kept::none);
    /// For only some cells, which are copied back from `spare`.
    void within(Patch patch, DeviceField& field, gl::RenderTarget& spare);
    /// For a shader with its own `main`, whose groups each write a square of that `side`.
    void in_tiles(int side, DeviceField& field, gl::RenderTarget& spare);
    /// For a result that is no field. `share` is how much of its inputs it reads.
    void onto(gl::RenderTarget& target, const gl::Viewport& texels, double share = 1);

private:
    void set_ghosts(Kept kept);
    void launch(gl::RenderTarget& target, const gl::Viewport& texels, glm::ivec2 group,
                double share);

    const Device& device_;
    std::string_view name_;
    gl::DrawCall draw_;
    Lattice lattice_;
    bool compute_;
    std::array<GLuint, 16> inputs_{};
    int input_count_ = 0;
    double bytes_read_ = 0;
};

/// Between sheets of one kind.
void copy(const Device& device, const gl::RenderTarget& from, gl::RenderTarget& to, Patch patch);

/// How long the card takes over what `work` gives it, by timer queries. It is waited for.
[[nodiscard]] double seconds_of(const Device& device, const std::function<void()>& work);

[[nodiscard]] double bytes_of(glm::ivec2 size, GLint format);

} // namespace whorl::gpu
