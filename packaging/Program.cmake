# The component `program`: the executable, its manual, its desktop entry and its shell completions.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(data "${CMAKE_INSTALL_DATADIR}")

install(TARGETS whorl)
install(FILES ../README.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(DIRECTORY ../assets/scenes ../assets/validation DESTINATION "${data}/whorl")
if(NOT CMAKE_CROSSCOMPILING) # The program writes its own man page.
    install(FILES "${PROJECT_BINARY_DIR}/whorl.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

install(FILES whorl.desktop DESTINATION "${data}/applications")
install(FILES whorl.svg DESTINATION "${data}/icons/hicolor/scalable/apps")
install(FILES whorl.xml DESTINATION "${data}/mime/packages")
install(FILES completion/whorl.bash DESTINATION "${data}/bash-completion/completions" RENAME whorl)
install(FILES completion/whorl.fish DESTINATION "${data}/fish/vendor_completions.d")
install(FILES completion/whorl.zsh DESTINATION "${data}/zsh/site-functions" RENAME _whorl)
