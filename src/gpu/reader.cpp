#include "gpu/reader.h"

#include <glm/common.hpp>

#include <bit>
#include <utility>

namespace whorl::gpu {
namespace {

constexpr int list_width = 1024;
constexpr int most_parts = 1024;
constexpr std::size_t most_awaited = 64;
constexpr std::size_t slot_bytes = most_parts * sizeof(glm::vec4);

glm::ivec2 reduced(glm::ivec2 size) {
    return (size + 7) / 8;
}

glm::ivec2 first_round(const Grid& grid) {
    return reduced(glm::ivec2(std::max(grid.columns, grid.rows), grid.rows) + 2);
}

void wait_for_card() {
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    constexpr GLuint64 second = 1'000'000'000;
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, second) == GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(fence);
}

} // namespace

void List::assign(std::vector<glm::vec4> values) {
    size_ = values.size();
    const int rows = static_cast<int>(size_ / list_width) + 1;
    values.resize(std::size_t{list_width} * rows);
    texture_.upload({&values.front().x, list_width, rows, list_width}, GL_RGBA);
}

Reader::Reader(PassFactory& passes, const Grid& finest)
    : passes_(passes), rounds_{passes.target(first_round(finest), GL_RGBA32UI),
                               passes.target(reduced(first_round(finest)), GL_RGBA32UI)},
      buffer_(gl::Handle::generate(glGenBuffers, [](GLuint name) { glDeleteBuffers(1, &name); })) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.name());
    glBufferData(GL_PIXEL_PACK_BUFFER, most_awaited * slot_bytes, nullptr, GL_STREAM_READ);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void Reader::later(Pass& pass, Patch patch, Use use, glm::bvec4 maxima) {
    glm::ivec2 size = patch.high - patch.low;
    std::size_t round = 0;
    const auto reduce = [&](Pass& one, glm::ivec2 first, Vec2 of) {
        const Vec2 share = Vec2(size) / of;
        one.set("first_cell", first).set("cell_count", size).set("spacing", reduced(size));
        size = reduced(size);
        one.set("maxima", glm::vec4(maxima))
            .onto(rounds_.at(round++ % 2), {{0, 0}, size}, share.x * share.y);
    };
    reduce(pass, patch.low, pass.lattice().cells());
    while (size.x * size.y > most_parts) {
        const gl::RenderTarget& partial = rounds_.at((round + 1) % 2);
        reduce(passes_.pass(Job::further_totals, {{size.x, size.y}}).read("partial", partial),
               {0, 0}, partial.texture().size());
    }
    rounds_.at((round + 1) % 2).bind();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.name());
    glReadPixels(0, 0, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 std::bit_cast<void*>(awaited_.size() * slot_bytes));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    awaited_.push_back({size.x * size.y, maxima, std::move(use)});
    if (awaited_.size() == most_awaited) settle();
}

Reader::Totals Reader::now(Pass& pass, glm::bvec4 maxima) {
    Totals result(0);
    later(
        pass, Patch::all_of(pass.lattice().grid), [&](const Totals& totals) { result = totals; },
        maxima);
    settle();
    return result;
}

void Reader::settle() {
    wait_for_card();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.name());
    std::array<glm::vec4, most_parts> parts;
    GLintptr offset = 0;
    for (const auto& [count, maxima, use] : awaited_) {
        const auto taken = std::span(parts).first(count);
        glGetBufferSubData(GL_PIXEL_PACK_BUFFER, offset,
                           static_cast<GLsizeiptr>(taken.size_bytes()), parts.data());
        offset += slot_bytes;
        Totals totals(0);
        for (const Totals part : taken)
            totals = glm::mix(totals + part, glm::max(totals, part), maxima);
        use(totals);
    }
    awaited_.clear();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

std::vector<glm::vec4> Reader::sums(const DeviceField& field, const List& runs) {
    const glm::ivec2 size = runs.texture().size();
    if (size.y > list_.texture().size().y) list_.begin(size, {false, false}, GL_RGBA32UI);
    passes_.pass(Job::runs, {field.lattice.grid})
        .read("field", field)
        .read("runs", runs.texture())
        .onto(list_, {{0, 0}, size}, 0);
    std::vector<glm::vec4> values(static_cast<std::size_t>(size.x) * size.y);
    list_.bind();
    glReadPixels(0, 0, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT, values.data());
    values.resize(runs.size());
    return values;
}

void Reader::fetch(const DeviceField& field, std::span<const glm::ivec2> cells,
                   std::span<Field> channels) {
    if (cells.empty()) return;
    if (std::ssize(cells) > field.lattice.grid.cells() / 8) return download(field.sheet, channels);
    std::vector<glm::vec4> runs;
    runs.reserve(cells.size() + list_width);
    for (const glm::ivec2 cell : cells) runs.emplace_back(cell.x, cell.y, 1, 0);
    cells_.assign(std::move(runs));
    const std::vector<glm::vec4> values = sums(field, cells_);
    for (std::size_t i = 0; i < cells.size(); ++i)
        for (int k = 0; k < std::ssize(channels); ++k)
            channels[k].row(cells[i].y)[cells[i].x] = values[i][k];
}

} // namespace whorl::gpu
