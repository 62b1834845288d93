# What `cmake --install`, the .deb and the wheel hold. The programs find each
# other by their places under one prefix, so the folder names are fixed.
if(SKBUILD)
  set(bin ${SKBUILD_SCRIPTS_DIR})
  set(prefix ${SKBUILD_DATA_DIR}/)
else()
  set(bin bin)
  set(prefix "")
endif()

install(TARGETS assert-tidy DESTINATION ${bin})
install(TARGETS assert-tidy-driver DESTINATION ${prefix}libexec)
install(TARGETS AssertTidyModule DESTINATION ${prefix}lib)
install(FILES ${PROJECT_BINARY_DIR}/lib/assert-tidy-nvcc.h DESTINATION ${prefix}lib)
if(ASSERT_TIDY_CLANGD)
  install(TARGETS assert-tidy-clangd DESTINATION ${bin})
endif()

set(package lib/cmake/AssertTidy)
configure_file(${CMAKE_CURRENT_LIST_DIR}/AssertTidyConfig.cmake.in
  ${package}/AssertTidyConfig.cmake @ONLY)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package}/ DESTINATION ${prefix}${package})
if(SKBUILD)
  return()
endif()
install(FILES LICENSE README.md DESTINATION share/doc/assert-tidy)
install(DIRECTORY docs DESTINATION share/doc/assert-tidy)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The assert-tidy maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6, clang-tidy-${ASSERT_TIDY_LLVM}, \
libclang-cpp${ASSERT_TIDY_LLVM}, libclang-common-${ASSERT_TIDY_LLVM}-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libomp-${ASSERT_TIDY_LLVM}-dev)
include(CPack)
