# libmont256, static and shared, with its header and the files for pkg-config and find_package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A static library would expose every name of the core. So the core is first linked into one object,
# in which only the functions of the header stay global. Apple's linker does that by itself.
set(header "${CMAKE_CURRENT_SOURCE_DIR}/include/mont256.h")
set(object "${CMAKE_CURRENT_BINARY_DIR}/mont256${CMAKE_C_OUTPUT_EXTENSION}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" declarations)
string(REGEX MATCHALL "mont256_[a-z_]+\\(" exported "${declarations}")
list(TRANSFORM exported REPLACE "(.+)\\(" "--keep-global-symbol=\\1")

separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
list(FILTER flags EXCLUDE REGEX "^-f") # some would add a library, and none chooses the machine
set(link "${CMAKE_C_COMPILER}" ${flags} -r -nostdlib -o "${object}")
if(APPLE)
  list(TRANSFORM CMAKE_OSX_ARCHITECTURES PREPEND "-arch;" OUTPUT_VARIABLE architecture)
  set(steps COMMAND ${link} ${architecture} -Wl,-force_load,$<TARGET_FILE:mont256_core>)
else()
  set(steps COMMAND ${link} -Wl,--whole-archive $<TARGET_FILE:mont256_core>
            COMMAND "${CMAKE_OBJCOPY}" ${exported} "${object}")
endif()
add_custom_command(OUTPUT "${object}" ${steps} DEPENDS mont256_core VERBATIM)
add_custom_target(mont256_object DEPENDS "${object}")

add_library(mont256 SHARED "${object}")
add_library(mont256_static STATIC "${object}")
set_target_properties(mont256 PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
foreach(library mont256 mont256_static)
  add_dependencies(${library} mont256_object)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME mont256 LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE $<$<PLATFORM_ID:Windows>:bcrypt>)
endforeach()

install(FILES "${header}" TYPE INCLUDE)
install(TARGETS mont256 mont256_static EXPORT mont256)
set(for_cmake "${CMAKE_INSTALL_LIBDIR}/cmake/mont256")
install(EXPORT mont256 NAMESPACE mont256:: FILE mont256-config.cmake DESTINATION "${for_cmake}")
write_basic_package_version_file(mont256-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/mont256-config-version.cmake" DESTINATION "${for_cmake}")

# The paths in mont256.pc are relative to that file, so they hold for `cmake --install --prefix`.
file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(WIN32)
  set(private_libraries -lbcrypt)
endif()
file(CONFIGURE OUTPUT mont256.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${libdir}/@to_headers@

Name: mont256
Description: Key agreement and signatures up to the 256-bit security level
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
Libs: -L${libdir} -lmont256
Libs.private: @private_libraries@
]])
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/mont256.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
