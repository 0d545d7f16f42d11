# Builds Wayfield with Cargo, for FetchContent and add_subdirectory. docs/cpp.md has the settings.

cmake_minimum_required(VERSION 3.16...3.25)
project(wayfield LANGUAGES NONE)

include(bindings/cmake/wayfield-rust.cmake)
include(bindings/cmake/wayfield-targets.cmake)
include(bindings/cmake/wayfield-triples.cmake)

set(WAYFIELD_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH
  "Cargo's target folder, which build trees may share")
set(WAYFIELD_RUST_TARGET "" CACHE STRING "The Rust target triple; empty to match CMake's toolchain")

_wayfield_find_rust()
_wayfield_choose_triples(triples)
_wayfield_linker_options(linker_options)
foreach(triple IN LISTS triples)
  _wayfield_system_libraries(system_libraries "${triple}")
endforeach()
list(GET triples 0 triple)
_wayfield_file_names("${triple}" shared loaded_as import static)

# Debug builds quickly and runs slowly. Any other configuration, or none, is optimised.
set(options "$<IF:$<CONFIG:Debug>,--config=profile.dev.opt-level=0,--release>")
get_filename_component(target_dir "${WAYFIELD_CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
set(profile "$<IF:$<CONFIG:Debug>,debug,release>")
set(folder "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${folder}")

# Some targets cannot link a shared library.
set(crate_types cdylib,staticlib)
if(NOT shared)
  set(crate_types staticlib)
endif()
set(commands "")
foreach(each IN LISTS triples)
  list(APPEND commands COMMAND "${WAYFIELD_CARGO}" rustc --package wayfield-c --lib --crate-type ${crate_types}
    --locked "${options}" --target "${each}" --target-dir "${target_dir}" ${linker_options})
endforeach()

# Programs link copies, which another tree that shares Cargo's folder cannot replace. Those for several CPUs are joined.
function(_wayfield_copy from to)
  if(NOT from)
    return()
  endif()
  list(TRANSFORM triples REPLACE ".+" "${target_dir}/\\0/${profile}/${from}" OUTPUT_VARIABLE built)
  if(NOT triples STREQUAL triple)
    find_program(WAYFIELD_LIPO NAMES lipo llvm-lipo NO_CMAKE_FIND_ROOT_PATH)
    if(NOT WAYFIELD_LIPO)
      message(FATAL_ERROR "Building Wayfield for more than one CPU needs lipo.")
    endif()
    list(APPEND commands COMMAND "${WAYFIELD_LIPO}" -create ${built} -output "${folder}/joined-${from}")
    set(built "${folder}/joined-${from}")
  endif()
  set(commands ${commands} COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}" "${folder}/${to}" PARENT_SCOPE)
  set(copies ${copies} "${folder}/${to}" PARENT_SCOPE)
endfunction()
set(copies "")
_wayfield_copy("${shared}" "${loaded_as}")
_wayfield_copy("${import}" "${import}")
_wayfield_copy("${static}" "cargo-${static}")

# It runs in every build, as only Cargo knows what is out of date.
add_custom_target(wayfield_cargo
  ${commands}
  BYPRODUCTS ${copies}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building Wayfield with Cargo"
  USES_TERMINAL VERBATIM)

if(CMAKE_OBJCOPY AND triple MATCHES "linux|freebsd")
  set(finish "${CMAKE_OBJCOPY}" --wildcard "--weaken-symbols=${PROJECT_SOURCE_DIR}/bindings/cmake/weak-symbols.txt")
else()
  set(finish "${CMAKE_COMMAND}" -E copy)
endif()
add_custom_command(OUTPUT "${folder}/${static}"
  COMMAND ${finish} "${folder}/cargo-${static}" "${folder}/${static}"
  DEPENDS "${folder}/cargo-${static}"
  VERBATIM)
add_custom_target(wayfield_static DEPENDS "${folder}/${static}")
add_dependencies(wayfield_static wayfield_cargo)

_wayfield_import(GLOBAL
  FOLDER "${folder}"
  HEADERS "${PROJECT_SOURCE_DIR}/include"
  SHARED "${loaded_as}"
  IMPORT "${import}"
  STATIC "${static}"
  SYSTEM_LIBRARIES "${system_libraries}")
add_dependencies(wayfield::wayfield wayfield_cargo)
add_dependencies(wayfield::static wayfield_static)
