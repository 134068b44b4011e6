#include "gpu/device/readback.h"

#include <glm/common.hpp>

#include <bit>
#include <utility>

namespace whorl::gpu {
namespace {

constexpr int list_width = 1024;
constexpr int max_partials = 1024;
constexpr std::size_t max_pending = 64;
constexpr std::size_t slot_bytes = max_partials * sizeof(glm::vec4);

/// Each round of a reduction combines 8 × 8 values into one.
glm::ivec2 reduced_size(glm::ivec2 size) {
    return (size + 7) / 8;
}

glm::ivec2 first_round_size(const Grid& grid) {
    return reduced_size(glm::ivec2(std::max(grid.columns, grid.rows), grid.rows) + 2);
}

void wait_for_gpu() {
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    constexpr GLuint64 second = 1'000'000'000;
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, second) == GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(fence);
}

} // namespace

void ListTexture::assign(std::vector<glm::vec4> values) {
    size_ = values.size();
    const int rows = static_cast<int>(size_ / list_width) + 1;
    values.resize(std::size_t{list_width} * rows);
    texture_.upload({&values.front().x, list_width, rows, list_width}, GL_RGBA);
}

Readback::Readback(PassFactory& passes, const Grid& finest)
    : passes_(passes), rounds_{passes.target(first_round_size(finest), GL_RGBA32UI),
                               passes.target(reduced_size(first_round_size(finest)), GL_RGBA32UI)},
      pixel_buffer_(
          gl::Handle::generate(glGenBuffers, [](GLuint name) { glDeleteBuffers(1, &name); })) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixel_buffer_.name());
    glBufferData(GL_PIXEL_PACK_BUFFER, max_pending * slot_bytes, nullptr, GL_STREAM_READ);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void Readback::reduce_async(Pass pass, Patch patch, Callback callback, glm::bvec4 is_max) {
    glm::ivec2 size = patch.high - patch.low;
    std::size_t round = 0;
    const auto run_round = [&](Pass& one, glm::ivec2 first, Vec2 input_size) {
        const Vec2 fraction = Vec2(size) / input_size;
        one.set("first_cell", first).set("cell_count", size).set("spacing", reduced_size(size));
        size = reduced_size(size);
        one.set("is_max", glm::vec4(is_max))
            .write_texels(rounds_.at(round++ % 2), {{0, 0}, size}, fraction.x * fraction.y);
    };
    run_round(pass, patch.low, pass.spec().cells());
    while (size.x * size.y > max_partials) {
        const gl::RenderTarget& partial = rounds_.at((round + 1) % 2);
        run_round(passes_.pass("reduce_partials", {{size.x, size.y}}).read("partial", partial),
                  {0, 0}, partial.texture().size());
    }
    rounds_.at((round + 1) % 2).bind();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixel_buffer_.name());
    glReadPixels(0, 0, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 std::bit_cast<void*>(pending_.size() * slot_bytes));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    pending_.push_back({size.x * size.y, is_max, std::move(callback)});
    if (pending_.size() == max_pending) finish();
}

Totals Readback::reduce(Pass pass, glm::bvec4 is_max) {
    Totals result(0);
    reduce_async(
        pass, Patch::all_of(pass.spec().grid), [&](const Totals& totals) { result = totals; },
        is_max);
    finish();
    return result;
}

void Readback::finish() {
    wait_for_gpu();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixel_buffer_.name());
    std::array<glm::vec4, max_partials> partials;
    GLintptr offset = 0;
    for (const auto& [count, is_max, callback] : pending_) {
        const auto taken = std::span(partials).first(count);
        glGetBufferSubData(GL_PIXEL_PACK_BUFFER, offset,
                           static_cast<GLsizeiptr>(taken.size_bytes()), partials.data());
        offset += slot_bytes;
        Totals totals(0);
        for (const Totals partial : taken)
            totals = glm::mix(totals + partial, glm::max(totals, partial), is_max);
        callback(totals);
    }
    pending_.clear();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

std::vector<glm::vec4> Readback::sum_runs(const DeviceField& field, const ListTexture& runs) {
    const glm::ivec2 size = runs.texture().size();
    if (size.y > run_sums_.texture().size().y) run_sums_.begin(size, {false, false}, GL_RGBA32UI);
    passes_.pass("sum_runs", {field.spec.grid})
        .read("field", field)
        .read("runs", runs.texture())
        .write_texels(run_sums_, {{0, 0}, size}, 0);
    std::vector<glm::vec4> values(static_cast<std::size_t>(size.x) * size.y);
    run_sums_.bind();
    glReadPixels(0, 0, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT, values.data());
    values.resize(runs.size());
    return values;
}

void Readback::download_cells(const DeviceField& field, std::span<const glm::ivec2> cells,
                              std::span<Field> channels) {
    if (cells.empty()) return;
    if (std::ssize(cells) > field.spec.grid.cells() / 8) return download(field.target, channels);
    std::vector<glm::vec4> runs;
    runs.reserve(cells.size() + list_width);
    for (const glm::ivec2 cell : cells) runs.emplace_back(cell.x, cell.y, 1, 0);
    cells_.assign(std::move(runs));
    const std::vector<glm::vec4> values = sum_runs(field, cells_);
    for (std::size_t i = 0; i < cells.size(); ++i)
        for (int k = 0; k < std::ssize(channels); ++k)
            channels[k].row(cells[i].y)[cells[i].x] = values[i][k];
}

} // namespace whorl::gpu
