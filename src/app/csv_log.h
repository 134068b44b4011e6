#pragma once

#include "io/files/output_file.h"
#include "session/timeline.h"

#include <cstdio>
#include <memory>

namespace whorl::app {

/// The readouts, a row for each step. A replay can add and remove bodies and probes. Its rows
/// therefore wait in a temporary file until all columns are known, and lack the cells of what was
/// not there.
class CsvLog {
public:
    CsvLog(const std::filesystem::path& path, Timeline& timeline);

    void add(Timeline& timeline);
    void commit();

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    void note_columns(const Readouts& readouts);
    void check_spool() const;

    io::OutputFile file_;
    std::unique_ptr<std::FILE, Close> spool_;
    std::vector<std::string> columns_;
    std::vector<std::size_t> places_; ///< The column of each cell of the present rows.
    std::size_t played_;
};

} // namespace whorl::app
