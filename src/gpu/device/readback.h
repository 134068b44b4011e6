#pragma once

#include "gpu/device/pass_factory.h"

#include <functional>

namespace whorl::gpu {

/// A list of values in a texture, which a shader indexes with `list_texel`.
class ListTexture {
public:
    void assign(std::vector<glm::vec4> values);

    [[nodiscard]] const gl::Texture& texture() const { return texture_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    gl::Texture texture_;
    std::size_t size_ = 0;
};

using Totals = glm::dvec4; ///< The four sums or maxima of a reduction.

/// Reads reductions and single cells back to the host. The GPU reduces a field to at most 1024
/// partial results and copies them to a pixel buffer asynchronously. The host adds them in double.
class Readback {
public:
    using Callback = std::function<void(const Totals&)>;

    Readback(PassFactory& passes, const Grid& finest);

    /// Reduces the whole grid and waits. Each total is a sum, or a maximum where `is_max` is set.
    [[nodiscard]] Totals reduce(Pass pass, glm::bvec4 is_max = glm::bvec4(false));
    /// Reduces `patch` without waiting. `callback` gets the totals by the end of the next `finish`.
    void reduce_async(Pass pass, Patch patch, Callback callback,
                      glm::bvec4 is_max = glm::bvec4(false));
    /// Waits for all queued work, and calls the pending callbacks.
    void finish();
    /// Drops the pending callbacks without calling them.
    void discard() { pending_.clear(); }

    /// Sums the field over each run (x, y, length) of consecutive cells in a row.
    [[nodiscard]] std::vector<glm::vec4> sum_runs(const DeviceField& field,
                                                  const ListTexture& runs);
    /// Brings at least these cells of the host's `channels` up to date.
    void download_cells(const DeviceField& field, std::span<const glm::ivec2> cells,
                        std::span<Field> channels);

private:
    struct Pending {
        int partials;
        glm::bvec4 is_max;
        Callback callback;
    };

    const PassFactory& passes_;
    std::array<gl::RenderTarget, 2> rounds_; ///< The rounds of a reduction alternate between them.
    gl::RenderTarget run_sums_;
    ListTexture cells_;
    gl::Handle pixel_buffer_;
    std::vector<Pending> pending_;
};

} // namespace whorl::gpu
