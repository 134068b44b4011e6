#include "app/commands.h"

#include "app/console.h"
#include "app/progress.h"
#include "core/advice.h"
#include "core/edges.h"
#include "io/array_folder.h"
#include "io/output_file.h"
#include "io/readout_text.h"
#include "os/system.h"

#include <fmt/format.h>

#include <cmath>

namespace whorl::app {
namespace {

/// A millionth of a step is forgiven, so that 0.3 s is 3 steps of 0.1 s in spite of rounding.
std::int64_t steps_until(double time, const Session& session) {
    const double steps = std::ceil((time - session.time()) / session.scene().time.step - 1e-6);
    return std::max<std::int64_t>(static_cast<std::int64_t>(steps), 0);
}

/// The window goes on with a notice, as the next edit may mend these. A file is just wrong.
void refuse_dead_ends(Session& session, const SourceOptions& source) {
    const Notices notices = session.readouts().notices;
    const std::string place = source.source.value_or("--set");
    if (notices.filled)
        throw InputError(place + R"(: the "obstacle" list fills the box, and leaves no fluid)");
    if (!notices.inflow_blocked) return;
    std::vector<std::string> keys;
    for (std::size_t k = 0; k < side_names.size(); ++k)
        if (sides_of(session.scene())[k]->kind == EdgeKind::inflow)
            keys.push_back(fmt::format("\"edges.{}.kind\"", side_names[k]));
    throw InputError(fmt::format(
        R"({}: {} is "inflow", but an "obstacle" leaves the fluid no way out; a gap must be at least a cell wide)",
        place, fmt::join(keys, " or ")));
}

/// Returns the steps made, which are fewer than `steps` only after an interrupt.
std::int64_t advance(Session& session, std::int64_t steps, io::OutputFile* csv) {
    Progress progress(steps);
    std::int64_t done = 0;
    while (done < steps && !os::interrupted()) {
        try {
            session.step();
        } catch (const RunError&) {
            if (csv) csv->commit(); // The steps before a blow-up are what explains it.
            throw;
        }
        if (csv) csv->write(io::csv_row(session.readouts(), session.hash()));
        progress.update(++done);
    }
    return done;
}

} // namespace

void run_headless(const SourceOptions& source, const RunOptions& options) {
    Timeline timeline(open_session(source, os::usable_cores()), {.bytes = 0});
    Session& session = timeline.session();
    refuse_dead_ends(session, source);
    if (options.load) io::load_arrays(timeline, *options.load);
    if (options.dump) io::prepare_dump(*options.dump);
    std::optional<io::OutputFile> csv;
    if (options.csv) csv.emplace(*options.csv).write(io::csv_header(session.readouts()));
    for (const Advice& advice : advice_for(session.scene()))
        complain(fmt::format("warning: {} See \"{}\".", advice.text, advice.cure));

    const std::int64_t steps =
        options.steps ? *options.steps : steps_until(*options.until, session);
    const std::int64_t done = advance(session, steps, csv ? &*csv : nullptr);

    if (csv) csv->commit();
    if (options.dump) io::dump_arrays(session, *options.dump);
    const Readouts readouts = session.readouts();
    print((source.json ? io::to_json : io::to_table)(readouts, session.hash()));
    if (readouts.unconverged > 0)
        complain(fmt::format("warning: the pressure solve stopped short of \"pressure.tolerance\" "
                             "({:g}) in {} of {} steps. See \"pressure.max_iterations\".",
                             session.scene().pressure.tolerance,
                             std::min(readouts.unconverged, readouts.step), readouts.step));
    if (readouts.notices.inflow_blocked)
        complain("warning: an obstacle has walled an inflow off, so that part of it is shut.");
    if (readouts.notices.squeezed)
        complain(
            "warning: an obstacle is squeezing sealed fluid, which gives way as no liquid would.");
    if (readouts.notices.lagging)
        complain(
            R"(warning: the flow is too fast for the substeps to keep up with the time. See "time.step".)");
    if (done < steps)
        throw RunError(
            fmt::format("interrupted after {} of {} steps; the output ends there", done, steps));
}

} // namespace whorl::app
