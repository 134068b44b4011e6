#include "gl/wayland.h"

#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <ranges>
#include <string>
#include <thread>
#include <utility>
#include <vector>

// GLFW picks its platform, and loads libwayland-client, when the program runs. This file does the
// same, so that one build serves X11 and Wayland and needs no Wayland headers.
namespace whorl::gl {
namespace wayland {

/// Any Wayland object: libwayland's `wl_proxy`.
struct Proxy;
struct Queue;
struct Interface;

/// The opcodes that wayland.xml gives the requests, in version 1 of each interface.
enum Request : std::uint32_t {
    display_get_registry = 1,
    registry_bind = 0,
    compositor_create_surface = 0,
    compositor_create_region = 1,
    shm_create_pool = 0,
    shm_pool_create_buffer = 0,
    surface_attach = 1,
    surface_set_input_region = 5,
    surface_commit = 6,
    subcompositor_get_subsurface = 1,
    subsurface_set_position = 1,
};

/// A result of `dlsym`, which converts to a pointer of any type.
struct Symbol {
    void* address;

    template <class Type>
    operator Type*() const {
        return reinterpret_cast<Type*>(address);
    }
};

/// The functions of libwayland-client that are used. All exist since version 1.11.
struct Client {
    [[nodiscard]] Symbol find(const std::string& name) const {
        return {dlsym(library, name.c_str())};
    }

    void* library;
    Queue* (*create_queue)(Proxy*) = find("wl_display_create_queue");
    void (*destroy_queue)(Queue*) = find("wl_event_queue_destroy");
    void (*set_queue)(Proxy*, Queue*) = find("wl_proxy_set_queue");
    Proxy* (*create_wrapper)(Proxy*) = find("wl_proxy_create_wrapper");
    void (*destroy_wrapper)(Proxy*) = find("wl_proxy_wrapper_destroy");
    void (*send)(Proxy*, Request, ...) = find("wl_proxy_marshal");
    Proxy* (*construct)(Proxy*, Request, const Interface*, std::uint32_t version,
                        ...) = find("wl_proxy_marshal_constructor_versioned");
    int (*add_listener)(Proxy*, const void* listener, void* data) = find("wl_proxy_add_listener");
    void (*destroy)(Proxy*) = find("wl_proxy_destroy");
    int (*round_trip)(Proxy*, Queue*) = find("wl_display_roundtrip_queue");
    int (*dispatch_pending)(Proxy*, Queue*) = find("wl_display_dispatch_queue_pending");
};

} // namespace wayland

using wayland::Proxy;
using enum wayland::Request;

/// Implements `WaylandOutput`. Its Wayland objects have their own event queue, so that waiting for
/// their events runs none of GLFW's callbacks.
struct WaylandConnection final : WaylandOutput {
    WaylandConnection(void* library, Proxy* own_display, Proxy* window)
        : client{library}, display(own_display), queue(client.create_queue(display)) {
        Proxy* const wrapper = client.create_wrapper(display);
        client.set_queue(wrapper, queue);
        Proxy* const registry = make("wl_registry", wrapper, display_get_registry, nullptr);
        client.destroy_wrapper(wrapper);
        static constexpr struct {
            decltype(&on_global) global = on_global;
            void (*removed)(void*, Proxy*, std::uint32_t) = [](auto...) {};
        } listener{};
        client.add_listener(registry, &listener, this);
        client.round_trip(display, queue);
        if (compositor && subcompositor && shm) add_pixel(window);
    }
    WaylandConnection(const WaylandConnection&) = delete;
    WaylandConnection& operator=(const WaylandConnection&) = delete;
    /// The compositor frees its side of the objects when GLFW disconnects, which it does next.
    ~WaylandConnection() override {
        for (Proxy* object : objects) client.destroy(object);
        client.destroy_queue(queue);
        dlclose(client.library);
    }

    void move_to(glm::ivec2 point) override {
        if (subsurface) client.send(subsurface, subsurface_set_position, point.x, point.y);
    }

    void take_events() override { client.dispatch_pending(display, queue); }

    void await_monitor() override {
        using namespace std::chrono_literals;
        const auto deadline = std::chrono::steady_clock::now() + 300ms;
        while (client.round_trip(display, queue) >= 0 && entered.empty() &&
               std::chrono::steady_clock::now() < deadline)
            std::this_thread::sleep_for(2ms);
    }

    [[nodiscard]] GLFWmonitor* monitor(std::span<GLFWmonitor* const> monitors) const override {
        for (const Proxy* output : std::views::reverse(entered))
            for (GLFWmonitor* one : monitors)
                if (output_of(one) == output) return one;
        return nullptr;
    }

    [[nodiscard]] bool is_rotated() const override {
        for (const Proxy* output : std::views::reverse(entered))
            if (const auto own = rotated.find(output); own != rotated.end()) return own->second;
        return false;
    }

    /// Sends a request that creates an object. A null among `arguments` marks the new object's ID.
    template <class... Arguments>
    Proxy* make(const std::string& interface, Proxy* parent, wayland::Request request,
                Arguments... arguments) {
        return objects.emplace_back(client.construct(
            parent, request, client.find(interface + "_interface"), 1, arguments...));
    }

    void add_pixel(Proxy* window) {
        constexpr int bytes = 4;
        constexpr int argb8888 = 0;
        const int memory = memfd_create("whorl-pixel", MFD_CLOEXEC);
        if (memory < 0) return;
        if (ftruncate(memory, bytes) == 0) {
            Proxy* const pool = make("wl_shm_pool", shm, shm_create_pool, nullptr, memory, bytes);
            Proxy* const buffer =
                make("wl_buffer", pool, shm_pool_create_buffer, nullptr, 0, 1, 1, bytes, argb8888);
            Proxy* const pixel = make("wl_surface", compositor, compositor_create_surface, nullptr);
            static constexpr struct {
                decltype(&on_enter) enter = on_enter;
                decltype(&on_leave) leave = on_leave;
            } listener{};
            client.add_listener(pixel, &listener, this);
            subsurface = make("wl_subsurface", subcompositor, subcompositor_get_subsurface, nullptr,
                              pixel, window);
            // With an empty input region, the pointer passes through it.
            client.send(pixel, surface_set_input_region,
                        make("wl_region", compositor, compositor_create_region, nullptr));
            client.send(pixel, surface_attach, buffer, 0, 0);
            client.send(pixel, surface_commit);
        }
        close(memory);
    }

    static void on_global(void* data, Proxy* registry, std::uint32_t id, const char* name,
                          std::uint32_t /*version*/) {
        WaylandConnection& self = *static_cast<WaylandConnection*>(data);
        const std::string interface = name;
        const auto bind = [&] {
            return self.make(interface, registry, registry_bind, id, name, 1, nullptr);
        };
        if (interface == "wl_compositor") self.compositor = bind();
        if (interface == "wl_subcompositor") self.subcompositor = bind();
        if (interface == "wl_shm") self.shm = bind();
        static constexpr struct {
            decltype(&on_geometry) geometry = on_geometry;
            void (*mode)(void*, Proxy*, std::uint32_t, int, int, int) = [](auto...) {};
        } listener{};
        // GLFW before 3.4 assumes that every output object is its own, and crashes on ours.
        if (interface == "wl_output" && has_glfw_3_4())
            self.client.add_listener(bind(), &listener, data);
    }
    /// An odd transform rotates the output by 90° or 270°.
    static void on_geometry(void* data, Proxy* output, int /*x*/, int /*y*/, int /*width*/,
                            int /*height*/, int /*subpixel*/, const char* /*make*/,
                            const char* /*model*/, int transform) {
        static_cast<WaylandConnection*>(data)->rotated[output] = transform % 2 == 1;
    }
    static void on_enter(void* data, Proxy* /*surface*/, Proxy* output) {
        static_cast<WaylandConnection*>(data)->entered.push_back(output);
    }
    static void on_leave(void* data, Proxy* /*surface*/, Proxy* output) {
        std::erase(static_cast<WaylandConnection*>(data)->entered, output);
    }

    wayland::Client client;
    Proxy* (*output_of)(GLFWmonitor*) = wayland::Symbol{
        dlsym(RTLD_DEFAULT, "glfwGetWaylandMonitor")};
    Proxy* display;
    wayland::Queue* queue;
    std::vector<Proxy*> objects;
    Proxy* compositor = nullptr;
    Proxy* subcompositor = nullptr;
    Proxy* shm = nullptr;
    Proxy* subsurface = nullptr;
    /// The outputs that the pixel is on. One may appear twice, as GLFW's object and as ours. GLFW's
    /// may have been destroyed, so these pointers are only compared.
    std::vector<const Proxy*> entered;
    std::map<const Proxy*, bool> rotated; ///< Has entries only for our own output objects.
};

std::unique_ptr<WaylandOutput> WaylandOutput::of(GLFWwindow* window) {
    using wayland::Symbol;
    // A GLFW that was built for X11 alone lacks these, and one that runs on X11 returns null.
    Proxy* (*const display_of)() = Symbol{dlsym(RTLD_DEFAULT, "glfwGetWaylandDisplay")};
    Proxy* (*const surface_of)(GLFWwindow*) = Symbol{dlsym(RTLD_DEFAULT, "glfwGetWaylandWindow")};
    Proxy* const display = display_of ? display_of() : nullptr;
    void* const library = display ? dlopen("libwayland-client.so.0", RTLD_LAZY) : nullptr;
    if (!library) return nullptr;
    return std::make_unique<WaylandConnection>(library, display, surface_of(window));
}

} // namespace whorl::gl
