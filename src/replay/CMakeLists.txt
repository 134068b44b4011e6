whorl_library(replay
    SOURCES amend.cpp keyframes.cpp recording.cpp restage.cpp timeline.cpp
    PUBLIC whorl_core
    PRIVATE fmt::fmt Threads::Threads)
