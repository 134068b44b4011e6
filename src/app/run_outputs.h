#pragma once

#include "app/csv_log.h"
#include "app/frame_log.h"
#include "app/open_session.h"
#include "app/vdb_frames.h"
#include "app/vtk_frames.h"
#include "io/file_plan.h"

#include <exception>
#include <optional>

namespace whorl::app {

/// The files that `whorl run` writes. If one cannot be written it is given up, and the others are
/// still written, so that a closed pipe or one full disk does not cost them too.
class RunOutputs {
public:
    /// `files` holds the run's inputs. Throws `InputError`, before it makes any file or folder, if
    /// an output is an input or another output. Throws `RunError` if one cannot be written.
    RunOutputs(const SourceOptions& source, RunOptions options, Opened& opened, io::FilePlan files);

    /// Before each step that counts toward the series' frames.
    void count_frame();
    /// After each step.
    void add_row();
    /// Puts the CSV and the series in place as far as they have come.
    void commit_logs();
    /// Writes all that is left, and then throws the first fault, if there was one.
    void finish();

    /// Whether no file is left to write.
    [[nodiscard]] bool is_empty() const;
    [[nodiscard]] bool has_failed() const { return fault_ != nullptr; }

private:
    /// Calls `write` with the output, if there is one, and gives the output up if that fails.
    template <class Output, class Write>
    void attempt(std::optional<Output>& output, const Write& write);

    RunOptions options_;
    Opened& opened_;
    std::optional<CsvLog> csv_;
    std::optional<FrameLog<VdbFrames>> vdb_;
    std::optional<FrameLog<VtkFrames>> vtk_;
    std::exception_ptr fault_;
    bool is_finishing_ = false;
};

} // namespace whorl::app
