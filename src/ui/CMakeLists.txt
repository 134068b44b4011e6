whorl_library(ui
    SOURCES actions.cpp blow_up_card.cpp canvas.cpp captions.cpp card.cpp chart.cpp drag.cpp
            editor.cpp fluid_section.cpp gui.cpp help.cpp history.cpp input.cpp inspector.cpp
            lab_section.cpp legend.cpp lesson_card.cpp look_section.cpp marks.cpp method_section.cpp
            overlays.cpp paint.cpp panel.cpp panes.cpp preset_section.cpp race_card.cpp
            readout_section.cpp scene_control.cpp scene_list.cpp screen.cpp settings.cpp shaping.cpp
            slider_scale.cpp stage_card.cpp task.cpp theme.cpp tiling.cpp tool_bar.cpp
            tool_section.cpp tools.cpp view_section.cpp widgets.cpp workbench.cpp world_section.cpp
    PUBLIC whorl_gl whorl_io whorl_live whorl_os whorl_render
    PRIVATE fmt::fmt glfw PkgConfig::imgui ${CMAKE_DL_LIBS})

# Inter is built in if it is installed; else the panel uses ImGui's own font.
set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/inter
                 /usr/share/fonts/inter /usr/share/fonts/rsms-inter-fonts)
find_file(WHORL_FONT_REGULAR NAMES Inter-Regular.otf Inter-Regular.ttf PATHS ${font_folders})
find_file(WHORL_FONT_STRONG NAMES Inter-SemiBold.otf Inter-SemiBold.ttf PATHS ${font_folders})
if(WHORL_FONT_REGULAR AND WHORL_FONT_STRONG)
    whorl_embed(whorl_ui embedded_fonts "${WHORL_FONT_REGULAR}" "${WHORL_FONT_STRONG}")
else()
    whorl_embed(whorl_ui embedded_fonts)
endif()
add_subdirectory(instruments)
add_subdirectory(files)
