whorl_library(live
    PUBLIC whorl_core whorl_lab whorl_replay Threads::Threads)
