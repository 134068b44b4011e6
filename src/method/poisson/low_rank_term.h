#pragma once

#include "grid/red_black_field.h"

namespace whorl {

/// A symmetric, positive semi-definite matrix C that is added to the Poisson operator, and that
/// involves only a few cells. An equation that has one keeps b − C x as its right-hand side, so its
/// residual is computed like any other's.
class LowRankTerm {
public:
    /// Adds C x to `to`, and returns x · C x.
    virtual double add_product(const RedBlackField& x, RedBlackField& to) = 0;
    /// Adds `factor` times the last such product.
    virtual void add_last_product(float factor, RedBlackField& to) const = 0;

protected:
    ~LowRankTerm() = default;
};

} // namespace whorl
