// The program's side of types.js.
#include "page.h"

#include "io/scenes/toml_format.h"
#include "os/web/host.h"
#include "render/display_keys.h"
#include "scene/checks/warnings.h"
#include "ui/widgets/control_names.h"

#include <emscripten/bind.h>

#include <algorithm>
#include <utility>

namespace whorl::web {
namespace {

using emscripten::val;
using emscripten::vecFromJSArray;

/// The name of a link's scene that has no title.
constexpr const char* untitled_link = "Shared scene";

Page* the_page = nullptr;

io::SceneLink link_from(const val& object) {
    io::SceneLink link{object["name"].as<std::string>(), object["toml"].as<std::string>(),
                       vecFromJSArray<std::string>(object["settings"]),
                       vecFromJSArray<std::string>(object["look"])};
    for (const val& picture : vecFromJSArray<val>(object["pictures"]))
        link.pictures[picture["name"].as<std::string>()] = picture["bytes"].as<std::string>();
    return link;
}

val object_of(const io::SceneLink& link) {
    val pictures = val::array();
    for (const auto& [name, bytes] : link.pictures) {
        const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
        val picture = val::object();
        picture.set("name", name);
        picture.set("bytes",
                    val(emscripten::typed_memory_view(bytes.size(), first)).call<val>("slice"));
        pictures.call<void>("push", picture);
    }
    val object = val::object();
    object.set("name", link.name);
    object.set("toml", link.toml);
    object.set("settings", val::array(link.settings));
    object.set("look", val::array(link.look));
    object.set("pictures", pictures);
    return object;
}

/// Whether a link is to a scene just as the gallery has it.
bool is_of_gallery(const io::SceneLink& link) {
    return !link.name.empty() && link.settings.empty();
}

render::DisplaySettings opening_look(const Scene& scene) {
    return render::display_for(scene, {.view = scene.view});
}

/// Runs `work`, and passes the reason to this function of the host if its input is refused.
void or_refuse(const char* function, FunctionRef<void()> work) {
    try {
        work();
    } catch (const InputError& error) {
        os::host().call<void>(function, one_line(error.what()));
    }
}

} // namespace

Page::Page(const io::SolverFactory& make_solver, Keyframes::Budget budget,
           std::optional<Vec2> room) {
    the_page = this;
    const auto embed = os::host()["embed"].as<std::string>();
    const auto start = [&](const std::string& name, const Scene& scene) {
        Session session(room && embed.empty() ? ui::fitted_to(*room, name, scene) : scene,
                        make_solver());
        sandbox_ = std::make_unique<ui::Sandbox>(
            io::OpenedSource{Timeline(std::move(session), budget)}, io::SourceRequest{name, {}});
    };
    if (!os::host()["link"].isNull()) or_refuse("refusedLink", [&] { start_with_link(start); });
    if (const std::string name = io::builtin_scene_names().front(); !sandbox_)
        start(name, io::read_scene(io::fetch_scene(name)).scene);
    ui::Workspace& workspace = sandbox_->workspace;
    scene_of_address_ = workspace.documents.chosen_scene;
    workspace.panels.embedded = !embed.empty();
    if (embed == "background") workspace.tools.brush.on_hover = true;
    resume_own_work();
}

void Page::update() {
    update_address();
    ui::Requests& requests = sandbox_->workspace.requests;
    if (std::exchange(requests.licences, false)) os::host().call<void>("showLicences");
    if (std::exchange(requests.share, false)) or_refuse("refusedShare", [this] { share(); });
}

void Page::open(const io::SceneLink& link, const std::string& fragment) {
    const io::LinkedScene linked = io::read_link(link);
    ui::Workspace& workspace = sandbox_->workspace;
    ui::Documents& documents = workspace.documents;
    const Scene& scene = linked.parsed.scene;
    ui::SceneEntry entry{one_line(scene.title.empty() ? untitled_link : scene.title), scene};
    const auto begin = [this, &workspace, linked, fragment, was_unsaved = documents.unsaved()] {
        fragments_[workspace.documents.chosen_scene] = fragment;
        workspace.live.paused = false;
        workspace.notifications.show(was_unsaved
                                         ? "Opened the link. Ctrl+Z goes back to your unsaved work."
                                         : "Opened the link.");
        apply_look(linked);
    };
    if (!is_of_gallery(link)) return documents.open(std::move(entry), std::nullopt, begin);
    const auto found =
        std::ranges::find(documents.scenes, lower_case(link.name), &ui::SceneEntry::id);
    documents.choose_scene(static_cast<std::size_t>(found - documents.scenes.begin()));
    begin();
}

std::vector<Set> Page::changed_look() const {
    const ui::Workspace& workspace = sandbox_->workspace;
    const std::vector<Set> usual = render::settings_of(opening_look(workspace.live.scene()));
    std::vector<Set> look = render::settings_of(workspace.view.look);
    std::erase_if(look, [&](const Set& set) {
        return std::ranges::find(usual, set.key, &Set::key)->value == set.value;
    });
    return look;
}

double Page::aspect() const {
    const Vec2 shape = sandbox_->workspace.view.picture_shape();
    return shape.x / shape.y;
}

void Page::start_with_link(Starter start) {
    const io::SceneLink link = link_from(os::host()["link"]);
    const io::LinkedScene linked = io::read_link(link);
    start(is_of_gallery(link) ? link.name : untitled_link, linked.parsed.scene);
    ui::Documents& documents = sandbox_->workspace.documents;
    documents.scenes[documents.chosen_scene].file.clear(); // It has not come from one.
    fragments_[documents.chosen_scene] = os::host()["link"]["fragment"].as<std::string>();
    apply_look(linked);
}

// A bad key of the look, like a key that has no effect, is only worth a warning.
void Page::apply_look(const io::LinkedScene& linked) {
    ui::Workspace& workspace = sandbox_->workspace;
    std::vector<std::string> warnings = io::unused_key_warnings(linked.parsed);
    render::DisplaySettings look = opening_look(linked.parsed.scene);
    for (const Set& set : linked.look) {
        try {
            render::display_parameter(set.key).set(look, set.value);
        } catch (const InputError& error) {
            warnings.push_back(std::string("The link's look: ") + error.what());
        }
    }
    workspace.documents.apply_look(render::settings_of(look));
    if (!warnings.empty()) workspace.notifications.append(warnings.front());
}

void Page::resume_own_work() {
    ui::Autosave& autosave = sandbox_->files.autosave;
    while (autosave.writing()) autosave.collect();
    const auto own = vecFromJSArray<std::string>(os::host()["ownWork"]);
    const auto entries = autosave.entries();
    const auto work = std::ranges::find_if(entries, [&](const io::AutosaveEntry& one) {
        return one.cause == io::AutosaveEntry::Cause::crash &&
               std::ranges::count(own, one.folder.string()) > 0;
    });
    resuming_ = work != entries.end();
    if (resuming_) autosave.recover(*work);
}

// The address is the link to the present scene, so that a reload does not bring back another.
void Page::update_address() {
    ui::Documents& documents = sandbox_->workspace.documents;
    if (documents.chosen_scene == scene_of_address_) return;
    // After a reload, the tab's unsaved work opens as a document, which changes the chosen scene.
    // It is still work on the link's scene, so that is chosen again and the address stays. A lesson
    // thus keeps its text.
    if (std::exchange(resuming_, false) && !documents.chosen().listed &&
        fragments_.contains(scene_of_address_)) {
        documents.chosen_scene = scene_of_address_;
        return;
    }
    scene_of_address_ = documents.chosen_scene;
    std::string fragment = documents.chosen().id.empty() ? "" : "#scene=" + documents.chosen().id;
    if (fragments_.contains(scene_of_address_)) fragment = fragments_[scene_of_address_];
    os::host().call<void>("showAddress", fragment);
}

void Page::share() {
    const ui::Workspace& workspace = sandbox_->workspace;
    const ui::SceneEntry& entry = workspace.documents.chosen();
    const io::SceneLink link = io::link_to(workspace.live.scene(), changed_look(), entry.id);
    os::host().call<void>("share", object_of(link), entry.name, aspect());
}

namespace {

/// Returns the workspace, and has a frame drawn for what the page is about to do to it.
ui::Workspace& woken_workspace() {
    ui::Workspace& workspace = the_page->sandbox().workspace;
    workspace.requests.frames = true;
    return workspace;
}

void open_link(const val& link) {
    woken_workspace();
    or_refuse("refusedLink",
              [&] { the_page->open(link_from(link), link["fragment"].as<std::string>()); });
}

void notify(const std::string& text, bool is_warning) {
    ui::Notifications& notifications = woken_workspace().notifications;
    is_warning ? notifications.warn(one_line(text)) : notifications.show(one_line(text));
}

val list_controls() {
    val list = val::array();
    for (const auto& [name, area] : ui::named_controls()) {
        val control = val::object();
        control.set("name", name);
        control.set("x", area.corner.x), control.set("y", area.corner.y);
        control.set("width", area.size.x), control.set("height", area.size.y);
        list.call<void>("push", control);
    }
    return list;
}

val list_look() {
    val list = val::array();
    for (const Set& set : the_page->changed_look())
        list.call<void>("push", set.key + '=' + io::format_toml(set.value));
    return list;
}

EMSCRIPTEN_BINDINGS(page) {
    using emscripten::function;
    function("openFile", +[](const std::string& name) { woken_workspace().requests.open = name; });
    function("openLink", open_link);
    function("notify", notify);
    function("suspend", +[] { the_page->sandbox().files.store_now(); });
    function("hasUnsavedWork", +[] { return the_page->sandbox().workspace.documents.unsaved(); });
    function("setResting", +[](bool resting) { the_page->resting = resting; });
    function("aspect", +[] { return the_page->aspect(); });
    // These three are for tests.
    function("controls", list_controls);
    function("look", list_look);
    function("notice", +[] { return the_page->sandbox().workspace.current_notice().text; });
}

} // namespace
} // namespace whorl::web
