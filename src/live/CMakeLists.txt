whorl_library(live
    SOURCES live_session.cpp pacer.cpp snapshot.cpp worker.cpp
    PUBLIC whorl_core Threads::Threads)
