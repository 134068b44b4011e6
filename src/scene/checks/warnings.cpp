#include "scene/checks/warnings.h"

#include "scene/checks/method_warnings.h"
#include "scene/checks/unused_keys.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/engine.h"
#include "scene/methods.h"
#include "scene/preset.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace whorl {

std::vector<SettingWarning> setting_warnings(const Scene& scene) {
    std::vector<SettingWarning> found = method_warnings(scene);
    if (has_edge(scene, EdgeKind::inflow) && !solves_to_tolerance(scene.pressure.solver))
        found.push_back({"pressure.sweeps",
                         "A fixed number of sweeps leaves the Poisson equation partly solved, so "
                         "only some of the inflow reaches the outflow.",
                         "preset"});
    for (std::size_t k = 0; k < side_names.size(); ++k) {
        const Edge& edge = *all_edges(scene)[k];
        if (edge.temperature && !is_open(edge) && edge.kind != EdgeKind::periodic &&
            scene.heat.diffusion == 0)
            found.push_back(
                {fmt::format("edges.{}.temperature", side_names[k]),
                 fmt::format("The {} wall passes on its heat by diffusion, which is off.",
                             side_names[k]),
                 "heat.diffusion"});
    }
    if (gravity_of(scene) == Vec3(0) && (scene.heat.expansion != 0 || scene.ink.weight != 0))
        found.push_back(
            {"forces.gravity", "Nothing rises or sinks without gravity.", "forces.gravity"});
    return found;
}

std::vector<std::string> setting_warning_texts(const Scene& scene) {
    std::vector<std::string> warnings;
    for (const SettingWarning& warning : setting_warnings(scene))
        warnings.push_back(fmt::format(R"({} See "{}".)", warning.text, warning.cure));
    return warnings;
}

std::vector<std::string> run_warnings(const Scene& scene, const Readouts& readouts) {
    std::vector<std::string> warnings;
    if (std::string news = engine_warning(readouts); !news.empty())
        warnings.push_back(std::move(news));
    if (readouts.unconverged > 0)
        warnings.push_back(
            fmt::format(R"(the pressure solve stopped short of "pressure.tolerance" )"
                        R"(({:g}) in {} of {} steps. See "pressure.max_iterations".)",
                        scene.pressure.tolerance, std::min(readouts.unconverged, readouts.step),
                        readouts.step));
    const Notices& notices = readouts.notices;
    if (notices.filled) warnings.emplace_back("the obstacles fill the box, and leave no fluid.");
    if (notices.inflow_blocked)
        warnings.emplace_back(
            "an obstacle has walled an inflow off, so that part of it is closed.");
    if (notices.squeezed)
        warnings.emplace_back(
            "an obstacle is compressing enclosed fluid, which a real liquid would not allow.");
    if (notices.lagging)
        warnings.emplace_back(
            R"(the CFL limit needs more substeps than a step may take. See "time.step".)");
    return warnings;
}

void add_preset_and_warnings(Readouts& readouts, const Scene& scene) {
    readouts.preset = preset_of(scene);
    std::vector<std::string> warnings;
    for (const UnusedKey& unused : unused_keys(scene)) warnings.push_back(unused.warning());
    warnings = with_few_unused_keys(std::move(warnings));
    std::ranges::move(setting_warning_texts(scene), std::back_inserter(warnings));
    std::ranges::move(run_warnings(scene, readouts), std::back_inserter(warnings));
    readouts.warnings = std::move(warnings);
}

} // namespace whorl
