# What the tests need beside the package. tests/builds.py configures this and builds single targets.
cmake_minimum_required(VERSION 3.24)
project(mont256_checks LANGUAGES C ASM)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_SHARED_MODULE_SUFFIX .so)
set(MONT256_GENERATOR_OPTIONS --all-kernels)
add_subdirectory(../../src/native core)

# Libraries for ctypes: the core, and the generated functions of each field.
add_library(probe_core MODULE probe_core.c)
target_link_libraries(probe_core PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,mont256_core>")
foreach(target IN LISTS MONT256_BUILT_TARGETS)
  add_custom_target(probes_${target})
  foreach(prime IN LISTS MONT256_BUILT_PRIMES)
    add_library(probe_${target}_${prime} MODULE probe_kernels.c)
    mont256_use_kernels(probe_${target}_${prime} ${target} ${prime})
    target_link_libraries(probe_${target}_${prime} PRIVATE mont256_core)
    add_dependencies(probes_${target} probe_${target}_${prime})
  endforeach()
endforeach()

add_library(count_allocations MODULE count_allocations.c)

add_executable(calculator calculator.c)
target_link_libraries(calculator PRIVATE mont256_core)

# The checks that step through or taint the code, with the core's tables and with leaking copies.
if(NOT curve25519 IN_LIST MONT256_BUILT_PRIMES)
  return()
endif()
add_library(subjects STATIC subjects.c)
target_link_libraries(subjects PUBLIC mont256_core)
foreach(target IN LISTS MONT256_BUILT_TARGETS)
  foreach(leak branch address division)
    set(table ${target}_leaking_${leak})
    add_library(${table} OBJECT ../../src/native/field/table.c)
    mont256_use_kernels(${table} ${target} curve25519)
    target_compile_definitions(${table} PRIVATE FE_TABLE=${table} LEAK=leak_by_${leak})
    target_compile_options(${table} PRIVATE -include "${CMAKE_CURRENT_SOURCE_DIR}/planted_leak.h")
    target_sources(subjects PRIVATE $<TARGET_OBJECTS:${table}>)
  endforeach()
endforeach()
foreach(program taint trace residue unwind)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE subjects)
  # Binding memset on its first call would look like a path that depends on the secret.
  target_link_options(${program} PRIVATE LINKER:-z,now)
endforeach()
