#pragma once

#include "scene/advice.h"
#include "whorl/readouts.h"

#include <string>
#include <vector>

/// The warnings that standard error and the readout `warnings` both give.
namespace whorl {

/// That of `advice_for`, and that on the edges and forces which the method or the fluid defeats.
[[nodiscard]] std::vector<Advice> all_advice(const Scene& scene);

/// The same as warnings. They are known before a run.
[[nodiscard]] std::vector<std::string> setting_warnings(const Scene& scene);

/// About what has happened in a run.
[[nodiscard]] std::vector<std::string> run_warnings(const Scene& scene, const Readouts& readouts);

/// Fills in `preset` and `warnings`, once the other readouts are there.
void add_preset_and_warnings(Readouts& readouts, const Scene& scene);

} // namespace whorl
