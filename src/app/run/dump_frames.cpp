#include "app/run/frames.h"
#include "io/fields/array_folder.h"
#include "io/files/output_file.h"
#include "io/result_table.h"

#include <fmt/format.h>

namespace whorl::app {
namespace {

constexpr const char* dump_index = "frames.csv";

io::CsvWriter open_dump_index(const std::filesystem::path& folder) {
    io::make_folder_for(folder / dump_index);
    return {folder / dump_index, {"folder", "step", "time"}};
}

} // namespace

DumpFrames::DumpFrames(const std::string& folder)
    : folder_(folder), index_(open_dump_index(folder_)) {}

void DumpFrames::plan(io::FilePlan& files, const std::string& folder) {
    files.writes("--dump", std::filesystem::path(folder) / dump_index);
    files.writes("--dump",
                 io::Numbering{(std::filesystem::path(folder) / "frame-").string(), 4, ""});
}

void DumpFrames::add(Session& session) {
    const std::string name = fmt::format("frame-{:04}", frames_++);
    io::make_folder_for(folder_ / name / "u.npy");
    io::dump_arrays(session, folder_ / name);
    index_.add({name, std::to_string(session.steps()), io::number_cell(session.time())});
}

} // namespace whorl::app
