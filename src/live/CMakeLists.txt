whorl_library(live
    PUBLIC whorl_analysis whorl_session Threads::Threads)
