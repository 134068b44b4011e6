#pragma once

#include "io/files/output_file.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace whorl::io {

/// The cells of one line, already formatted. Text must have gone through `csv_quoted`.
using CsvRow = std::vector<std::string>;

/// Formats text as one cell on one line.
[[nodiscard]] std::string csv_quoted(std::string_view text);

/// Writes a CSV file, which appears whole or not at all. Each failure throws `RunError`.
class CsvWriter {
public:
    /// If `columns_may_change`, the rows wait in a temporary file until all the columns are known.
    CsvWriter(const std::filesystem::path& path, const CsvRow& columns,
              bool columns_may_change = false);

    /// Names the cells of the rows that follow. New columns are appended, and each row has empty
    /// cells for the columns that it lacks.
    void set_columns(const CsvRow& names);
    void add(const CsvRow& row);
    /// `close` flushes the file to disk, and `commit` also moves it into place.
    void close();
    void commit();

private:
    void check_spool() const;

    OutputFile file_;
    os::File spool_; ///< The temporary file in which the rows wait, if the columns may change.
    CsvRow columns_;
    std::unordered_map<std::string, std::size_t> index_of_column_;
    std::vector<std::size_t> positions_; ///< The column of each cell of the rows that follow.
    std::vector<std::size_t> widths_;    ///< How many cells each row in the spool has.
};

} // namespace whorl::io
