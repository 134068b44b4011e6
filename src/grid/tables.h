#pragma once

#include "grid/allocation_meter.h"
#include "grid/rows.h"

#include <cstddef>
#include <span>
#include <vector>

namespace whorl {

/// One value for each point of a lattice, for plain scalar code.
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

/// A few items for each row of a grid. Filling it anew allocates only if it outgrows its room.
template <class Item>
class ByRow {
public:
    /// For `rows`, each of which is then to be ended in turn.
    void clear(Rows rows) { items_.clear(), starts_.assign(1, 0), rows_ = rows.ys.end; }
    void add(const Item& item) { items_.push_back(item); }
    void end_row() { starts_.push_back(items_.size()); }

    [[nodiscard]] std::span<const Item> row(Row at) const {
        const int index = at.z * rows_ + at.y;
        return std::span(items_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }
    [[nodiscard]] std::span<Item> row(Row at) {
        const int index = at.z * rows_ + at.y;
        return std::span(items_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }
    [[nodiscard]] std::span<Item> all() { return items_; }

private:
    std::vector<Item> items_;
    std::vector<std::size_t> starts_;
    int rows_ = 0; ///< In a layer.
};

} // namespace whorl
