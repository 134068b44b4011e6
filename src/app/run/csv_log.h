#pragma once

#include "io/files/csv.h"
#include "io/readout_text.h"
#include "session/timeline.h"

#include <utility>

namespace whorl::app {

/// Writes the readouts as CSV, with a row for each step. The edits of a replay can add and remove
/// bodies and probes, and so columns.
class CsvLog {
public:
    CsvLog(const std::filesystem::path& path, Timeline& timeline)
        : played_(timeline.history().cursor.played),
          writer_(path, io::csv_columns(timeline.session().readouts()),
                  played_ < timeline.history().size()) {}

    void add(Timeline& timeline) {
        const Readouts readouts = timeline.session().readouts();
        const std::size_t played = timeline.history().cursor.played;
        if (std::exchange(played_, played) != played)
            writer_.set_columns(io::csv_columns(readouts));
        writer_.add(io::csv_cells(readouts, timeline.session().hash()));
    }
    void commit() { writer_.commit(); }

private:
    std::size_t played_;
    io::CsvWriter writer_;
};

} // namespace whorl::app
