whorl_library(geometry PUBLIC whorl_grid)
