#include "io/files/csv.h"

#include "whorl/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstring>

namespace whorl::io {

std::string csv_quoted(std::string_view text) {
    std::string cell = "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c == '\n' || c == '\r' ? ' ' : c);
    return cell + '"';
}

CsvWriter::CsvWriter(const std::filesystem::path& path, const CsvRow& columns,
                     bool columns_may_change)
    : file_(path) {
    set_columns(columns);
    if (!columns_may_change) {
        add(columns);
        return;
    }
    spool_ = os::open_scratch_file();
    check_spool();
}

void CsvWriter::set_columns(const CsvRow& names) {
    positions_.clear();
    for (const std::string& name : names) {
        const auto [entry, is_new] = index_of_column_.try_emplace(name, columns_.size());
        if (is_new) columns_.push_back(name);
        positions_.push_back(entry->second);
    }
}

void CsvWriter::add(const CsvRow& row) {
    std::vector<std::string_view> cells(columns_.size());
    for (std::size_t i = 0; i < row.size(); ++i) cells[positions_.at(i)] = row[i];
    const std::string line = fmt::format("{}\n", fmt::join(cells, ","));
    if (!spool_) return file_.write(line);
    std::fwrite(line.data(), 1, line.size(), spool_.get());
    widths_.push_back(cells.size());
    check_spool();
}

void CsvWriter::close() {
    if (spool_) {
        file_.write(fmt::format("{}\n", fmt::join(columns_, ",")));
        std::fseek(spool_.get(), 0, SEEK_SET);
        for (const std::size_t width : widths_) {
            std::string line;
            for (int c = std::getc(spool_.get()); c != '\n' && c != EOF;
                 c = std::getc(spool_.get()))
                line += static_cast<char>(c);
            check_spool();
            file_.write(line.append(columns_.size() - width, ',') + '\n');
        }
        spool_.reset();
    }
    file_.close();
}

void CsvWriter::commit() {
    close();
    file_.commit();
}

void CsvWriter::check_spool() const {
    if (!spool_ || std::ferror(spool_.get()) != 0)
        throw RunError(fmt::format("--csv: cannot keep the rows in a temporary file: {}",
                                   std::strerror(errno)));
}

} // namespace whorl::io
