cmake_minimum_required(VERSION 3.16)

file(STRINGS Cargo.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(tetrominotris VERSION ${version} LANGUAGES NONE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

# Nothing goes there, but GNUInstallDirs would want a compiler to work it out.
set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)

# A string, because a relative FILEPATH would be taken from the current folder.
set(TETROMINOTRIS_HISCORES_FILE "" CACHE STRING
    "The shared score file, relative to the prefix (default: LOCALSTATEDIR/tetrominotris/hi-scores)")
set(TETROMINOTRIS_HISCORES_COUNT 3 CACHE STRING "Places in each high-score table, 3 to 100")
set(TETROMINOTRIS_HISCORES_GROUP games CACHE STRING "The group that may write the shared files")

# These end up between quotes in a script that root runs.
foreach(option CMAKE_INSTALL_PREFIX TETROMINOTRIS_HISCORES_FILE TETROMINOTRIS_HISCORES_GROUP)
  if("${${option}}" MATCHES "[\"$`;\\\n]")
    message(FATAL_ERROR "${option} must not contain a line break or any of \" $ ` ; \\")
  endif()
endforeach()
set(scores "${TETROMINOTRIS_HISCORES_FILE}")
if(scores STREQUAL "")
  set(scores "${CMAKE_INSTALL_FULL_LOCALSTATEDIR}/tetrominotris/hi-scores")
endif()
get_filename_component(scores "${scores}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")
if(NOT TETROMINOTRIS_HISCORES_COUNT MATCHES "^([3-9]|[1-9][0-9]|100)$")
  message(FATAL_ERROR "TETROMINOTRIS_HISCORES_COUNT must be a number from 3 to 100")
endif()

# One folder takes all that we make, so that a build in the checkout is easy to ignore.
set(generated "${CMAKE_BINARY_DIR}/generated")
include(packaging/build.cmake)

set(binary "${generated}/cargo/release/tetrominotris")
build_game("${generated}" "${scores}")
add_custom_target(game ALL DEPENDS "${binary}")
fill_in_paths("${generated}" "${scores}" "${CMAKE_INSTALL_FULL_BINDIR}"
              "${CMAKE_INSTALL_FULL_DATADIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}" false)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(SCRIPT packaging/make-folders.cmake CODE "
  make_folders(\"${CMAKE_INSTALL_BINDIR}\" \"${CMAKE_INSTALL_LIBEXECDIR}/tetrominotris\"
               \"${CMAKE_INSTALL_MANDIR}/man6\" \"${CMAKE_INSTALL_DATADIR}/tetrominotris\"
               \"${CMAKE_INSTALL_DOCDIR}\")")
install(PROGRAMS "${binary}" TYPE BIN)
install(PROGRAMS "${generated}/share-scores" DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/tetrominotris")
install(FILES "${generated}/tetrominotris.6" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")
install(DIRECTORY keymaps themes DESTINATION "${CMAKE_INSTALL_DATADIR}/tetrominotris")
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The shared files are in no list of installed files, so no upgrade or removal can touch them.
install(CODE "
  get_filename_component(game \"${CMAKE_INSTALL_BINDIR}/tetrominotris\" ABSOLUTE
                         BASE_DIR \"\${CMAKE_INSTALL_PREFIX}/\")
  execute_process(COMMAND sh \"${generated}/share-scores\" \"\${game}\" RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR \"The shared files could not be set up\")
  endif()" COMPONENT scores)

# Every other folder is the host's, and neither uninstalling nor the .tar.gz may change it.
set(own_folders "${CMAKE_INSTALL_FULL_LIBEXECDIR}/tetrominotris"
                "${CMAKE_INSTALL_FULL_DATADIR}/tetrominotris" "${CMAKE_INSTALL_FULL_DOCDIR}")

configure_file(packaging/uninstall.cmake.in "${generated}/uninstall.cmake" @ONLY)
add_custom_target(uninstall COMMAND ${CMAKE_COMMAND} -P "${generated}/uninstall.cmake" VERBATIM)

include(packaging/packages.cmake)
