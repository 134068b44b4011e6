#pragma once

#include "whorl/readouts.h"
#include "whorl/scene.h"

#include <string>
#include <vector>

/// The warnings that are printed to standard error and listed in the readout `warnings`.
namespace whorl {

/// The fraction of implicit diffusion that `sweeps` Gauss-Seidel sweeps leave undone on a smooth
/// field. The diffusion number is diffusivity × dt / h². The result is 0 for `automatic` sweeps.
[[nodiscard]] double diffusion_shortfall(double diffusion_number, int sweeps);

/// A valid setting that will not have the effect that it suggests.
struct SettingWarning {
    std::string key; ///< The key that the warning is about.
    std::string text;
    std::string cure; ///< The key to change.
};

/// Warnings about stability and accuracy, and about edge settings that have no effect.
[[nodiscard]] std::vector<SettingWarning> method_warnings(const Scene& given);

/// The `method_warnings`, and those for inflows, heated walls and buoyancy that cannot take effect.
[[nodiscard]] std::vector<SettingWarning> setting_warnings(const Scene& given);

/// The `setting_warnings` as sentences that name the key to change. They are known before a run.
[[nodiscard]] std::vector<std::string> setting_warning_texts(const Scene& scene);

/// A key that is set on an object which does not use it, such as a circle's "size".
struct UnusedKey {
    std::string key;    ///< Such as "obstacle.0.size".
    std::string reason; ///< Such as `on the shape "circle"`.

    [[nodiscard]] std::string warning() const;
};

[[nodiscard]] std::vector<UnusedKey> unused_keys(const Scene& scene);

/// Keeps the first few such warnings and adds their count, as a generated scene can have thousands.
[[nodiscard]] std::vector<std::string> with_few_unused_keys(std::vector<std::string> warnings);

/// Warnings about what has happened during a run.
[[nodiscard]] std::vector<std::string> run_warnings(const Scene& scene, const Readouts& readouts);

/// Fills in `preset` and `warnings`, once the other readouts are there.
void add_preset_and_warnings(Readouts& readouts, const Scene& scene);

} // namespace whorl
