# Creates the folders that are absent so that players can enter them. CMake would apply the umask.

function(make_folders)
  foreach(folder IN LISTS ARGN)
    get_filename_component(folder "${folder}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}/")
    execute_process(COMMAND sh -c "umask 022 && mkdir -p \"$0\"" "$ENV{DESTDIR}${folder}"
                    RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "$ENV{DESTDIR}${folder} could not be created")
    endif()
  endforeach()
endfunction()
