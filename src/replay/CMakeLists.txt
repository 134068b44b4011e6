whorl_library(replay
    PUBLIC whorl_core
    PRIVATE fmt::fmt Threads::Threads)
