# Writes Debian's copyright file. The crates are linked into the program, so it has their terms too.

function(write_copyright output source cargo)
  macro(ask_cargo answer)
    execute_process(COMMAND "${cargo}" ${ARGN} WORKING_DIRECTORY "${source}"
                    OUTPUT_VARIABLE ${answer} COMMAND_ERROR_IS_FATAL ANY)
  endmacro()
  ask_cargo(about -vV)
  string(REGEX REPLACE ".*host: ([^\n]+).*" "\\1" host "${about}")
  ask_cargo(linked tree --locked --edges normal,no-proc-macro --prefix none)
  ask_cargo(metadata metadata --locked --format-version 1 --filter-platform "${host}")

  file(READ "${source}/LICENSE" licence)
  file(WRITE "${output}" "${licence}
The program contains the Rust standard library (MIT OR Apache-2.0, copyright
the Rust project's contributors) and the crates below, from https://crates.io.
The Apache License 2.0 is in /usr/share/common-licenses/Apache-2.0.
")

  string(JSON count LENGTH "${metadata}" packages)
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON package GET "${metadata}" packages ${index})
    foreach(field name version license manifest_path)
      string(JSON ${field} GET "${package}" ${field})
    endforeach()
    # The first line is the game itself, which no line break comes before.
    string(FIND "${linked}" "\n${name} v${version}" place)
    if(place EQUAL -1)
      continue()
    endif()
    file(APPEND "${output}" "\n==== ${name} ${version}: ${license}\n")
    get_filename_component(crate "${manifest_path}" DIRECTORY)
    file(GLOB notices LIST_DIRECTORIES false
         "${crate}/LICEN[CS]E*" "${crate}/COPY*" "${crate}/NOTICE*" "${crate}/UNLICENSE")
    foreach(notice IN LISTS notices)
      file(READ "${notice}" text)
      # Debian has this licence on every host, and forbids another copy.
      if(NOT text MATCHES "Apache License[\r\n ]+Version 2.0, January 2004")
        file(APPEND "${output}" "\n${text}")
      endif()
    endforeach()
  endforeach()
endfunction()
