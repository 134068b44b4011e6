whorl_library(ui
    SOURCES action_buttons.cpp actions.cpp blow_up_card.cpp canvas.cpp captions.cpp card.cpp
            chart.cpp depiction.cpp drag.cpp editor.cpp engine_watch.cpp export_card.cpp
            export_job.cpp fluid_section.cpp gui.cpp help.cpp history.cpp icons.cpp import_card.cpp
            importer.cpp input.cpp inspector.cpp lab_section.cpp legend.cpp lesson_card.cpp
            look_section.cpp marker.cpp method_section.cpp navigation.cpp numbers.cpp overlays.cpp
            paint.cpp panel.cpp panes.cpp preset_section.cpp race_card.cpp readout_section.cpp
            scene_choice.cpp scene_control.cpp scene_list.cpp screen.cpp settings.cpp shaping.cpp
            slice_section.cpp slicing.cpp slider_scale.cpp stage_card.cpp task.cpp text.cpp
            theme.cpp tiling.cpp timeline_bar.cpp tool_bar.cpp tool_marks.cpp tool_section.cpp
            tools.cpp tuner.cpp view_section.cpp widgets.cpp workbench.cpp workbench_tools.cpp
            workbench_documents.cpp world_section.cpp
    PUBLIC whorl_gl whorl_io whorl_live whorl_os whorl_render
    PRIVATE fmt::fmt glfw whorl_imgui tomlplusplus::tomlplusplus)

add_subdirectory(instruments)
add_subdirectory(files)
