# whorl_imgui is Dear ImGui with its GLFW and OpenGL back ends. ImGui has no build system,
# so each distribution packs it differently, and only the files' names can be relied on. Debian's
# library is static and does not contain stb, which is therefore linked here.
find_path(WHORL_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(WHORL_IMGUI_BACK_ENDS imgui_impl_glfw.h
          HINTS "${WHORL_IMGUI_HEADERS}" PATH_SUFFIXES backends REQUIRED)
find_library(WHORL_IMGUI_LIBRARY imgui REQUIRED)

add_library(whorl_imgui INTERFACE IMPORTED)
target_include_directories(whorl_imgui INTERFACE
    "${WHORL_IMGUI_HEADERS}" "${WHORL_IMGUI_BACK_ENDS}")
target_link_libraries(whorl_imgui INTERFACE
    "${WHORL_IMGUI_LIBRARY}" glfw PkgConfig::stb ${CMAKE_DL_LIBS})
