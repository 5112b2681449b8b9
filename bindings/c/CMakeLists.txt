# Defines the static library explorandum::explorandum, which Cargo builds. See docs/c.md.

cmake_minimum_required(VERSION 3.20)
project(explorandum LANGUAGES C)

find_program(EXPLORANDUM_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT EXPLORANDUM_CARGO)
  message(FATAL_ERROR "Explorandum is built with cargo, which was not found. Install Rust, or set "
                      "EXPLORANDUM_CARGO to cargo's path.")
endif()

include(cmake/RustTarget.cmake)
explorandum_rust_target(rust_target)
message(STATUS "Explorandum's Rust target: ${rust_target}")

set(cargo_dir "${CMAKE_CURRENT_BINARY_DIR}/cargo")
if(NOT "$ENV{CARGO_TARGET_DIR}" STREQUAL "")
  get_filename_component(cargo_dir "$ENV{CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
endif()
set(archive libexplorandum.a)
if(rust_target MATCHES "-msvc$")
  set(archive explorandum.lib)
endif()
set(object "${CMAKE_CURRENT_BINARY_DIR}/engine${CMAKE_C_OUTPUT_EXTENSION}")

# Cargo knows what is out of date, so it always runs.
add_custom_target(explorandum_cargo
  COMMAND "${EXPLORANDUM_CARGO}" build --release --locked --target "${rust_target}"
          --target-dir "${cargo_dir}"
  COMMAND "${CMAKE_COMMAND}" "-DARCHIVE=${cargo_dir}/${rust_target}/release/${archive}"
          "-DOBJECT=${object}" -P cmake/ExtractEngine.cmake
  BYPRODUCTS "${object}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

add_library(explorandum STATIC "${object}")
add_library(explorandum::explorandum ALIAS explorandum)
add_dependencies(explorandum explorandum_cargo)
set_target_properties(explorandum PROPERTIES LINKER_LANGUAGE C)
target_include_directories(explorandum INTERFACE include)
