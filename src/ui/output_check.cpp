#include "ui/output_check.h"

#include "io/files/file_plan.h"

namespace whorl::ui {

void check_output(const Workbench& bench, const std::filesystem::path& path, OutputKind kind) {
    const std::filesystem::path& scene_file = bench.scenes[bench.chosen_scene].file;
    io::FilePlan files;
    files.reads(bench.document());
    files.reads(scene_file);
    files.reads_pictures_of(bench.live.scene());
    if (kind == OutputKind::document)
        files.writes("Save", path, bench.document());
    else if (kind == OutputKind::scene)
        files.writes("Save scene", path, scene_file);
    else
        files.writes("Export", path);
    files.check();
}

} // namespace whorl::ui
