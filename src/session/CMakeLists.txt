whorl_library(session
    PUBLIC whorl_method
    PRIVATE fmt::fmt Threads::Threads)
