#pragma once

#include "grid/allocation_meter.h"
#include "grid/rows.h"

#include <cstddef>
#include <span>
#include <vector>

namespace whorl {

/// A dense 3D array without ghost cells or padding, for code that is not vectorised.
template <class Value>
class Table {
public:
    explicit Table(glm::ivec3 counts)
        : counts_(counts), values_(static_cast<std::size_t>(counts.x) * counts.y * counts.z) {
        AllocationMeter::record(all().size_bytes());
    }

    [[nodiscard]] Value& operator()(int x, Row row) { return values_[index(x, row)]; }
    [[nodiscard]] const Value& operator()(int x, Row row) const { return values_[index(x, row)]; }
    [[nodiscard]] Value& operator[](glm::ivec3 at) { return (*this)(at.x, row_of(at)); }
    [[nodiscard]] const Value& operator[](glm::ivec3 at) const { return (*this)(at.x, row_of(at)); }
    [[nodiscard]] std::span<const Value> all() const { return values_; }
    void fill(Value value) { values_.assign(values_.size(), value); }

private:
    [[nodiscard]] std::ptrdiff_t index(int x, Row row) const {
        return (std::ptrdiff_t{row.z} * counts_.y + row.y) * counts_.x + x;
    }

    glm::ivec3 counts_;
    std::vector<Value> values_;
};

/// A list of items for each row of a grid, as compressed sparse rows. A refill reuses the memory.
template <class Item>
class ByRow {
public:
    /// Begins to refill the lists. `end_row` must then be called for each of `rows`, in order.
    void clear(Rows rows) { items_.clear(), starts_.assign(1, 0), rows_in_layer_ = rows.ys.end; }
    void add(const Item& item) { items_.push_back(item); }
    void end_row() { starts_.push_back(items_.size()); }

    [[nodiscard]] std::span<const Item> row(Row at) const { return slice(items_, at); }
    [[nodiscard]] std::span<Item> row(Row at) { return slice(items_, at); }
    [[nodiscard]] std::span<Item> all() { return items_; }

private:
    [[nodiscard]] auto slice(auto& items, Row at) const {
        const int index = at.z * rows_in_layer_ + at.y;
        return std::span(items).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

    std::vector<Item> items_;
    std::vector<std::size_t> starts_;
    int rows_in_layer_ = 0;
};

} // namespace whorl
