#include "gpu/jobs.h"

#include "base/embedded_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

namespace whorl {

std::span<const EmbeddedFile> embedded_passes();

namespace gpu {
namespace {

/// What turns a function of a cell into a function of a texel.
constexpr std::string_view as_field = "as_field";
constexpr std::string_view as_totals = "as_totals";
constexpr std::string_view as_picture = "as_picture";

struct PassSpec {
    Job job;
    std::string_view file;
    std::string_view frame = as_field;
    bool needed = true;
    bool for_ink = false;
    bool weighted = false;
    std::string_view switch_on{};
};

std::vector<PassSpec> passes_for(const Discretization& setup, bool compute) {
    using enum Job;
    const bool open = setup.has_open_side();
    const bool remaps = setup.scalar_scheme == Advection::conservative;
    const bool fine = remaps && setup.fine != setup.flow;
    const bool by_cells = setup.has_solids || open;
    const bool amends_ink = setup.scalar_scheme == Advection::maccormack;
    const bool amends = amends_ink || setup.velocity_scheme == Advection::maccormack;
    const bool stiff = setup.diffuses_by_multigrid();
    const bool cycles = setup.pressure_solver == PressureSolver::multigrid || stiff;
    const bool weighted = setup.has_solids || cycles;
    return {
        {combine, "combine", as_field, true, true},
        {splat, "splat", as_field, true, true},
        {splat_totals, "splat_totals", as_totals},
        {curl, "curl"},
        {confine, "confine"},
        {diffuse, "diffuse", as_field, true, true},
        {range_totals, "range_totals", as_totals, stiff},
        {pull_totals, "pull_totals", as_totals, stiff},
        {pose_diffusion, "pose_diffusion", as_field, stiff},
        {correction_totals, "correction_totals", as_totals, stiff},
        {excess_totals, "excess_totals", as_totals, stiff},
        {apply_diffusion, "apply_diffusion", as_field, stiff,
         setup.diffuses_fine_scalar_by(DiffusionSolver::multigrid)},
        {drag, "drag"},
        {backflow, "backflow", as_field, open},
        {weigh, "weigh", as_field, setup.buoyant},
        {accelerate, "accelerate"},
        {look_back, "look_back", as_field, true, setup.scalar_scheme == Advection::semi_lagrangian},
        {predict, "predict", as_field, amends, amends_ink},
        {amend, "amend", as_field, amends, amends_ink},
        {leaving_totals, "leaving_totals", as_totals, open && !remaps, true},
        {passage, "passage", as_field, remaps},
        {refine_smoothly, "refine_smoothly", as_field, fine && !by_cells},
        {refine_by_cells, "refine_by_cells", as_field, fine && by_cells},
        {steepest_totals, "steepest_totals", as_totals, remaps},
        {pull, "remap", as_field, remaps, true},
        {push, "remap", as_field, remaps, true, false, "PUSH"},
        {pull_spill_totals, "spill_totals", as_totals, remaps && open, true},
        {push_spill_totals, "spill_totals", as_totals, remaps && open, true, false, "PUSH"},
        {line, "line", as_field, setup.has_solids, true},
        {pose, "pose"},
        {sweep, "sweep", as_field, true,
         setup.diffuses_fine_scalar_by(DiffusionSolver::gauss_seidel), weighted},
        {fused_sweeps, "fused_sweeps", "", compute, false, weighted},
        {residual, "residual", as_field, true, false, setup.has_solids || stiff},
        {equation_totals, "equation_totals", as_totals, true, false, setup.has_solids},
        {product_totals, "product_totals", as_totals, (cycles && setup.has_solids) || stiff},
        {restrict_rhs, "restrict", as_field, cycles, false, false, "FROM_ZERO"},
        {restrict_residual, "restrict", as_field, cycles},
        {prolong, "prolong", as_field, cycles},
        {correct, "correct"},
        {level, "level", as_field, setup.has_solids || setup.additions.divergence_source},
        {runs, "runs", ""},
        {further_totals, "further_totals", as_totals},
        {flow_totals, "flow_totals", as_totals},
        {field_totals, "field_totals", as_totals, true, true},
        {extremes_totals, "extremes_totals", as_totals, setup.buoyant},
        {show_field, "show_field", as_picture, true, true},
        {show_flow, "show_flow", as_picture}};
}

std::string_view file_named(std::string_view name) {
    return std::ranges::find(embedded_passes(), name, &EmbeddedFile::name)->bytes;
}

/// With each line `#include "NAME"` replaced by that file, unless it has been included before.
void append_file(std::string& source, const std::string& name, std::set<std::string>& included) {
    constexpr std::string_view directive = "#include \"";
    if (!included.insert(name).second) return;
    std::string_view text = file_named(name);
    for (auto at = text.find(directive); at != std::string_view::npos; at = text.find(directive)) {
        const std::size_t begin = at + directive.size();
        const std::size_t end = text.find('"', begin);
        source += text.substr(0, at);
        append_file(source, std::string(text.substr(begin, end - begin)), included);
        text.remove_prefix(end + 1);
    }
    source += text;
}

/// Only the switches that it names are defined, so that other layouts can share the program.
std::string source_of(const PassSpec& spec, Form form, const Discretization& setup,
                      Scene::Gpu settings) {
    std::string body;
    std::set<std::string> included;
    const bool has_main = spec.job == Job::fused_sweeps;
    for (const std::string_view file :
         {{"prelude"}, spec.file, spec.frame, {has_main ? "" : "main"}})
        if (!file.empty()) append_file(body, fmt::format("{}.glsl", file), included);
    const bool compute = settings.passes == Passes::compute;
    const std::map<std::string_view, bool> switches{
        {"COMPUTE", compute},
        {"HALF", settings.precision == Precision::float16},
        {"STAGGERED", setup.staggered},
        {"SOLIDS", setup.has_solids},
        {"OPEN", setup.has_open_side()},
        {"INK", form == Form::ink},
        {"FINE", form == Form::ink && setup.fine != setup.flow},
        {"WEIGHTED", form == Form::weighted},
        {"PUSH", spec.switch_on == "PUSH"},
        {"FROM_ZERO", spec.switch_on == "FROM_ZERO"}};
    std::string source = compute ? "#version 430 core\n" : "#version 330 core\n";
    for (const auto& [name, on] : switches)
        if (body.find(name) != std::string::npos)
            source += fmt::format("#define {} {:d}\n", name, on);
    return source + body;
}

} // namespace

Kernels compile_kernels(Device& device, const Discretization& setup, Scene::Gpu settings) {
    const bool compute = settings.passes == Passes::compute;
    const std::string vertex(compute ? "" : file_named("cover.vert"));
    Kernels kernels;
    for (const PassSpec& spec : passes_for(setup, compute)) {
        for (const Form form : {Form::scalar, Form::ink, Form::weighted}) {
            if (!spec.needed || (form == Form::ink && !spec.for_ink) ||
                (form == Form::weighted && !spec.weighted))
                continue;
            kernels[{spec.job, form}] = {
                spec.file,
                &device.program(spec.file, source_of(spec, form, setup, settings), vertex)};
        }
    }
    return kernels;
}

} // namespace gpu
} // namespace whorl
