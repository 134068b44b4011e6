whorl_library(scene
    PUBLIC whorl_geometry
    PRIVATE fmt::fmt muparser::muparser)
