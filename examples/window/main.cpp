// Draws the ink in its own window. Move the pointer with the button down to stir; Escape quits. It
// uses OpenGL's oldest calls, so that it needs no loader and no shader.

#include <whorl/session.h>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

whorl::Scene plume() {
    whorl::Scene scene;
    scene.ink.scale = 2;
    scene.ink.fade = 0.3;
    whorl::use_preset(scene, whorl::Preset::vivid);
    scene.emitters.list.push_back(
        {.at = {0.5, 0.1}, .velocity = whorl::Vec2{0, 0.8}, .color = {1, 0.4F, 0}});
    return scene;
}

/// The pointer's position in the scene's units: the box is 1 × 1, and y points up.
whorl::Vec2 pointer_in(GLFWwindow* window) {
    int width = 0;
    int height = 0;
    whorl::Vec2 at;
    glfwGetWindowSize(window, &width, &height);
    glfwGetCursorPos(window, &at.x, &at.y);
    return {at.x / std::max(width, 1), 1 - at.y / std::max(height, 1)};
}

/// Uploads the ink into the bound texture. Each channel is a separate field, in linear RGB.
void upload_ink(whorl::Session& session, std::vector<float>& texels) {
    using enum whorl::Quantity;
    const whorl::FieldView ink[] = {session.view(red), session.view(green), session.view(blue)};
    texels.clear();
    for (int y = 0; y < ink[0].rows; ++y)
        for (int x = 0; x < ink[0].columns; ++x)
            for (const whorl::FieldView& channel : ink) // The square root approximates sRGB.
                texels.push_back(std::sqrt(std::max(channel(x, y), 0.0F)));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, ink[0].columns, ink[0].rows, 0, GL_RGB, GL_FLOAT,
                 texels.data());
}

void draw_texture(GLFWwindow* window) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glEnable(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    glBegin(GL_TRIANGLE_STRIP);
    for (const int corner : {0, 1, 2, 3}) {
        glTexCoord2i(corner % 2, corner / 2);
        glVertex2i(corner % 2 * 2 - 1, corner / 2 * 2 - 1);
    }
    glEnd();
    glfwSwapBuffers(window);
}

void play(GLFWwindow* window) {
    whorl::Session session(plume(), whorl::make_cpu_solver());
    const double step = session.scene().time.step;
    std::vector<float> texels;
    whorl::Vec2 before = pointer_in(window);
    double then = glfwGetTime();
    double unsimulated = 0;
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        glfwPollEvents();
        const double now = glfwGetTime();
        const whorl::Vec2 pointer = pointer_in(window);
        if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS)
            session.apply(whorl::Stir{.from = before,
                                      .to = pointer,
                                      .seconds = now - then,
                                      .brush = {.color = {0, 0.6F, 1}}});
        // The step is fixed, whatever the frame rate. A slow machine drops what it cannot do.
        unsimulated = std::min(unsimulated + now - then, 3 * step);
        while (unsimulated >= step) {
            session.step();
            unsimulated -= step;
        }
        before = pointer;
        then = now;
        upload_ink(session, texels);
        draw_texture(window);
    }
}

} // namespace

int main() {
    GLFWwindow* const window =
        glfwInit() ? glfwCreateWindow(512, 512, "Ink", nullptr, nullptr) : nullptr;
    if (!window) {
        std::fputs("cannot open a window\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    play(window);
    glfwTerminate();
}
