#pragma once

#include <memory>
#include <utility>

namespace whorl {

/// An optional value on the heap, which is copied with its owner. Unlike `std::optional`, it takes
/// no room while it is empty.
template <class Value>
class Boxed {
public:
    Boxed() = default;
    Boxed(const Boxed& other) : value_(other ? std::make_unique<Value>(*other) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(Boxed other) noexcept {
        value_ = std::move(other.value_);
        return *this;
    }
    ~Boxed() = default;

    template <class... Arguments>
    void emplace(Arguments&&... arguments) {
        value_ = std::make_unique<Value>(std::forward<Arguments>(arguments)...);
    }
    explicit operator bool() const { return value_ != nullptr; }
    Value& operator*() const { return *value_; }
    Value* operator->() const { return value_.get(); }

private:
    std::unique_ptr<Value> value_;
};

} // namespace whorl
