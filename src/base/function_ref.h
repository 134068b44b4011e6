#pragma once

#include <type_traits>

namespace whorl {

template <class Signature>
class FunctionRef;

/// A callable passed down to a function, with no allocation. It must not be kept past that call.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class Callable>
    requires(!std::is_same_v<Callable, FunctionRef>) FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* erased, Arguments... arguments) {
              return static_cast<Result>((*static_cast<const Callable*>(erased))(arguments...));
          }) {}

    Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace whorl
