#pragma once

#include "app/frame_log.h"
#include "app/open_session.h"
#include "app/run/csv_log.h"
#include "app/run/vdb_frames.h"
#include "app/run/vtk_frames.h"
#include "io/files/file_plan.h"

#include <exception>
#include <optional>

namespace whorl::app {

/// The files that `whorl run` writes. If one fails, it is dropped and the others are still written,
/// so that a closed pipe or one full disk does not lose them all.
class RunOutputs {
public:
    /// `files` holds the run's inputs. Throws `InputError`, before creating anything, if an output
    /// is an input or another output. Throws `RunError` if an output is not writable.
    RunOutputs(const SourceOptions& source, RunOptions options, OpenedSource& opened,
               io::FilePlan files);

    /// Writes a VTK or OpenVDB frame if one is due. Call it before each step from `--from` on.
    void count_frame();
    /// Writes a CSV row. Call it after each step.
    void add_row();
    /// Commits the CSV and the series with what they hold so far.
    void commit_logs();
    /// Writes the remaining files, and then rethrows the first failure, if there was one.
    void finish();

    /// Whether no file is left to write.
    [[nodiscard]] bool is_empty() const;
    [[nodiscard]] bool has_failed() const { return first_error_ != nullptr; }

private:
    /// Calls `write` on the output, if it is present, and drops the output if that throws.
    template <class Output, class Write>
    void attempt(std::optional<Output>& output, const Write& write);

    RunOptions options_;
    OpenedSource& opened_;
    std::optional<CsvLog> csv_;
    std::optional<FrameLog<VdbFrames>> vdb_;
    std::optional<FrameLog<VtkFrames>> vtk_;
    std::exception_ptr first_error_;
    bool is_finishing_ = false;
};

} // namespace whorl::app
