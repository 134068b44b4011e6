#include "app/cli/options.h"

#include "analysis/validation.h"
#include "app/cli/listings.h"
#include "base/from_chars.h"
#include "base/picture.h"
#include "base/strings.h"
#include "os/system.h"
#include "scene/keys/options.h"
#include "whorl/error.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace whorl::app {
namespace {

/// Adds a numeric option with limits. It parses decimal only, since CLI11 would read 010 as octal.
template <class Number>
void add_number(CLI::App& command, const std::string& name, const std::string& placeholder,
                std::optional<Number>& value, Range limits, const std::string& help) {
    const auto read = [name, limits, &value](const std::string& text) {
        Number number{};
        const char* const end = text.data() + text.size();
        const auto [stop, error] = read_chars(text.data(), end, number);
        const auto real = static_cast<double>(number);
        if (error != std::errc() || stop != end || !(real >= limits.min && real <= limits.max))
            throw InputError(fmt::format("{} must be a {}number from {:g} to {:g}, not {}", name,
                                         std::is_integral_v<Number> ? "whole " : "", limits.min,
                                         limits.max, in_quotes(text)));
        value = number;
    };
    command.add_option_function<std::string>(name, read, help)->type_name(placeholder);
}

void add_text(CLI::App& command, const std::string& name, const std::string& placeholder,
              std::optional<std::string>& value, const std::string& help) {
    const auto read = [name, &value](const std::string& text) {
        if (text.empty()) throw InputError(name + " must not be empty");
        value = text;
    };
    command.add_option_function<std::string>(name, read, help)->type_name(placeholder);
}

/// Adds a repeatable option. CLI11's own list option would split a value in brackets.
void add_list(CLI::App& command, const std::string& name, std::vector<std::string>& settings,
              const std::string& help, const std::string& placeholder = "KEY=VALUE") {
    const auto read = [&settings](const std::string& text) { settings.push_back(text); };
    command.add_option_function<std::string>(name, read, help)
        ->type_name(placeholder)
        ->trigger_on_parse();
}

void add_solver_options(CLI::App& command, SourceOptions& options) {
    add_list(command, "--set", options.settings,
             "Set a scene key; may be repeated. `whorl params` lists the keys");
    add_number(command, "--threads", "N", options.threads, {1, os::max_threads},
               "Use at most this many threads. The result does not depend on it");
}

void add_source_options(CLI::App& command, SourceOptions& options) {
    add_text(command, "SOURCE", "", options.source,
             "A built-in scene's name (default: jets), a .toml scene or a .whorl document");
    add_solver_options(command, options);
    command.add_flag("--json", options.json, "At the end, print the readouts as one JSON object");
}

void add_validate_options(CLI::App& command, Options& options) {
    std::string help = "The cases to run, each by its name or its first word (default: all):";
    for (const analysis::Case& one : analysis::validation_cases())
        help += fmt::format("\n{}", one.name);
    command.footer("Examples:\n  whorl validate\n  whorl validate cavity --set grid.resolution=64");
    command.add_option("CASE", options.cases, help)->type_name("");
    add_solver_options(command, options.source);
    command.add_flag("--json", options.source.json, "Print the table as one JSON object");
}

void add_span_options(CLI::App& command, SpanOptions& options) {
    add_number(command, "--steps", "N", options.steps, {0, 1e15},
               "Advance by this many time steps");
    add_number(command, "--until", "SECONDS", options.until, {0, 1e9},
               "Stop at the first step at or past this time");
    command.add_flag("--replay", options.replay,
                     "Replay a document from time zero (the default with no --steps or --until)");
    add_number(command, "--from", "SECONDS", options.from, {0, 1e9},
               "Write no frames before this time");
    command.add_flag("--progress", options.progress,
                     "Print lines such as \"progress 0.250\", for another program to read");
}

/// Adds an option that takes one of two words, each of which stands for a value.
template <class Result>
void add_either(CLI::App& command, const std::string& name, std::optional<Result>& value,
                std::array<std::pair<const char*, Result>, 2> words, const std::string& help) {
    const auto read = [name, words, &value](const std::string& text) {
        for (const auto& [word, result] : words)
            if (lower_case(text) == word) value = result;
        if (!value)
            throw InputError(fmt::format("{} must be {} or {}, not {}", name, words[0].first,
                                         words[1].first, in_quotes(text)));
    };
    command.add_option_function<std::string>(name, read, help)
        ->type_name(fmt::format("{}|{}", words[0].first, words[1].first));
}

void add_run_options(CLI::App& run, RunOptions& options) {
    run.footer("Examples:\n  whorl run tunnel --until 10 --save tunnel.whorl\n"
               "  whorl run tunnel.whorl --steps 600 --vtk wake.pvd --every 6");
    add_text(run, "--csv", "FILE", options.csv,
             "Write the readouts (residual, energy, forces...) after every step");
    add_text(run, "--dump", "DIR", options.dump,
             "Write the fields as .npy files: at the end, or with --every in numbered folders");
    add_text(run, "--surface", "FILE", options.surface,
             "At the end, write the pressure and the wall shear round each body as CSV");
    add_text(run, "--spectrum", "FILE", options.spectrum,
             "At the end, write the kinetic energy spectrum as CSV");
    add_text(run, "--load", "DIR", options.load,
             "Take the initial fields from the .npy files in DIR");
    add_text(run, "--save", "FILE", options.save,
             "At the end, write a .whorl document or a .toml scene");
    add_text(run, "--vtk", "PATH", options.vtk,
             "Write a time series for ParaView: a .pvd file, or a folder");
    add_text(run, "--vdb", "FILE.vdb|DIR", options.vdb,
             "Write a 3D scene as numbered OpenVDB files, for Blender or Houdini");
    add_number(run, "--every", "N", options.every, {1, 1e15},
               "Steps between frames, also of --dump (default: 10 for --vtk, 1 for --vdb)");
    add_number(run, "--fps", "N", options.fps, {0.01, 1000},
               "Frames per simulated second, in place of --every");
    add_either<bool>(run, "--vdb-for", options.vdb_for_houdini,
                     {{{"blender", false}, {"houdini", true}}},
                     "Whose names, units and up axis the OpenVDB files have (default: blender)");
    add_either<bool>(run, "--vdb-up", options.vdb_y_up, {{{"z", false}, {"y", true}}},
                     "The up axis of the OpenVDB files (default: z, or y for Houdini)");
}

void add_study_options(CLI::App& study, Options& options) {
    study.footer("Examples:\n  whorl study wind-tunnel --refine --plot drag.svg\n"
                 "  whorl study wind-tunnel --sweep reynolds=20,40,100,150 --csv drag.csv");
    add_source_options(study, options.source);
    add_text(study, "--sweep", "KEY=VALUES", options.study.sweep,
             "Run with each value, as in 1,2,5 or FROM:TO:COUNT. The key may be reynolds");
    study.add_flag("--refine", options.study.refine,
                   "Run on ever finer grids, and extrapolate to a cell size of zero");
    add_number(study, "--grids", "N", options.study.grids, {3, 12},
               "The number of grids, of which the scene's is the coarsest (default: 3)");
    add_number(study, "--ratio", "R", options.study.ratio, {1.2, 4},
               "How many times finer each grid is than the one before (default: 1.5)");
    add_list(study, "--readout", options.study.readouts,
             "A column of `run --csv`, such as bodies.0.cd; may be repeated", "NAME");
    add_number(study, "--until", "SECONDS", options.span.until, {1e-9, 1e9},
               "How long each run is (default: 100 lengths of the first body)");
    add_number(study, "--from", "SECONDS", options.span.from, {0, 1e9},
               "Average from this time on (default: measure.from, or 60% of the run)");
    add_text(study, "--csv", "FILE", options.study.csv, "Write the table");
    add_text(study, "--plot", "FILE.svg", options.study.plot, "Plot the first readout");
}

/// Adds an option such as "640x480". `allow_one` also accepts "640" or "x480", with 0 for the rest.
void add_pair(CLI::App& command, const std::string& name, std::optional<glm::ivec2>& value, int max,
              bool allow_one, const std::string& example, const std::string& help) {
    const auto read = [=, &value](const std::string& text) {
        const std::size_t split = std::min(text.find_first_of("xX"), text.size());
        const std::array parts{text.substr(0, split),
                               text.substr(std::min(split + 1, text.size()))};
        glm::ivec2 pair(0, 0);
        for (const int axis : {0, 1}) {
            const std::string& part = parts[axis];
            if (part.empty() && allow_one && !parts[1 - axis].empty()) continue;
            const char* const end = part.data() + part.size();
            if (read_chars(part.data(), end, pair[axis]).ptr != end || pair[axis] < 1 ||
                pair[axis] > max)
                throw InputError(
                    fmt::format("{} must be two whole numbers from 1 to {}, as in {}, not {}", name,
                                max, example, in_quotes(text)));
        }
        value = pair;
    };
    command.add_option_function<std::string>(name, read, help)
        ->type_name(allow_one ? "WxH" : "COLUMNSxROWS");
}

void add_maps(CLI::App& render, std::set<render::SpriteMap>& maps) {
    const auto read = [&maps](const std::string& text) {
        using enum render::SpriteMap;
        for (const std::string& part : CLI::detail::split(lower_case(text), ',')) {
            const std::string_view word = trimmed(part);
            const auto found = std::ranges::find(render::sprite_map_names, word);
            if (word == "six-way")
                maps.insert({lightmap_a, lightmap_b});
            else if (found != render::sprite_map_names.end())
                maps.insert(
                    static_cast<render::SpriteMap>(found - render::sprite_map_names.begin()));
            else
                throw InputError("--maps takes normal, emission, motion and six-way, with commas "
                                 "between them, not " +
                                 in_quotes(word));
        }
    };
    render
        .add_option_function<std::string>(
            "--maps", read, "Write these beside the colours: normal, emission, motion, six-way")
        ->type_name("LIST");
}

void add_sprite_options(CLI::App& render, RenderOptions& options) {
    add_pair(render, "--flipbook", options.flipbook, 256, false, "8x8",
             "Put the frames side by side in one picture");
    add_maps(render, options.maps);
    render.add_flag("--crop", options.crop,
                    "Show only the part that ink or obstacles reach in any frame");
    add_number(render, "--fade", "FRACTION", options.fade, {0, 0.5},
               "Fade out over this part of each side (default: 0.08 with --crop, else 0)");
}

void add_flow_map_options(CLI::App& render, RenderOptions& options) {
    render.add_flag("--flow-map", options.flow_map,
                    "Write a flow map: the velocity's x and y as red and green");
    render.add_flag("--average", options.average,
                    "Average a flow map over the time from --from on (default: the second half)");
    render.add_flag("--mask", options.mask, "Put the obstacles in a flow map's blue");
    add_number(render, "--flow-scale", "SPEED", options.flow_scale, {1e-12, 1e12},
               "The velocity at a flow map's highest value (default: the flow's maximum)");
    add_either<bool>(render, "--flow-y", options.flow_y_down, {{{"up", false}, {"down", true}}},
                     "The direction of green in a flow, normal or motion map (default: up)");
}

void add_render_options(CLI::App& render, RenderOptions& options) {
    render.footer("Examples:\n  whorl render tunnel --until 12 --view vorticity -o tunnel.png\n"
                  "  whorl render doodle.whorl --set grid.resolution=1024 -o doodle.mp4\n"
                  "  whorl render plume --until 10 --flipbook 8x8 --transparent -o smoke.png\n"
                  "  whorl render turbulence --until 5 --flow-map --size 512x512 -o flow.png");
    add_text(render, "-o,--output", "FILE", options.output,
             "A .png or .exr, a sequence such as frame-%04d.png, or an .mp4, .webm, .mov or .gif");
    std::string names;
    for (const Option& view : views)
        names += fmt::format("{}{}", names.empty() ? "" : ", ", view.word);
    add_text(render, "--view", "NAME", options.view, "What to show: " + names);
    add_pair(render, "--size", options.size, max_picture_side, true, "1280x720",
             "Frame size in pixels; W or xH alone keeps the domain's aspect ratio");
    add_list(render, "--look", options.look,
             "Change the look: brightness, shading, bloom, tracers, streamlines, range.speed, ...");
    render.add_flag("--transparent", options.transparent, "Make the background transparent");
    add_number(render, "--fps", "N", options.fps, {0.01, 1000},
               "Frames per simulated second (default: 60; GIF 25; flipbook 30)");
    render.add_flag_function(
        "--loop,!--no-loop", [&options](std::int64_t count) { options.loop = count > 0; },
        "Fade the end into the start, as a flipbook does by default");
    render.add_flag("--still", options.still, "Write one picture, even if its name contains %d");
    render.add_flag("--fill", options.fill,
                    "Fill a --size of another shape by cutting the box, not with bars");
    add_either<int>(render, "--bits", options.bits, {{{"8", 8}, {"16", 16}}},
                    "Bits per channel of a .png (default: 8)");
    add_either<bool>(
        render, "--alpha", options.premultiplied, {{{"straight", false}, {"premultiplied", true}}},
        "How transparent colours are stored (default: straight; in .exr premultiplied)");
    add_sprite_options(render, options);
    add_flow_map_options(render, options);
}

/// Returns the arguments in reverse, as CLI11 takes them. A scene or a document whose name starts
/// with a dash gets "./" in front, so that it is not taken for an option.
std::vector<std::string> reversed_arguments(int count, const char* const* arguments) {
    std::vector<std::string> words;
    for (int i = count - 1; i > 0; --i) {
        const std::string word = lower_case(arguments[i]);
        const bool is_file = word.ends_with(".whorl") || word.ends_with(".toml");
        const bool has_value = word.starts_with("--") && word.find('=') != std::string::npos;
        words.push_back((is_file && word.starts_with('-') && !has_value ? "./" : "") +
                        std::string(arguments[i]));
    }
    return words;
}

[[noreturn]] void refuse_usage(CLI::App& app, const CLI::ParseError& error) {
    std::string command;
    for (const CLI::App* parsed : app.get_subcommands()) command = parsed->get_name() + ' ';
    for (const std::string& word : app.remaining(true))
        for (const char* name : {"run", "render", "study"})
            if (word.starts_with('-') && app.get_subcommand(name)->get_option_no_throw(word))
                throw InputError(
                    fmt::format("{} is an option of `whorl {}`, and goes after it", word, name));
    throw InputError(fmt::format("{}; see `whorl {}--help`", error.what(), command));
}

void check_usage(const Options& options) {
    if (options.span.steps && options.span.until)
        throw InputError("give only one of --steps N and --until SECONDS");
    if (options.command == Options::Command::run && !options.run.vtk && !options.run.vdb &&
        !options.run.dump && (options.run.every || options.run.fps || options.span.from))
        throw InputError("--fps, --every and --from pick the frames of --dump, --vtk or --vdb, and "
                         "none is given");
    if (options.command == Options::Command::study &&
        options.study.refine == options.study.sweep.has_value())
        throw InputError("a study needs exactly one of --sweep KEY=VALUES and --refine");
    if (!options.study.refine && (options.study.grids || options.study.ratio))
        throw InputError("--grids and --ratio need --refine");
    if (options.study.plot && !lower_case(*options.study.plot).ends_with(".svg"))
        throw InputError("--plot writes SVG, so its file must end in .svg");
    if (options.command == Options::Command::run && options.span.from && !options.run.vtk &&
        !options.run.vdb && !options.run.every && !options.run.fps)
        throw InputError(
            "--from picks the first frame of --dump, which needs --every or --fps too");
    if (options.run.every && options.run.fps)
        throw InputError("give only one of --every and --fps");
    if (!options.run.vdb && (options.run.vdb_for_houdini || options.run.vdb_y_up))
        throw InputError("--vdb-for and --vdb-up need --vdb");
}

/// Defines the commands and options, so that parsing with `app` fills in `options`.
void define_program(CLI::App& app, Options& options) {
    using enum Options::Command;
    app.name("whorl")->description("Whorl: stir ink in a fluid, and see the solver's errors.\n"
                                   "With no subcommand, it opens the window.");
    app.set_version_flag("--version", "whorl " WHORL_VERSION, "Print the version and exit");
    app.footer("Examples:\n  whorl paint --set grid.resolution=192\n"
               "  whorl run jets --until 5 --set pressure.sweeps=80 --json\n"
               "  whorl render jets --until 5 -o jets.mp4");
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false); // A word such as /a/b.toml is a path on Windows too.
    add_source_options(app, options.source);
    const auto add_command = [&](const char* name, Options::Command command, const char* help) {
        return app.add_subcommand(name, help)->callback([&options, command] {
            options.command = command;
        });
    };
    CLI::App& headless = *add_command("run", run, "Simulate with no display");
    CLI::App& pictures = *add_command("render", render, "Make a picture or video with no display");
    for (CLI::App* command : {&headless, &pictures}) {
        add_source_options(*command, options.source);
        add_span_options(*command, options.span);
    }
    add_run_options(headless, options.run);
    add_render_options(pictures, options.render);
    add_study_options(*add_command("study", study, "Sweep a key, or refine the grid"), options);
    add_validate_options(*add_command("validate", validate, "Compare with published results"),
                         options);
    add_command("scenes", print, "List the built-in scenes");
    add_command("params", print, "List the scene keys");
}

} // namespace

bool is_subcommand(const std::string& word) {
    Options options;
    CLI::App app;
    define_program(app, options);
    return !app.get_subcommands([&](CLI::App* command) { return command->check_name(word); })
                .empty();
}

Options parse_options(int count, const char* const* arguments) {
    using enum Options::Command;
    Options options;
    CLI::App app;
    define_program(app, options);
    // These hidden options serve the build and the shells, whose half-typed lines would not parse.
    const std::string_view first = count > 1 ? arguments[1] : "";
    if (first == "--man-page") return {.command = print, .text = man_page(app)};
    if (first == "--complete")
        return {.command = print,
                .text =
                    completions(app, std::vector<std::string>(arguments + 2, arguments + count))};
    try {
        app.parse(reversed_arguments(count, arguments));
    } catch (const CLI::CallForHelp&) {
        return {.command = print, .text = app.help()};
    } catch (const CLI::CallForVersion&) {
        return {.command = print, .text = app.version() + '\n'};
    } catch (const CLI::ParseError& error) {
        refuse_usage(app, error);
    }
    if (options.command != window && app.count("SOURCE") > 0)
        throw InputError("a scene goes after the command, as in `whorl run jets --steps 60`");
    check_usage(options);
    if (app.got_subcommand("scenes")) options.text = scene_listing();
    if (app.got_subcommand("params")) options.text = key_listing();
    return options;
}

} // namespace whorl::app
