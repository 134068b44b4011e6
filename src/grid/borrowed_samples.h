#pragma once

#include "grid/field.h"

#include <algorithm>
#include <cassert>
#include <span>

namespace whorl {

/// Lets two buffers that are never in use together share their memory. Until the end of this scope,
/// the leading `fields` that have no samples hold those of `lenders`, whose values are lost.
class BorrowedSamples {
public:
    /// Borrows nothing.
    BorrowedSamples() = default;
    BorrowedSamples(std::span<Field> fields, std::span<Field> lenders)
        : borrowers_(fields.begin(), std::ranges::find_if(fields, &Field::has_samples)),
          lenders_(lenders) {
        assert(borrowers_.empty() ||
               (borrowers_.size() <= lenders_.size() && lenders_[0].has_samples() &&
                lenders_[0].grid() == borrowers_[0].grid()));
        swap();
    }
    BorrowedSamples(const BorrowedSamples&) = delete;
    BorrowedSamples& operator=(const BorrowedSamples&) = delete;
    ~BorrowedSamples() { swap(); }

private:
    void swap() {
        for (std::size_t k = 0; k < borrowers_.size(); ++k) borrowers_[k].swap_samples(lenders_[k]);
    }

    std::span<Field> borrowers_;
    std::span<Field> lenders_;
};

} // namespace whorl
