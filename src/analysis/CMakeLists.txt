whorl_library(analysis
    PUBLIC whorl_session Threads::Threads
    PRIVATE fmt::fmt)
