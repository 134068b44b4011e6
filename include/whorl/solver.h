#pragma once

#include "whorl/command.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"
#include "whorl/scene.h"

#include <cstddef>
#include <functional>
#include <memory>

namespace whorl {

/// An engine that holds the fields and steps them. Programs hand one to a `Session`, which checks
/// all input and is its only caller: the members below are not for programs to call or override.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// Makes room for `scene` and carries the flow over. If it throws, nothing has changed.
    virtual void configure(const Scene& scene) = 0;
    virtual void stir(const Stir& stir) = 0;
    /// Steps on from `time`, without allocating. False if the flow has blown up.
    [[nodiscard]] virtual bool step(const Scene& scene, double time) = 0;
    virtual void clear_ink() = 0;
    virtual void reset() = 0;
    virtual void load(Quantity quantity, FieldView values) = 0;
    [[nodiscard]] virtual FieldView view(Quantity quantity) = 0;
    /// The readouts that come from the fields. The session adds the step and the times.
    [[nodiscard]] virtual Readouts measure() = 0;
};

struct CpuOptions {
    /// At most this many; 0 is one for each core. Small grids use one. Results do not depend on it.
    int threads = 0;
    /// If set, says how many bytes may still be allocated. A larger grid is refused.
    std::function<std::size_t()> free_memory;
};

[[nodiscard]] std::unique_ptr<Solver> make_cpu_solver(CpuOptions options = {});

} // namespace whorl
