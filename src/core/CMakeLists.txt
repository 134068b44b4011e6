whorl_library(core
    SOURCES advice.cpp color.cpp grid.cpp parameter.cpp parameter_tables.cpp preset.cpp
            session.cpp spelling.cpp stability.cpp stroke.cpp validate.cpp
    PUBLIC glm::glm
    PRIVATE fmt::fmt)
target_include_directories(whorl_core PUBLIC "${PROJECT_SOURCE_DIR}/include")
