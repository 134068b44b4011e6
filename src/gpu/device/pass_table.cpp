// The table of the shader passes, and how their programs are put together from the files.
#include "base/embedded_file.h"
#include "gpu/device/pass_factory.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

namespace whorl {

std::span<const EmbeddedFile> embedded_passes();

namespace gpu {
namespace {

// The files in shaders/passes/common that turn a pass's function of a cell into its output.
constexpr std::string_view field_output = "field_output";
constexpr std::string_view reduction = "reduction_output";
constexpr std::string_view view_output = "view_output";

/// A row of the table of passes.
struct PassSpec {
    std::string_view name; ///< A file under shaders/passes, and after a colon a switch to turn on.
    std::string_view output = field_output; ///< Empty if the shader writes its own texels.
    bool needed = true;
    bool rgb = false;      ///< Its `Variant::rgb` is needed too.
    bool weighted = false; ///< Its `Variant::weighted` is needed too.
};

std::vector<PassSpec> explicit_passes(const Discretization& setup) {
    const bool solids = setup.has_solids;
    const bool open = setup.has_open_side();
    const bool remaps = setup.scalar_scheme == Advection::conservative;
    const bool refines = remaps && setup.fine != setup.flow;
    const bool outflow = remaps && open;
    const bool scalar_maccormack = setup.scalar_scheme == Advection::maccormack;
    const bool maccormack = scalar_maccormack || setup.velocity_scheme == Advection::maccormack;
    return {
        {.name = "combine", .rgb = true},
        {.name = "reduce_sums", .output = reduction, .rgb = true},
        {.name = "reduce_range", .output = reduction, .needed = setup.buoyant},
        {.name = "reduce_flow", .output = reduction},
        {.name = "reduce_partials", .output = reduction},
        {.name = "sum_runs", .output = ""},
        {.name = "view_channel", .output = view_output, .rgb = true},
        {.name = "view_derived", .output = view_output},
        {.name = "splat", .rgb = true},
        {.name = "reduce_splat_weights", .output = reduction},
        {.name = "burnt_fuel", .needed = setup.has(fuel_scalar)},
        {.name = "add_yield", .needed = setup.has(fuel_scalar), .rgb = true},
        {.name = "vorticity"},
        {.name = "confine_vorticity"},
        {.name = "friction"},
        {.name = "damp_backflow", .needed = open},
        {.name = "density_anomaly", .needed = setup.buoyant},
        {.name = "body_forces"},
        {.name = "semi_lagrangian", .rgb = setup.scalar_scheme == Advection::semi_lagrangian},
        {.name = "maccormack_predictor", .needed = maccormack, .rgb = scalar_maccormack},
        {.name = "maccormack_corrector", .needed = maccormack, .rgb = scalar_maccormack},
        {.name = "reduce_outflow", .output = reduction, .needed = open && !remaps, .rgb = true},
        {.name = "reduce_inflow", .output = reduction, .needed = open},
        {.name = "face_flux", .needed = remaps},
        {.name = "refine_flux_by_spline", .needed = refines && !solids && !open},
        {.name = "refine_flux_by_cell", .needed = refines && (solids || open)},
        {.name = "reduce_flux_maxima", .output = reduction, .needed = remaps},
        {.name = "remap", .needed = remaps, .rgb = true},
        {.name = "remap:LAGRANGIAN", .needed = remaps, .rgb = true},
        {.name = "reduce_remap_outflow", .output = reduction, .needed = outflow, .rgb = true},
        {.name = "reduce_remap_outflow:LAGRANGIAN",
         .output = reduction,
         .needed = outflow,
         .rgb = true},
        {.name = "diffusion_stage", .rgb = true},
    };
}

std::vector<PassSpec> linear_solver_passes(const Discretization& setup, bool compute) {
    const bool solids = setup.has_solids;
    const bool helmholtz = setup.diffuses_by_multigrid();
    const bool multigrid = setup.pressure_solver == PressureSolver::multigrid || helmholtz;
    const bool uses_cg = (multigrid && solids) || helmholtz;
    const bool rgb_sweeps = setup.diffuses_fine_scalar_by(DiffusionSolver::gauss_seidel);
    const bool rgb_helmholtz = setup.diffuses_fine_scalar_by(DiffusionSolver::multigrid);
    return {
        {.name = "reduce_helmholtz_range", .output = reduction, .needed = helmholtz},
        {.name = "reduce_helmholtz_guess", .output = reduction, .needed = helmholtz},
        {.name = "helmholtz_rhs", .needed = helmholtz},
        {.name = "reduce_helmholtz_convergence", .output = reduction, .needed = helmholtz},
        {.name = "reduce_helmholtz_excess", .output = reduction, .needed = helmholtz},
        {.name = "helmholtz_update", .needed = helmholtz, .rgb = rgb_helmholtz},
        {.name = "pressure_rhs"},
        {.name = "sweep", .rgb = rgb_sweeps, .weighted = solids || multigrid},
        {.name = "fused_sweeps", .output = "", .needed = compute, .weighted = solids || multigrid},
        {.name = "residual", .weighted = solids || helmholtz},
        {.name = "reduce_norms", .output = reduction, .weighted = solids},
        {.name = "reduce_dot_products", .output = reduction, .needed = uses_cg},
        {.name = "restrict", .needed = multigrid},
        {.name = "restrict:FROM_ZERO", .needed = multigrid},
        {.name = "prolong", .needed = multigrid},
        {.name = "subtract_gradient"},
        {.name = "remove_region_means", .needed = solids || setup.additions.divergence_source},
    };
}

std::string_view file_named(std::string_view name) {
    return std::ranges::find(embedded_passes(), name, &EmbeddedFile::name)->bytes;
}

/// Appends a shader file and expands its `#include` lines. Each file is included only once.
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

/// The text of one program. Only the switches that it mentions are defined, so that other setups
/// can share it. OPEN means an inflow or outflow, and FINE a result on a refined grid.
std::string source_of(const PassSpec& spec, Variant variant, const Discretization& setup,
                      Scene::Gpu settings) {
    std::string body;
    std::set<std::string> included;
    const std::string_view own_file = spec.name.substr(0, spec.name.find(':'));
    const std::string_view main_file = own_file == "fused_sweeps" ? "" : "main";
    for (const std::string_view file : {{"prelude"}, own_file, spec.output, main_file})
        if (!file.empty()) append_file(body, fmt::format("{}.glsl", file), included);
    const bool compute = settings.passes == Passes::compute;
    const std::map<std::string_view, bool> switches{
        {"COMPUTE", compute},
        {"FLOAT16", settings.precision == Precision::float16},
        {"STAGGERED", setup.staggered},
        {"SOLIDS", setup.has_solids},
        {"OPEN", setup.has_open_side()},
        {"RGB", variant == Variant::rgb},
        {"FINE", variant == Variant::rgb && setup.fine != setup.flow},
        {"WEIGHTED", variant == Variant::weighted},
        {"LAGRANGIAN", spec.name.ends_with(":LAGRANGIAN")},
        {"FROM_ZERO", spec.name.ends_with(":FROM_ZERO")}};
    std::string source = compute ? "#version 430 core\n" : "#version 330 core\n";
    for (const auto& [name, on] : switches)
        if (body.find(name) != std::string::npos)
            source += fmt::format("#define {} {:d}\n", name, on);
    return source + body;
}

} // namespace

PassPrograms compile_passes(Device& device, const Discretization& setup, Scene::Gpu settings) {
    const bool compute = settings.passes == Passes::compute;
    const std::string vertex(compute ? "" : file_named("fullscreen.vert"));
    PassPrograms programs;
    const auto compile = [&](const PassSpec& spec, Variant variant) {
        programs[{spec.name, variant}] =
            &device.program(spec.name, source_of(spec, variant, setup, settings), vertex);
    };
    for (const auto& table : {explicit_passes(setup), linear_solver_passes(setup, compute)}) {
        for (const PassSpec& spec : table) {
            if (!spec.needed) continue;
            compile(spec, Variant::single_channel);
            if (spec.rgb) compile(spec, Variant::rgb);
            if (spec.weighted) compile(spec, Variant::weighted);
        }
    }
    return programs;
}

} // namespace gpu
} // namespace whorl
