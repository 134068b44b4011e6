#include "app/csv_log.h"

#include "io/readout_text.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <sstream>
#include <unordered_map>

namespace whorl::app {
namespace {

/// Of a line that ends in a newline.
std::vector<std::string> cells_in(std::string line) {
    line.back() = ',';
    std::istringstream stream(line);
    std::vector<std::string> cells;
    for (std::string cell; std::getline(stream, cell, ',');) cells.push_back(cell);
    return cells;
}

} // namespace

CsvLog::CsvLog(const std::filesystem::path& path, Timeline& timeline)
    : file_(path), played_(timeline.played()) {
    const Readouts readouts = timeline.session().readouts();
    if (played_ == timeline.entries()) {
        file_.write(io::csv_header(readouts));
        return;
    }
    spool_.reset(std::tmpfile());
    check_spool();
    note_columns(readouts);
}

void CsvLog::add(Timeline& timeline) {
    const Readouts readouts = timeline.session().readouts();
    const std::string row = io::csv_row(readouts, timeline.session().hash());
    if (!spool_) return file_.write(row);
    if (std::exchange(played_, timeline.played()) != timeline.played()) note_columns(readouts);
    const std::vector<std::string> given = cells_in(row);
    std::vector<std::string_view> cells(columns_.size());
    for (std::size_t i = 0; i < given.size(); ++i) cells[places_.at(i)] = given[i];
    std::fputs(fmt::format("{}\n", fmt::join(cells, ",")).c_str(), spool_.get());
    check_spool();
}

void CsvLog::commit() {
    if (spool_) {
        file_.write(fmt::format("{}\n", fmt::join(columns_, ",")));
        std::fseek(spool_.get(), 0, SEEK_SET);
        check_spool();
        std::string row;
        for (int c = std::getc(spool_.get()); c != EOF; c = std::getc(spool_.get())) {
            if (c != '\n') {
                row += static_cast<char>(c);
                continue;
            }
            row.append(columns_.size() - 1 - std::count(row.begin(), row.end(), ','), ',');
            file_.write(std::exchange(row, {}) + '\n');
        }
        check_spool();
    }
    file_.commit();
}

void CsvLog::note_columns(const Readouts& readouts) {
    std::unordered_map<std::string, std::size_t> known;
    for (std::size_t i = 0; i < columns_.size(); ++i) known.emplace(columns_[i], i);
    places_.clear();
    for (const std::string& name : cells_in(io::csv_header(readouts))) {
        const auto [entry, is_new] = known.emplace(name, columns_.size());
        if (is_new) columns_.push_back(name);
        places_.push_back(entry->second);
    }
}

void CsvLog::check_spool() const {
    if (!spool_ || std::ferror(spool_.get()) != 0)
        throw RunError(fmt::format("--csv: cannot keep the rows in a temporary file: {}",
                                   std::strerror(errno)));
}

} // namespace whorl::app
