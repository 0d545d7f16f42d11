# A game that builds Wayfield for another platform, and sets nothing but its own toolchain.

cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES NONE)
add_subdirectory(../.. wayfield)

if(EMSCRIPTEN)
  enable_language(C)
  add_executable(scene ../c/golden/print.c)
  target_link_libraries(scene PRIVATE wayfield::wayfield)
  target_link_options(scene PRIVATE -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
else()
  # There is no SDK to compile a program with.
  add_custom_target(libraries ALL)
  add_dependencies(libraries wayfield::wayfield wayfield::static)
endif()
