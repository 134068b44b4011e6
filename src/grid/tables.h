#pragma once

#include "grid/allocation_meter.h"
#include "grid/rows.h"

#include <algorithm>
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
    [[nodiscard]] std::span<Value> all() { return values_; }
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
    void clear(Rows rows) {
        std::swap(now_, before_);
        now_.items.clear(), now_.starts.assign(1, 0), rows_in_layer_ = rows.ys.end;
    }
    void add(const Item& item) { now_.items.push_back(item); }
    /// Adds an item with its default values, to be filled in place.
    Item& add() { return now_.items.emplace_back(); }
    void end_row() { now_.starts.push_back(now_.items.size()); }

    // Between these two, the items of a row are added for the `changed` range of x alone. Outside
    // it the row keeps the items that it had before `clear`, which must be in the order of their x.
    void begin_row(Row at, Span changed) {
        const std::span<const Item> old = previous_row(at);
        if (!old.empty() && old.front().x < changed.begin)
            now_.items.insert(now_.items.end(), old.begin(), first_from(old, changed.begin));
    }
    void end_row(Row at, Span changed) {
        const std::span<const Item> old = previous_row(at);
        const int end = std::max(changed.begin, changed.end);
        if (!old.empty() && old.back().x >= end)
            now_.items.insert(now_.items.end(), first_from(old, end), old.end());
        end_row();
    }

    [[nodiscard]] std::span<const Item> row(Row at) const { return slice(now_, at); }
    [[nodiscard]] std::span<Item> row(Row at) { return slice(now_, at); }
    [[nodiscard]] std::span<const Item> all() const { return now_.items; }
    [[nodiscard]] std::span<Item> all() { return now_.items; }
    /// The row as it was before the last `clear`.
    [[nodiscard]] std::span<const Item> previous_row(Row at) const {
        return before_.starts.empty() ? std::span<const Item>() : slice(before_, at);
    }
    /// The item of a cell, or null if it has none.
    [[nodiscard]] const Item* find(glm::ivec3 cell) const {
        const std::span<const Item> items = row(row_of(cell));
        const auto found = first_from(items, cell.x);
        return found != items.end() && found->x == cell.x ? &*found : nullptr;
    }

private:
    struct Lists {
        std::vector<Item> items;
        std::vector<std::size_t> starts;
    };

    [[nodiscard]] static auto first_from(std::span<const Item> items, int x) {
        return std::ranges::lower_bound(items, x, {}, &Item::x);
    }
    [[nodiscard]] auto slice(auto& lists, Row at) const {
        const int index = at.z * rows_in_layer_ + at.y;
        return std::span(lists.items)
            .subspan(lists.starts[index], lists.starts[index + 1] - lists.starts[index]);
    }

    Lists now_;
    Lists before_;
    int rows_in_layer_ = 0;
};

} // namespace whorl
