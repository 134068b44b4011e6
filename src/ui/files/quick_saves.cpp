#include "ui/files/quick_saves.h"

#include "io/images/png.h"
#include "io/readout_text.h"
#include "os/folders.h"
#include "os/system.h"
#include "ui/charts/measurement_tables.h"
#include "ui/charts/plot_svg.h"
#include "ui/charts/study_report.h"
#include "ui/files/delivery.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <list>

namespace whorl::ui {
namespace {

/// Returns unused paths in the pictures folder, which share a name and have these endings.
std::vector<std::filesystem::path> fresh_paths(const std::vector<std::string>& endings) {
    const std::string stem = fmt::format("whorl-{:%Y%m%d-%H%M%S}", os::local_time());
    for (int copy = 1;; ++copy) {
        const std::string name = copy == 1 ? stem : fmt::format("{}-{}", stem, copy);
        std::vector<std::filesystem::path> paths;
        paths.reserve(endings.size());
        for (const std::string& ending : endings)
            paths.push_back(os::pictures_folder() / (name + ending));
        if (std::none_of(paths.begin(), paths.end(), [](const std::filesystem::path& path) {
                std::error_code ignored;
                return std::filesystem::exists(path, ignored);
            }))
            return paths;
    }
}

/// Calls `write` with unused paths that have these endings, and notifies the user of the result.
template <class Write>
void save_fresh(const std::vector<std::string>& endings, Notifications& notifications,
                const Write& write) {
    const std::vector<std::filesystem::path> paths = fresh_paths(endings);
    try {
        write(paths);
        const std::string notice = deliver(paths);
        notifications.show(notice);
        notifications.log.push_back(lower_case(notice.substr(0, 1)) + notice.substr(1));
    } catch (const RunError& error) {
        notifications.report(error.what());
    }
}

} // namespace

void save_screenshot(const Picture& picture, Notifications& notifications) {
    save_fresh({".png"}, notifications,
               [&](const auto& paths) { io::write_png(paths.front(), picture); });
}

void save_study(Workspace& workspace) {
    const analysis::Study* const study = workspace.study.current();
    if (!study) return;
    const std::vector<analysis::RunResult> results = study->results();
    save_fresh({"-study.csv", "-study.svg"}, workspace.notifications, [&](const auto& paths) {
        io::write_table(paths[0], study_table(study->plan(), results));
        write_svg(paths[1], study_plot(study->plan(), results, workspace.study.plotted));
    });
}

void save_measurements(Workspace& workspace) {
    const std::vector<io::ResultTable> tables =
        measurement_tables(workspace.live, workspace.measurements);
    if (tables.empty())
        return workspace.notifications.show(
            "Nothing has been measured. Place a probe or an obstacle.");
    std::vector<std::string> endings;
    endings.reserve(tables.size());
    for (const io::ResultTable& table : tables) endings.push_back("-" + table.name + ".csv");
    save_fresh(endings, workspace.notifications, [&](const auto& paths) {
        // All are closed before any is committed, so that they appear together or not at all.
        std::list<io::CsvWriter> files;
        for (std::size_t i = 0; i < tables.size(); ++i) {
            io::CsvWriter& file = files.emplace_back(paths[i], tables[i].columns);
            for (const io::CsvRow& row : tables[i].rows) file.add(row);
            file.close();
        }
        for (io::CsvWriter& file : files) file.commit();
    });
}

} // namespace whorl::ui
