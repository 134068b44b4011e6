whorl_library(lab
    PUBLIC whorl_core
    PRIVATE fmt::fmt)
