#pragma once

#include "app/open_session.h"
#include "io/files/file_plan.h"
#include "io/files/input_file.h"

/// The setup and the warnings that `run` and `render` share.
namespace whorl::app {

/// Whether SOURCE is a document to replay: with `--replay`, or with no `--steps` or `--until`.
[[nodiscard]] bool replays(const SourceOptions& source, const SpanOptions& span);

/// Opens SOURCE with no keyframes, so that memory does not grow during the run. Throws `InputError`
/// for a scene whose obstacles fill the box or block an inflow.
[[nodiscard]] OpenedSource open_headless(const SourceOptions& source, const SpanOptions& span);

/// Starts a `FilePlan` with these inputs, and with standard output and standard error as outputs.
[[nodiscard]] io::FilePlan start_file_plan(const io::InputList& inputs);

/// These print the warnings about a scene's settings, and those about how its run went.
void warn_before_run(const Scene& scene);
void warn_after_run(const Scene& scene, const Readouts& readouts);

/// Returns the session's readouts, with the warnings about the command added.
[[nodiscard]] Readouts final_readouts(Session& session);

} // namespace whorl::app
