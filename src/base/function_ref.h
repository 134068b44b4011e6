#pragma once

#include <type_traits>

namespace whorl {

template <class Signature>
class FunctionRef;

/// A non-owning reference to a callable, which never allocates. It must not outlive the callable.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef>)
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* erased, Arguments... arguments) {
              return static_cast<Result>((*static_cast<const Callable*>(erased))(arguments...));
          }) {}

    Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace whorl
