#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace whorl::cpu {

/// One value for each point of a lattice, for plain scalar code.
template <class Value>
class Table {
public:
    Table(int columns, int rows)
        : columns_(columns), values_(static_cast<std::size_t>(columns) * rows) {}

    [[nodiscard]] Value& operator()(int x, int y) {
        return values_[std::ptrdiff_t{y} * columns_ + x];
    }
    [[nodiscard]] const Value& operator()(int x, int y) const {
        return values_[std::ptrdiff_t{y} * columns_ + x];
    }
    [[nodiscard]] std::span<const Value> all() const { return values_; }
    void fill(Value value) { values_.assign(values_.size(), value); }

private:
    int columns_;
    std::vector<Value> values_;
};

/// A few items for each row of a grid. Filling it anew allocates only if it outgrows its room.
template <class Item>
class ByRow {
public:
    void clear() { items_.clear(), starts_.assign(1, 0); }
    void add(const Item& item) { items_.push_back(item); }
    void end_row() { starts_.push_back(items_.size()); }

    [[nodiscard]] std::span<const Item> row(int y) const {
        return std::span(items_).subspan(starts_[y], starts_[y + 1] - starts_[y]);
    }
    [[nodiscard]] std::span<Item> all() { return items_; }

private:
    std::vector<Item> items_;
    std::vector<std::size_t> starts_;
};

} // namespace whorl::cpu
