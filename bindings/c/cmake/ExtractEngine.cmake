# Copies the engine's one object file from Cargo's ARCHIVE to OBJECT. The other members are Rust's own
# memcpy, sqrtf and arithmetic helpers, which a linker would take in place of the application's.

cmake_minimum_required(VERSION 3.20)

set(folder "${OBJECT}.members")
file(REMOVE_RECURSE "${folder}")
file(ARCHIVE_EXTRACT INPUT "${ARCHIVE}" DESTINATION "${folder}" PATTERNS "explorandum*")
file(GLOB members RELATIVE "${folder}" "${folder}/explorandum*.o")
list(LENGTH members count)
if(NOT count EQUAL 1)
  message(FATAL_ERROR "${ARCHIVE} holds the engine in ${count} object files, not one. Build it with "
                      "the `lto` and `codegen-units` of its Cargo.toml.")
endif()
configure_file("${folder}/${members}" "${OBJECT}" COPYONLY)
file(REMOVE_RECURSE "${folder}")
