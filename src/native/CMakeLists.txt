# The core, which knows nothing of Python. In a project that has included platform.cmake, this file
# gives the static library mont256_core. As a project of its own, it also builds libmont256.
cmake_minimum_required(VERSION 3.24)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The core does not compile without optimisation")
  project(mont256 VERSION 0.2.0 LANGUAGES C)
  include(platform.cmake)
  enable_language(ASM)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_C_VISIBILITY_PRESET hidden)
endif()

set(MONT256_PRIMES "" CACHE STRING "The primes and sizes to compile for every back end; all if empty")
option(MONT256_EMULATE_IFMA "Print the ifma instructions as plain C, for testing" OFF)
option(MONT256_EMULATE_AVX2 "Print the avx2 instructions as plain C, for testing" OFF)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(GLOB_RECURSE generator CONFIGURE_DEPENDS codegen/*.py)
if(NOT MONT256_GENERATOR)
  set(MONT256_GENERATOR -m codegen)
endif()
set(generate "${CMAKE_COMMAND}" -E env "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}"
             "${Python_EXECUTABLE}" -B ${MONT256_GENERATOR})
list(APPEND generate --architecture=${MONT256_ARCHITECTURE})
if(MONT256_EMULATE_IFMA)
  list(APPEND generate --emulate=ifma)
elseif(APPLE)
  # macOS enables AVX-512 thread by thread, and up to 12.1 a signal can corrupt its mask registers.
  list(APPEND generate --without=ifma)
endif()
if(MONT256_EMULATE_AVX2)
  list(APPEND generate --emulate=avx2)
endif()

# The plan has the primes and the targets of codegen/targets.py, as MONT256_BUILT_*.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator})
execute_process(COMMAND ${generate} --plan ${MONT256_PLAN} "${generated}" ${MONT256_PRIMES}
                COMMAND_ERROR_IS_FATAL ANY)
include("${generated}/plan.cmake")

add_library(mont256_settings INTERFACE)
target_include_directories(mont256_settings INTERFACE
  "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/include" "${generated}")
target_compile_features(mont256_settings INTERFACE c_std_11)
target_compile_options(mont256_settings INTERFACE
  $<$<COMPILE_LANGUAGE:C,CXX>:-Wall -Wextra -Wpedantic -Wconversion -Wshadow>)

# Each target reads the storage of a work_point as its own type.
target_compile_options(mont256_settings INTERFACE -fno-strict-aliasing)

# Wiping needs each layer's work to stay in frames of its own. And a function that is bound at its
# first call would have the dynamic linker save secret registers, deeper than the stack is wiped.
target_compile_options(mont256_settings INTERFACE -fno-lto)
if(NOT WIN32 AND NOT APPLE)
  target_compile_options(mont256_settings INTERFACE $<$<COMPILE_LANGUAGE:C,CXX>:-fno-plt>)
endif()

# On Windows, GCC may spill a 32-byte vector to a slot that is aligned to only 16: its bug 54412.
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  target_compile_options(mont256_settings INTERFACE
    $<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move>)
endif()

# Only code that is compiled over a target's functions gets that target's instruction set.
function(mont256_use_kernels library target prime)
  target_link_libraries(${library} PRIVATE mont256_settings)
  target_compile_definitions(${library} PRIVATE "FE_KERNELS=\"${target}/${prime}.h\"")
  target_compile_options(${library} PRIVATE ${MONT256_BUILT_FLAGS_${target}})
  add_dependencies(${library} generate_${prime})
endfunction()

file(GLOB shared_code CONFIGURE_DEPENDS
  api/*.c curve/*.c dispatch/*.c ephemeral/*.c field/*.c group/*.c hash/*.c modular/*.c scheme/*.c
  secret/*.c)
list(FILTER shared_code EXCLUDE REGEX "/(field/table|ephemeral/fermat_lanes)\\.c$") # see below
add_library(mont256_core STATIC ${shared_code})
target_link_libraries(mont256_core PUBLIC mont256_settings $<$<PLATFORM_ID:Windows>:bcrypt>)

function(mont256_add_tables target prime)
  set(table ${target}_${prime})
  add_library(${table} OBJECT field/table.c)
  mont256_use_kernels(${table} ${target} ${prime})
  target_compile_definitions(${table} PRIVATE FE_TABLE=${table})
  target_sources(mont256_core PRIVATE $<TARGET_OBJECTS:${table}>)
endfunction()

# Further arguments go to the generator.
function(mont256_add_prime prime targets)
  set(headers "")
  set(assembly "")
  foreach(target IN LISTS targets)
    list(APPEND headers "${generated}/${target}/${prime}.h")
    if(target IN_LIST MONT256_BUILT_ASSEMBLED)
      list(APPEND assembly "${generated}/${target}/${prime}.S")
    endif()
  endforeach()
  add_custom_command(OUTPUT ${headers} ${assembly}
                     COMMAND ${generate} ${ARGN} "${generated}" ${prime}
                     DEPENDS ${generator} COMMENT "Generating ${prime}" VERBATIM)
  add_custom_target(generate_${prime} DEPENDS ${headers} ${assembly})
  add_dependencies(mont256_core generate_${prime})
  target_sources(mont256_core PRIVATE ${assembly})

  foreach(target IN LISTS targets)
    mont256_add_tables(${target} ${prime})
  endforeach()
endfunction()

foreach(prime IN LISTS MONT256_BUILT_PRIMES)
  mont256_add_prime(${prime} "${MONT256_BUILT_FOR_${prime}}")
endforeach()

# MONT256_PRIMES is for quick builds, so the primes that it leaves out are compiled quickly too.
foreach(prime IN LISTS MONT256_BUILT_ONLY_PORTABLE)
  mont256_add_prime(${prime} portable --architecture=any)
  target_compile_options(portable_${prime} PRIVATE -Og -g0 -fno-sanitize=all)
endforeach()

if(ifma IN_LIST MONT256_BUILT_TARGETS)
  target_sources(mont256_core PRIVATE ephemeral/fermat_lanes.c)
  set_source_files_properties(ephemeral/fermat_lanes.c PROPERTIES
    COMPILE_OPTIONS "${MONT256_BUILT_FLAGS_ifma}"
    COMPILE_DEFINITIONS $<$<BOOL:${MONT256_EMULATE_IFMA}>:MONT256_EMULATE_IFMA>)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(library.cmake)
endif()
