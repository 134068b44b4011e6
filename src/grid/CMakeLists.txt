whorl_library(grid PUBLIC whorl_base)
