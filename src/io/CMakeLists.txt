whorl_library(io
    SOURCES array_folder.cpp input_file.cpp npy.cpp output_file.cpp png.cpp readout_text.cpp
            scene_reader.cpp scene_source.cpp text_encoding.cpp toml_value.cpp
    PUBLIC whorl_core
    PRIVATE whorl_os fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb
            tomlplusplus::tomlplusplus)

# The first is the default. The lessons are in teaching order.
set(scenes jets tunnel airfoil cavity convection plume shear heavy-ink dipole ambient
    turbulence pegs magnus paddle maze wind paint empty
    lesson-projection lesson-sweeps lesson-multigrid lesson-checkerboard lesson-confinement
    lesson-leaking-ink lesson-diffusion lesson-advection lesson-seamless)
list(TRANSFORM scenes REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/scenes/\\0.toml")
set(checks taylor-green poiseuille couette cavity cylinder heated-cavity onset)
list(TRANSFORM checks REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/validation/check-\\0.toml")
whorl_embed(whorl_io embedded_scenes ${scenes} ${checks})
