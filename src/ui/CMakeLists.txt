whorl_library(ui
    PUBLIC whorl_gl whorl_io whorl_live whorl_os whorl_render
    PRIVATE whorl_cpu fmt::fmt glfw whorl_imgui)
