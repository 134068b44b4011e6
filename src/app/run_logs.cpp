#include "app/run_logs.h"

#include "app/headless.h"
#include "core/spelling.h"
#include "io/readout_text.h"
#include "ui/instruments/instruments.h"

#include <fmt/format.h>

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

std::string vtk_stem(const std::string& place) {
    const std::string name = lower_case(place);
    const bool is_file = name.ends_with(".pvd") || name.ends_with(".vti");
    std::string stem = is_file ? place.substr(0, place.size() - 4) : place + "/flow";
    make_folder_for(stem);
    return stem;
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

VtkLog::VtkLog(const std::string& place)
    : stem_(vtk_stem(place)), flow_(stem_), ink_(stem_ + "-ink") {}

void VtkLog::add(Session& session) {
    using enum Quantity;
    if (std::exchange(step_, session.steps()) == session.steps()) return;
    const Grid grid = velocity_grid(session.scene());
    const glm::ivec2 cells(grid.columns, grid.rows);
    snapshot_.capture(session,
                      {{centred_u, centred_v, pressure, temperature, divergence, curl}, cells});
    bodies_.update(ui::flow_of(snapshot_, 0, 0), {{{0, 0}, grid.size()}, cells});
    std::vector<float> solid;
    solid.reserve(grid.cells());
    for (int y = 0; y < grid.rows; ++y)
        for (int x = 0; x < grid.columns; ++x)
            solid.push_back(bodies_.distance({x, y}) < 0 ? 1 : 0);

    const auto field = [&](Quantity quantity) { return snapshot_.view(quantity); };
    const std::vector<io::VtkArray> fields{
        {"velocity", {field(centred_u), field(centred_v), {}}},
        {"pressure", {field(pressure)}},
        {"temperature", {field(temperature)}},
        {"divergence", {field(divergence)}},
        {"curl", {field(curl)}},
        {"solid", {{solid.data(), grid.columns, grid.rows, grid.columns}}}};
    flow_.add(session.steps(), session.time(), grid, fields);
    const io::VtkArray ink{"ink", {session.view(red), session.view(green), session.view(blue)}};
    ink_.add(session.steps(), session.time(), ink_grid(session.scene()), {&ink, 1});
}

void VtkLog::commit() {
    flow_.commit();
    ink_.commit();
}

} // namespace whorl::app
