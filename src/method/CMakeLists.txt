whorl_library(method
    PUBLIC whorl_scene
    PRIVATE fmt::fmt)
