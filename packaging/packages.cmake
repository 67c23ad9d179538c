# Tells cpack what to make: a .tar.gz of what `make install` installs, and a .deb.

include(packaging/debian/package.cmake)

set(CPACK_GENERATOR TGZ)
find_program(DPKG dpkg)
if(DPKG)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "falling blocks for terminals and SSH")

set(CPACK_PROJECT_CONFIG_FILE "${generated}/choose-contents.cmake")
configure_file(packaging/choose-contents.cmake.in "${CPACK_PROJECT_CONFIG_FILE}" @ONLY)
configure_file(packaging/repack-tarball.cmake.in "${generated}/repack-tarball.cmake" @ONLY)
include(CPack)
