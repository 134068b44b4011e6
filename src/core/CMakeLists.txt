whorl_library(core
    SOURCES advice.cpp amend.cpp coefficients.cpp color.cpp edit.cpp figure.cpp grid.cpp keyframes.cpp
            object_tables.cpp recording.cpp restage.cpp timeline.cpp
            parameter.cpp parameter_tables.cpp preset.cpp session.cpp shedding.cpp spelling.cpp
            stability.cpp stroke.cpp undo.cpp validate.cpp world_table.cpp
            image.cpp paths.cpp silhouette.cpp tracing.cpp
    PUBLIC glm::glm
    PRIVATE fmt::fmt)
target_include_directories(whorl_core PUBLIC "${PROJECT_SOURCE_DIR}/include")
