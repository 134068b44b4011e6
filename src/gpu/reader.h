#pragma once

#include "gpu/pass_factory.h"

#include <functional>

namespace whorl::gpu {

/// Values for a shader to look up by their index.
class List {
public:
    void assign(std::vector<glm::vec4> values);

    [[nodiscard]] const gl::Texture& texture() const { return texture_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    gl::Texture texture_;
    std::size_t size_ = 0;
};

/// Brings numbers back from the card. Totals are reduced there to at most 1024 parts, which go to a
/// pixel buffer while the passes run on, and are added up in double when they are waited for.
class Reader {
public:
    using Totals = glm::dvec4;
    using Use = std::function<void(const Totals&)>;

    Reader(PassFactory& passes, const Grid& finest);

    /// Runs a pass of totals over `patch`. `maxima` says which of the four are no sums.
    void later(Pass& pass, Patch patch, Use use, glm::bvec4 maxima = glm::bvec4(false));
    /// Over the pass's whole grid.
    [[nodiscard]] Totals now(Pass& pass, glm::bvec4 maxima = glm::bvec4(false));
    /// Waits for all that the card has been given, and hands over the totals.
    void settle();
    /// Drops the totals that are awaited, and calls none of their `Use`s.
    void discard() { awaited_.clear(); }

    /// For each of `runs`, which are x, y and a length, the sum of those cells.
    [[nodiscard]] std::vector<glm::vec4> sums(const DeviceField& field, const List& runs);
    /// Brings just those cells of the CPU's copy up to date.
    void fetch(const DeviceField& field, std::span<const glm::ivec2> cells,
               std::span<Field> channels);

private:
    struct Awaited {
        int parts;
        glm::bvec4 maxima;
        Use use;
    };

    const PassFactory& passes_;
    std::array<gl::RenderTarget, 2> rounds_;
    gl::RenderTarget list_;
    List cells_;
    gl::Handle buffer_;
    std::vector<Awaited> awaited_;
};

} // namespace whorl::gpu
