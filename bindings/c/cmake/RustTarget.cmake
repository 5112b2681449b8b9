# Finds the Rust target that matches the C toolchain, from what has been declared.

function(explorandum_rust_target result)
  if(EXPLORANDUM_RUST_TARGET)
    set(target "${EXPLORANDUM_RUST_TARGET}")
  elseif(CMAKE_CROSSCOMPILING)
    explorandum_cortex_m_target(target)
  else()
    explorandum_native_target(target)
  endif()
  if(NOT target)
    message(FATAL_ERROR
      "Explorandum cannot tell which Rust target matches ${CMAKE_C_COMPILER} and its flags. Set "
      "EXPLORANDUM_RUST_TARGET to one from `rustc --print target-list`, such as "
      "riscv32imc-unknown-none-elf. For a Cortex-M, -mcpu in CMAKE_C_FLAGS_INIT is enough.")
  endif()
  set(${result} "${target}" PARENT_SCOPE)
endfunction()

# Gives the compiler's predefined macros under the project's flags, and those flags.
function(explorandum_compiler_macros macros_result flags_result)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
  get_directory_property(options COMPILE_OPTIONS)
  string(GENEX_STRIP "${options}" options)
  list(FILTER options INCLUDE REGEX "^-m")
  list(APPEND flags ${options})
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
    list(APPEND flags "${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
  endif()
  set(empty "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
  file(TOUCH "${empty}")
  execute_process(COMMAND "${CMAKE_C_COMPILER}" ${flags} -dM -E "${empty}"
                  OUTPUT_VARIABLE macros ERROR_QUIET)
  set(${macros_result} "${macros}" PARENT_SCOPE)
  set(${flags_result} "${flags}" PARENT_SCOPE)
endfunction()

# Gives nothing unless the flags name a little-endian Cortex-M. A compiler's default processor says
# nothing about the board.
function(explorandum_cortex_m_target result)
  set(${result} "" PARENT_SCOPE)
  explorandum_compiler_macros(macros flags)
  if(NOT flags MATCHES "-m(cpu|arch)=" OR macros MATCHES "__ARM_BIG_ENDIAN")
    return()
  endif()
  set(abi eabi)
  if(macros MATCHES "__ARM_PCS_VFP")
    set(abi eabihf)
  endif()
  set(architectures 6M 7M 7EM 8M_BASE 8M_MAIN)
  set(names v6m v7m v7em v8m.base v8m.main)
  foreach(architecture name IN ZIP_LISTS architectures names)
    if(macros MATCHES "__ARM_ARCH_${architecture}__")
      set(${result} "thumb${name}-none-${abi}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Gives Cargo's own target, or nothing if the C compiler builds for another, as with -m32 or MinGW
# beside an MSVC Rust.
function(explorandum_native_target result)
  set(${result} "" PARENT_SCOPE)
  execute_process(COMMAND "${EXPLORANDUM_CARGO}" -vV OUTPUT_VARIABLE version
                  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "host: (([^-]+)[^\r\n]+)" _ "${version}")
  set(host "${CMAKE_MATCH_1}")
  set(processor "${CMAKE_MATCH_2}")
  string(REPLACE "aarch64" "arm64" apple_processor "${processor}")
  set(pointer_size 4)
  if(processor MATCHES "64|s390x")
    set(pointer_size 8)
  endif()
  if(NOT CMAKE_SIZEOF_VOID_P EQUAL pointer_size
     OR (MINGW AND host MATCHES "-msvc$")
     OR (MSVC AND NOT host MATCHES "-msvc$")
     OR (APPLE AND CMAKE_OSX_ARCHITECTURES AND NOT CMAKE_OSX_ARCHITECTURES STREQUAL apple_processor))
    return()
  endif()
  set(${result} "${host}" PARENT_SCOPE)
endfunction()
