// The browser's program. It opens the page's link, and runs the window's loop once for each
// animation frame. `Module.host` is the page's side, in main.js.
#include "cpu/backend/cpu_solver.h"
#include "io/readout_text.h"
#include "io/scenes/scene_writer.h"
#include "os/system.h"
#include "page.h"
#include "ui/window_loop.h"

#include <emscripten/bind.h>
#include <emscripten/html5.h>

#include <cstdio>
#include <memory>
#include <optional>

namespace whorl::web {
namespace {

using emscripten::val;

/// A phone ends a tab that takes much memory, so there are fewer keyframes than on a desktop.
constexpr Keyframes::Budget keyframe_budget{.bytes = std::size_t{96} << 20};

std::unique_ptr<Solver> make_solver() {
    return std::make_unique<cpu::CpuSolver>(CpuOptions{1, os::free_memory}, true);
}

/// Runs the sandbox. All that holds GL objects goes when the context is lost, and is made again
/// when the browser restores it. The user's work stays.
class Program {
public:
    Program() { watch_context(); }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    void frame() {
        if (page_.resting) return;
        page_.update();
        if (is_lost_) {
            sandbox().workspace.poll();
            sandbox().files.update(emscripten_get_now() / 1000);
        } else {
            draw();
        }
        for (const std::string& line : std::exchange(sandbox().workspace.notifications.log, {}))
            std::fputs(("whorl: " + line + '\n').c_str(), stderr);
    }

    [[nodiscard]] ui::Sandbox& sandbox() { return page_.sandbox(); }

private:
    /// Destroying a window removes these callbacks, so it is kept until its context is restored.
    void watch_context() {
        const auto lost = [](int /*type*/, const void* /*unused*/, void* self) {
            static_cast<Program*>(self)->lose_context();
            return true; // This tells the browser that the page wants the context back.
        };
        const auto restored = [](int /*type*/, const void* /*unused*/, void* self) {
            static_cast<Program*>(self)->is_lost_ = false;
            static_cast<Program*>(self)->window_.reset();
            return true;
        };
        emscripten_set_webglcontextlost_callback("#canvas", this, false, lost);
        emscripten_set_webglcontextrestored_callback("#canvas", this, false, restored);
    }
    void lose_context() { loop_.reset(), is_lost_ = true; }

    void draw() {
        try {
            if (!window_) window_.emplace(), watch_context();
            if (!loop_) loop_.emplace(*window_, sandbox());
            loop_->turn(0);
        } catch (const RunError&) {
            // A shader does not compile in a context that has just been lost.
            if (!emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context())) throw;
            lose_context();
        }
    }

    std::optional<gl::Window> window_{std::in_place};
    Page page_{make_solver, keyframe_budget, ui::room_to_fill(*window_)};
    std::optional<ui::WindowLoop> loop_;
    bool is_lost_ = false;
};

/// It lives as long as the page, since `main` returns before the first frame.
Program* program = nullptr;

/// Runs `work`, and has the page explain what it throws. Returns whether it threw nothing.
template <class Work>
bool succeeds(const Work& work) {
    std::string reason;
    try {
        work();
        return true;
    } catch (const std::bad_alloc&) {
        reason = "out of memory";
    } catch (const std::exception& error) {
        reason = error.what();
    }
    val::module_property("host").call<void>("failed", reason);
    return false;
}

bool on_animation_frame(double /*time*/, void* /*unused*/) {
    static bool has_started = false;
    if (!succeeds([] { program->frame(); })) return false;
    if (!std::exchange(has_started, true)) val::module_property("host").call<void>("started");
    return true;
}

void start() {
    if (!succeeds([] { program = new Program; })) return;
    emscripten_request_animation_frame_loop(on_animation_frame, nullptr);
}

std::string readouts() {
    return io::to_json(program->sandbox().workspace.live.snapshot().readouts, std::nullopt);
}

std::string scene_text() {
    return io::to_toml(program->sandbox().workspace.live.scene());
}

EMSCRIPTEN_BINDINGS(program) {
    emscripten::function("readouts", readouts);
    emscripten::function("sceneText", scene_text);
}

} // namespace
} // namespace whorl::web

int main() {
    whorl::web::start();
}
