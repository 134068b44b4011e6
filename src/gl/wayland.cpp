#include "gl/wayland.h"

#include <dlfcn.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>
#include <thread>
#include <vector>

// GLFW picks its platform, and loads libwayland-client, when the program runs. This file does the
// same, so that one build serves X11 and Wayland and needs no Wayland headers.
namespace whorl::gl {
namespace wayland {

/// Any Wayland object: libwayland's `wl_proxy`.
struct Proxy;
struct Queue;
struct Interface;

/// These two have the layouts of `wl_message` and `wl_interface`.
struct Message {
    const char* name;
    const char* signature;
    const Interface* const* types;
};
struct Interface {
    const char* name;
    int version;
    int request_count;
    const Message* requests;
    int event_count;
    const Message* events;
};

/// libwayland needs an argument's interface only for an object that an event creates.
constexpr std::array<const Interface*, 7> untyped{};

constexpr auto feedback_events = std::to_array<Message>({{"sync_output", "o", untyped.data()},
                                                         {"presented", "uuuuuuu", untyped.data()},
                                                         {"discarded", "", untyped.data()}});
constexpr Interface feedback_interface{"wp_presentation_feedback", 1, 0, nullptr, 3,
                                       feedback_events.data()};
constexpr auto presentation_requests =
    std::to_array<Message>({{"destroy", "", untyped.data()}, {"feedback", "on", untyped.data()}});
constexpr Message clock_event{"clock_id", "u", untyped.data()};
constexpr Interface presentation_interface{"wp_presentation", 1, 2, presentation_requests.data(), 1,
                                           &clock_event};

// The opcodes of requests.
constexpr std::uint32_t display_get_registry = 1;
constexpr std::uint32_t registry_bind = 0;
constexpr std::uint32_t presentation_feedback = 1;

/// A symbol of a library that is loaded, which converts to a pointer of any type.
struct LoadedSymbol {
    void* address;

    template <class Type>
    operator Type*() const {
        return reinterpret_cast<Type*>(address);
    }
};

LoadedSymbol loaded_symbol(const char* name, void* library = RTLD_DEFAULT) {
    return {dlsym(library, name)};
}

/// The part of libwayland-client that is used. All of it is in versions from 1.11 on.
struct Client {
    void* library;
    const Interface* registry_interface = loaded_symbol("wl_registry_interface", library);
    Queue* (*create_queue)(Proxy*) = loaded_symbol("wl_display_create_queue", library);
    void (*destroy_queue)(Queue*) = loaded_symbol("wl_event_queue_destroy", library);
    void (*set_queue)(Proxy*, Queue*) = loaded_symbol("wl_proxy_set_queue", library);
    Proxy* (*create_wrapper)(Proxy*) = loaded_symbol("wl_proxy_create_wrapper", library);
    void (*destroy_wrapper)(Proxy*) = loaded_symbol("wl_proxy_wrapper_destroy", library);
    Proxy* (*construct)(Proxy*, std::uint32_t opcode, const Interface*, std::uint32_t version,
                        ...) = loaded_symbol("wl_proxy_marshal_constructor_versioned", library);
    int (*add_listener)(Proxy*, const void* listener,
                        void* data) = loaded_symbol("wl_proxy_add_listener", library);
    void (*destroy)(Proxy*) = loaded_symbol("wl_proxy_destroy", library);
    int (*round_trip)(Proxy*, Queue*) = loaded_symbol("wl_display_roundtrip_queue", library);
    int (*dispatch_pending)(Proxy*, Queue*) = loaded_symbol("wl_display_dispatch_queue_pending",
                                                            library);
};

} // namespace wayland

using wayland::Proxy;

/// Its objects have an event queue of their own, so that waiting for them runs none of GLFW's
/// callbacks.
struct WaylandOutput::Connection {
    Connection(void* library, Proxy* own_display, Proxy* own_surface)
        : client{library}, display(own_display), surface(own_surface),
          queue(client.create_queue(display)) {
        Proxy* const wrapper = client.create_wrapper(display);
        client.set_queue(wrapper, queue);
        registry = client.construct(wrapper, wayland::display_get_registry,
                                    client.registry_interface, 1, nullptr);
        client.destroy_wrapper(wrapper);
        static constexpr struct {
            decltype(&on_global) global = on_global;
            decltype(&on_global_removed) removed = on_global_removed;
        } listener{};
        client.add_listener(registry, &listener, this);
        client.round_trip(display, queue);
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() {
        for (Proxy* feedback : unanswered) client.destroy(feedback);
        if (presentation) client.destroy(presentation);
        client.destroy(registry);
        client.destroy_queue(queue);
        dlclose(client.library);
    }

    void ask() {
        static constexpr struct {
            decltype(&on_output) output = on_output;
            decltype(&on_presented) presented = on_presented;
            decltype(&on_finished) discarded = on_finished;
        } listener{};
        // A compositor may hold its answers back for as long as the window is hidden.
        constexpr std::size_t most_unanswered = 8;
        if (!presentation || unanswered.size() >= most_unanswered) return;
        unanswered.push_back(client.construct(presentation, wayland::presentation_feedback,
                                              &wayland::feedback_interface, 1, surface, nullptr));
        client.add_listener(unanswered.back(), &listener, this);
    }

    static void on_global(void* data, Proxy* registry, std::uint32_t id, const char* interface,
                          std::uint32_t /*version*/) {
        Connection& self = *static_cast<Connection*>(data);
        if (self.presentation ||
            std::string_view(interface) != wayland::presentation_interface.name)
            return;
        self.presentation = self.client.construct(registry, wayland::registry_bind,
                                                  &wayland::presentation_interface, 1, id,
                                                  wayland::presentation_interface.name, 1, nullptr);
    }
    static void on_global_removed(void* /*data*/, Proxy* /*registry*/, std::uint32_t /*id*/) {}
    static void on_output(void* data, Proxy* /*feedback*/, Proxy* output) {
        static_cast<Connection*>(data)->output = output;
    }
    /// The numbers tell when the frame was shown.
    static void on_presented(void* data, Proxy* feedback, std::uint32_t, std::uint32_t,
                             std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t,
                             std::uint32_t) {
        on_finished(data, feedback);
    }
    static void on_finished(void* data, Proxy* feedback) {
        Connection& self = *static_cast<Connection*>(data);
        std::erase(self.unanswered, feedback);
        self.client.destroy(feedback);
    }

    wayland::Client client;
    Proxy* (*output_of)(GLFWmonitor*) = wayland::loaded_symbol("glfwGetWaylandMonitor");
    Proxy* display;
    Proxy* surface;
    wayland::Queue* queue;
    Proxy* registry = nullptr;
    Proxy* presentation = nullptr;
    std::vector<Proxy*> unanswered;
    const Proxy* output = nullptr; ///< GLFW's, which may have gone, so it is only compared.
};

std::unique_ptr<WaylandOutput> WaylandOutput::of(GLFWwindow* window) {
    // A GLFW that was built for X11 alone lacks these, and one that runs on X11 returns null.
    Proxy* (*const display_of)() = wayland::loaded_symbol("glfwGetWaylandDisplay");
    Proxy* (*const surface_of)(GLFWwindow*) = wayland::loaded_symbol("glfwGetWaylandWindow");
    Proxy* const display = display_of ? display_of() : nullptr;
    void* const library = display ? dlopen("libwayland-client.so.0", RTLD_LAZY) : nullptr;
    if (!library) return nullptr;
    return std::unique_ptr<WaylandOutput>(
        new WaylandOutput(std::make_unique<Connection>(library, display, surface_of(window))));
}

WaylandOutput::WaylandOutput(std::unique_ptr<Connection> connection)
    : connection_(std::move(connection)) {}

WaylandOutput::~WaylandOutput() = default;

void WaylandOutput::ask_with_next_frame() {
    connection_->ask();
}

void WaylandOutput::take_answers() {
    connection_->client.dispatch_pending(connection_->display, connection_->queue);
}

void WaylandOutput::await_answer() {
    using namespace std::chrono_literals;
    Connection& link = *connection_;
    const auto deadline = std::chrono::steady_clock::now() + 250ms;
    while (link.client.round_trip(link.display, link.queue) >= 0 && !link.unanswered.empty() &&
           std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(2ms);
}

bool WaylandOutput::is(GLFWmonitor* monitor) const {
    return connection_->output && connection_->output_of(monitor) == connection_->output;
}

} // namespace whorl::gl
