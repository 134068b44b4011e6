whorl_library(analysis
    PUBLIC whorl_session
    PRIVATE fmt::fmt)
