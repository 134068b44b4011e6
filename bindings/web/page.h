#pragma once

#include "base/function_ref.h"
#include "io/scenes/scene_link.h"
#include "ui/sandbox.h"

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace whorl::web {

/// The sandbox as a part of a web page. It opens links and makes them, keeps the address up to
/// date, and resumes the tab's work after a reload. There is one, which the page's calls reach.
class Page {
public:
    /// Starts with the scene of the page's link. Without a valid one, it is the default scene.
    /// A scene of the gallery is fitted to `room`, if that is given.
    Page(const io::SolverFactory& make_solver, Keyframes::Budget budget, std::optional<Vec2> room);

    /// Call it before each frame.
    void update();
    /// Opens a link in place of the present work, which is kept as it is for any other scene.
    void open(const io::SceneLink& link, const std::string& fragment);
    /// Returns the keys of the look that differ from those that the scene opens with.
    [[nodiscard]] std::vector<Set> changed_look() const;
    [[nodiscard]] double aspect() const;

    [[nodiscard]] ui::Sandbox& sandbox() const { return *sandbox_; }

    bool resting = false; ///< It is embedded, and out of view.

private:
    /// Makes the sandbox for a scene, given its name in the gallery or else any other name.
    using Starter = FunctionRef<void(const std::string&, const Scene&)>;

    void start_with_link(Starter start);
    void apply_look(const io::LinkedScene& linked);
    void resume_own_work();
    void update_address();
    void share();

    std::unique_ptr<ui::Sandbox> sandbox_;
    /// The fragments of the links that scenes have come from, by the scenes' indices.
    std::map<std::size_t, std::string> fragments_;
    std::size_t scene_of_address_ = 0;
    bool resuming_ = false;
};

} // namespace whorl::web
