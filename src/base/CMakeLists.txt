whorl_library(base
    PUBLIC glm::glm $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:FastFloat::fast_float>>
    PRIVATE fmt::fmt)
target_include_directories(whorl_base PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
