whorl_library(live
    SOURCES live_session.cpp pacer.cpp plane.cpp reel.cpp sides.cpp snapshot.cpp trail.cpp
            worker.cpp
    PUBLIC whorl_core whorl_lab Threads::Threads)
