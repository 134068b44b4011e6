whorl_library(io
    PUBLIC whorl_os whorl_session
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb
            tomlplusplus::tomlplusplus JPEG::JPEG PkgConfig::exif PkgConfig::spng
            PkgConfig::zstd)
target_include_directories(whorl_io SYSTEM PRIVATE "${WHORL_UTFCPP_HEADERS}")

# OpenVDB is optional, and only the program uses it.
find_path(WHORL_OPENVDB_HEADERS openvdb/openvdb.h)
find_library(WHORL_OPENVDB_LIBRARY openvdb)
find_package(TBB CONFIG QUIET)
find_package(Imath CONFIG QUIET)
if(WHORL_APP AND WHORL_OPENVDB AND WHORL_OPENVDB_HEADERS AND WHORL_OPENVDB_LIBRARY AND TBB_FOUND)
    set_source_files_properties(fields/vdb.cpp PROPERTIES
        COMPILE_DEFINITIONS WHORL_OPENVDB SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
    target_include_directories(whorl_io SYSTEM PRIVATE "${WHORL_OPENVDB_HEADERS}")
    target_link_libraries(whorl_io PRIVATE "${WHORL_OPENVDB_LIBRARY}" TBB::tbb
                          $<TARGET_NAME_IF_EXISTS:Imath::Imath>)
endif()

# Inter is embedded if it is installed. Without it the panel uses ImGui's font, and text is refused.
set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/inter
                 /usr/share/fonts/inter /usr/share/fonts/rsms-inter-fonts)
find_file(WHORL_FONT_REGULAR NAMES Inter-Regular.otf Inter-Regular.ttf PATHS ${font_folders}
          NO_CMAKE_FIND_ROOT_PATH)
find_file(WHORL_FONT_STRONG NAMES Inter-SemiBold.otf Inter-SemiBold.ttf PATHS ${font_folders}
          NO_CMAKE_FIND_ROOT_PATH)
if(WHORL_FONT_REGULAR AND WHORL_FONT_STRONG)
    whorl_embed(whorl_io embedded_fonts "${WHORL_FONT_REGULAR}" "${WHORL_FONT_STRONG}")
else()
    whorl_embed(whorl_io embedded_fonts)
endif()

# The built-in scenes. The first is the default, and the lessons are in teaching order.
set(scenes jets tunnel wind-tunnel airfoil cavity leaves flag wheel spring swimmer discs
    dam-break wave-tank boats mill siphon fountain honey drops
    camp-fire candle fuse explosion burning-text ink-drops marbling
    convection plume shear heavy-ink dipole ambient
    turbulence pegs magnus paddle maze wind word logo neon smoke-box fireball smoke-ring sphere
    paint empty
    lesson-projection lesson-sweeps lesson-multigrid lesson-checkerboard lesson-confinement
    lesson-leaking-ink lesson-diffusion lesson-advection lesson-seamless
    lesson-reynolds lesson-separation lesson-stall lesson-bernoulli lesson-convection)
if(NOT (WHORL_FONT_REGULAR AND WHORL_FONT_STRONG))
    list(REMOVE_ITEM scenes word logo burning-text)
endif()
list(TRANSFORM scenes REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/scenes/\\0.toml")
set(checks taylor-green poiseuille couette cavity cylinder open-cylinder concentric heated-cavity
    onset cube added-mass momentum settling shear vibration
    pool stirred-pool dam-break sloshing floating orifice drop)
list(TRANSFORM checks REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/validation/check-\\0.toml")
whorl_embed(whorl_io embedded_scenes ${scenes} ${checks})
