cmake_minimum_required(VERSION 3.16)

file(STRINGS Cargo.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(tetrominotris VERSION ${version} LANGUAGES NONE)

# Nothing goes there, but GNUInstallDirs would want a compiler to work it out.
set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)

# A string, because a relative FILEPATH would be taken from the current folder.
set(TETROMINOTRIS_HISCORES_FILE "" CACHE STRING
    "The shared score file, relative to the prefix (default: LOCALSTATEDIR/tetrominotris/hi-scores)")
set(TETROMINOTRIS_HISCORES_COUNT 3 CACHE STRING "Places in each high-score table, 3 to 100")
set(TETROMINOTRIS_HISCORES_GROUP games CACHE STRING "The group that may write the score file")

set(scores "${TETROMINOTRIS_HISCORES_FILE}")
if(scores STREQUAL "")
  set(scores "${CMAKE_INSTALL_FULL_LOCALSTATEDIR}/tetrominotris/hi-scores")
endif()
get_filename_component(scores "${scores}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")
if(NOT TETROMINOTRIS_HISCORES_COUNT MATCHES "^([3-9]|[1-9][0-9]|100)$")
  message(FATAL_ERROR "TETROMINOTRIS_HISCORES_COUNT must be a number from 3 to 100")
endif()

find_program(CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT CARGO)
  message(FATAL_ERROR "cargo was not found; install Rust from https://rustup.rs")
endif()

# Cargo runs only when one of these changes, so `sudo make install` needs no Rust of its own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.rs keymaps/* themes/*)
file(GENERATE OUTPUT build-options CONTENT "${scores}\n${TETROMINOTRIS_HISCORES_COUNT}\n")
set(binary "${CMAKE_BINARY_DIR}/cargo/release/tetrominotris")
add_custom_command(
  OUTPUT "${binary}"
  COMMAND ${CMAKE_COMMAND} -E env
          "TETROMINOTRIS_HISCORES_FILE=${scores}"
          "TETROMINOTRIS_HISCORES_COUNT=${TETROMINOTRIS_HISCORES_COUNT}"
          "${CARGO}" build --release --locked --target-dir "${CMAKE_BINARY_DIR}/cargo"
  COMMAND ${CMAKE_COMMAND} -E touch_nocreate "${binary}"
  DEPENDS ${sources} curses_palette.rs Cargo.toml Cargo.lock "${CMAKE_BINARY_DIR}/build-options"
  WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
  COMMENT "Building tetrominotris with cargo"
  USES_TERMINAL VERBATIM)
add_custom_target(game ALL DEPENDS "${binary}")

# The installed manual names this installation's own files.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS man/tetrominotris.6 Cargo.toml)
file(READ man/tetrominotris.6 manual)
string(REPLACE "/usr/local/var/tetrominotris/hi-scores" "@scores@" manual "${manual}")
string(REPLACE "/usr/local/share" "@CMAKE_INSTALL_FULL_DATADIR@" manual "${manual}")
string(REPLACE "/usr/local/bin" "@CMAKE_INSTALL_FULL_BINDIR@" manual "${manual}")
string(CONFIGURE "${manual}" manual @ONLY)
file(WRITE "${CMAKE_BINARY_DIR}/tetrominotris.6" "${manual}")
configure_file(packaging/share-scores.in share-scores @ONLY)
configure_file(packaging/share-scores.in postinst @ONLY)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(PROGRAMS "${binary}" TYPE BIN)
install(PROGRAMS "${CMAKE_BINARY_DIR}/share-scores" DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/tetrominotris")
install(FILES "${CMAKE_BINARY_DIR}/tetrominotris.6" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")
install(DIRECTORY keymaps themes DESTINATION "${CMAKE_INSTALL_DATADIR}/tetrominotris")
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The score file is in no package's list of files, so no upgrade or removal can touch it.
install(CODE "
  get_filename_component(game \"${CMAKE_INSTALL_BINDIR}/tetrominotris\" ABSOLUTE
                         BASE_DIR \"\${CMAKE_INSTALL_PREFIX}/\")
  set(ENV{TETROMINOTRIS_GAME} \"\${game}\")
  execute_process(COMMAND sh \"${CMAKE_BINARY_DIR}/share-scores\" RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR \"The score file could not be set up\")
  endif()" COMPONENT scores)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS "${CMAKE_BINARY_DIR};tetrominotris;program;/")
set(CPACK_PACKAGING_INSTALL_PREFIX "${CMAKE_INSTALL_PREFIX}")
set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_PACKAGE_CONTACT "The tetrominotris maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "falling blocks for terminals and SSH")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Four rule sets, five modes, replays, a bot and matches between a host's users.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libgcc-s1, libncursesw6, libtinfo6")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_BINARY_DIR}/postinst")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
