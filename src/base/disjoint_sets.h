#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace whorl {

/// Union-find on the numbers from 0 up to a count. The root of a set is its least member.
class DisjointSets {
public:
    void reset(int count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0);
    }
    [[nodiscard]] int root(int member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    void join(int a, int b) {
        a = root(a), b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> parents_;
};

} // namespace whorl
