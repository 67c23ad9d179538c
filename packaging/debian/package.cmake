# Describes the .deb, whose paths are Debian's whatever the prefix is.

set(deb "${generated}/deb")
if(TETROMINOTRIS_HISCORES_FILE STREQUAL "")
  set(deb_scores /var/games/tetrominotris.scores)
  set(deb_binary "${deb}/cargo/release/tetrominotris")
  build_game("${deb}" "${deb_scores}")
  add_custom_target(deb-game DEPENDS "${deb_binary}")
else()
  # The score file is the only path in the program, so one build serves both.
  set(deb_scores "${scores}")
  set(deb_binary "${binary}")
  add_custom_target(deb-game)
  add_dependencies(deb-game game)
endif()
fill_in_paths("${deb}" "${deb_scores}" /usr/games /usr/share/games /usr/libexec true)

set(CPACK_PACKAGE_CONTACT "The tetrominotris maintainers <maintainers@tetrominotris.invalid>")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"A game of falling tetrominoes with five rule sets, five modes, replays and a
bot. It fits any window, resumes a game after a dropped connection, and shares
its high scores and its matches between the users of a host.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pulseaudio-utils | pipewire-bin | alsa-utils")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/postinst")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

configure_file(packaging/debian/stage.cmake.in "${deb}/stage.cmake" @ONLY)
install(SCRIPT "${deb}/stage.cmake" COMPONENT deb EXCLUDE_FROM_ALL)
