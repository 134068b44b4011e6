#pragma once

#include "grid/aligned_floats.h"
#include "grid/tables.h"

#include <new>

namespace whorl {

/// Aligns the elements of a `std::vector` for SIMD.
template <class Value>
struct SimdAllocator {
    using value_type = Value;
    static constexpr std::align_val_t alignment{max_lanes * sizeof(float)};

    [[nodiscard]] Value* allocate(std::size_t count) {
        return static_cast<Value*>(::operator new(count * sizeof(Value), alignment));
    }
    void deallocate(Value* values, std::size_t /*count*/) { ::operator delete(values, alignment); }
    bool operator==(const SimdAllocator&) const = default;
};

/// A 3D array in which most rows are the same, as those far from any body are. They share the
/// storage of that usual row, and a row gets its own when it is first edited.
template <class Value>
class SparseTable {
public:
    /// The room for all rows is reserved, but the system backs only the pages that are written. A
    /// copy has no such room, and grows as it needs.
    SparseTable(std::span<const Value> usual, int rows, int layers)
        : columns_(usual.size()), starts_({1, rows, layers}) {
        values_.reserve((starts_.all().size() + 1) * columns_);
        values_.assign(usual.begin(), usual.end());
        AllocationMeter::record(values_.capacity() * sizeof(Value));
    }
    SparseTable(glm::ivec3 counts, Value usual)
        : SparseTable(std::vector(counts.x, usual), counts.y, counts.z) {}

    [[nodiscard]] const Value* row(Row at) const { return values_.data() + starts_(0, at); }
    [[nodiscard]] Value operator[](glm::ivec3 at) const { return row(row_of(at))[at.x]; }
    [[nodiscard]] bool is_shared(Row at) const { return starts_(0, at) == 0; }
    /// The results of these two are valid until another row is edited.
    [[nodiscard]] Value* edit_row(Row at) {
        std::size_t& start = starts_(0, at);
        if (start == 0) {
            start = values_.size();
            values_.resize(start + columns_);
            std::copy_n(values_.data(), columns_, values_.data() + start);
        }
        return values_.data() + start;
    }
    [[nodiscard]] Value& edit(glm::ivec3 at) { return edit_row(row_of(at))[at.x]; }
    /// Makes all rows the usual one again.
    void reset() { values_.resize(columns_), starts_.fill(0); }

private:
    std::size_t columns_;
    Table<std::size_t>
        starts_; ///< Where each row is in `values_`, which begins with the usual one.
    std::vector<Value, SimdAllocator<Value>> values_;
};

} // namespace whorl
