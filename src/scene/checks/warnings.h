#pragma once

#include "scene/checks/method_warnings.h"
#include "whorl/readouts.h"

#include <string>
#include <vector>

/// The warnings that are printed to standard error and listed in the readout `warnings`.
namespace whorl {

/// The `method_warnings`, and those for inflows, heated walls and buoyancy that cannot take effect.
[[nodiscard]] std::vector<SettingWarning> setting_warnings(const Scene& scene);

/// The `setting_warnings` as sentences that name the key to change. They are known before a run.
[[nodiscard]] std::vector<std::string> setting_warning_texts(const Scene& scene);

/// Warnings about what has happened during a run.
[[nodiscard]] std::vector<std::string> run_warnings(const Scene& scene, const Readouts& readouts);

/// Fills in `preset` and `warnings`, once the other readouts are there.
void add_preset_and_warnings(Readouts& readouts, const Scene& scene);

} // namespace whorl
