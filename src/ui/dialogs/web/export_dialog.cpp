#include "ui/dialogs/export_dialog.h"

#include "os/web/host.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/workspace.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

/// The page holds a video in memory until it is downloaded.
constexpr int max_video_seconds = 300;

/// Offers the downloads, and records the canvas with the `Recorder` of bindings/web/recorder.js.
class RecordingDialog final : public ExportDialog {
public:
    explicit RecordingDialog(Workspace& workspace) : workspace_(workspace) {}

    Rect draw(const Rect& room) override {
        if (is_recording())
            return draw_card("Recording", room, 0, points(320), [&] { draw_recording(); });
        if (!workspace_.panels.export_shown) return {};
        return draw_card("Export", room, 0.12F, points(440), [&] { draw_form(); });
    }

    [[nodiscard]] bool shows() const override {
        return workspace_.panels.export_shown || is_recording();
    }

    void capture(const gl::Viewport& pixels) override {
        // The frame in which the recording starts is still laid out for the dialog.
        if (!is_recording() || workspace_.panels.export_shown) return;
        recorder_.call<void>("capture", pixels.corner.x, pixels.corner.y, pixels.size.x,
                             pixels.size.y);
        workspace_.requests.frames = true;
        if (seconds() >= max_video_seconds) stop();
    }

private:
    [[nodiscard]] bool is_recording() const { return recorder_["recording"].as<bool>(); }
    [[nodiscard]] int seconds() const {
        return static_cast<int>(recorder_["seconds"].as<double>());
    }
    void stop() { recorder_.call<void>("stop", workspace_.documents.work_name()); }

    void draw_recording() {
        workspace_.panels.export_shown = false;
        ImGui::AlignTextToFramePadding();
        write(fmt::format("Recording {}:{:02}", seconds() / 60, seconds() % 60), colors::warning);
        same_line_from_right(points(150));
        const float width = item_width(2);
        if (button("Stop", width, true)) stop();
        tooltip("End the video, and download it.");
        ImGui::SameLine();
        if (button("Discard", width)) recorder_.call<void>("discard");
    }

    void draw_form() {
        if (closable_heading("Export")) workspace_.panels.export_shown = false;
        draw_video();
        ImGui::Spacing();
        RowLayout row(2);
        action_button("Save picture", workspace_.actions, row.next(), false, "Picture");
        action_button("Save CSV", workspace_.actions, row.next(), false, "CSV");
        action_button("Save", workspace_.actions, row.next(), false, "Document");
        action_button("Save scene", workspace_.actions, row.next(), false, "Scene");
        ImGui::Spacing();
        write_wrapped("GIFs, PNG sequences, OpenEXR, ProRes, flow maps, flipbooks and their maps, "
                      "VTK, OpenVDB, arrays and replays "
                      "at a higher resolution need Whorl on a desktop. Download the document, and "
                      "open it there.",
                      colors::muted, Font::small);
    }

    void draw_video() {
        const auto format = recorder_["format"].as<std::string>();
        if (format.empty())
            return write_wrapped("This browser cannot record a video.", colors::warning);
        write_wrapped(fmt::format("A video shows the flow as you stir it, without the panel. It is "
                                  "{}, and at most {} minutes long.",
                                  format, max_video_seconds / 60),
                      colors::muted);
        if (!button("Record a video", item_width(1), true)) return;
        workspace_.panels.drawer = Drawer::closed; // The first frame sets the video's size.
        recorder_.call<void>("start");
    }

    Workspace& workspace_;
    emscripten::val recorder_ = os::host()["recorder"];
};

} // namespace

std::unique_ptr<ExportDialog> ExportDialog::make(Workspace& workspace) {
    return std::make_unique<RecordingDialog>(workspace);
}

} // namespace whorl::ui
