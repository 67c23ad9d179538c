# Makes the files that have an installation's paths in them. The .deb needs a set of its own.

find_program(CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT CARGO)
  message(FATAL_ERROR "cargo was not found; install Rust from https://rustup.rs")
endif()

# Adds the rule for FOLDER/cargo/release/tetrominotris.
function(build_game folder scores)
  # Cargo runs only when one of these changes, so `sudo make install` needs no Rust of its own.
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.rs src/*.txt keymaps/* themes/*)
  file(GENERATE OUTPUT "${folder}/options" CONTENT "${scores}\n${TETROMINOTRIS_HISCORES_COUNT}\n")
  set(binary "${folder}/cargo/release/tetrominotris")
  add_custom_command(
    OUTPUT "${binary}"
    COMMAND ${CMAKE_COMMAND} -E env
            "TETROMINOTRIS_HISCORES_FILE=${scores}"
            "TETROMINOTRIS_HISCORES_COUNT=${TETROMINOTRIS_HISCORES_COUNT}"
            "${CARGO}" build --release --locked --target-dir "${folder}/cargo"
    COMMAND ${CMAKE_COMMAND} -E touch_nocreate "${binary}"
    DEPENDS ${sources} curses_palette.rs Cargo.toml Cargo.lock "${folder}/options"
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    COMMENT "Building tetrominotris with cargo"
    USES_TERMINAL VERBATIM)
endfunction()

# Writes the manual and share-scores to FOLDER.
function(fill_in_paths folder scores bindir datadir libexecdir is_deb)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS man/tetrominotris.6)
  file(READ man/tetrominotris.6 manual)
  # Going through names keeps a path that was just put in from being replaced again.
  string(REPLACE "/usr/local/var/tetrominotris/hi-scores" "@scores@" manual "${manual}")
  string(REPLACE "/usr/local/bin" "@bindir@" manual "${manual}")
  string(REPLACE "/usr/local/share" "@datadir@" manual "${manual}")
  string(REPLACE "/usr/local/libexec" "@libexecdir@" manual "${manual}")
  string(CONFIGURE "${manual}" manual @ONLY)
  file(WRITE "${folder}/tetrominotris.6" "${manual}")
  configure_file(packaging/share-scores.in "${folder}/share-scores" @ONLY)
endfunction()
