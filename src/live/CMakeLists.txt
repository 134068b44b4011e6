whorl_library(live
    SOURCES live_session.cpp pacer.cpp plane.cpp reel.cpp sides.cpp slice.cpp snapshot.cpp
            trail.cpp volume.cpp worker.cpp
    PUBLIC whorl_core whorl_lab whorl_replay Threads::Threads)
