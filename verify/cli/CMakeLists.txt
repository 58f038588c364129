pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
add_library(wfckit_reports STATIC reports.c)
target_include_directories(wfckit_reports PUBLIC ..)
target_link_libraries(wfckit_reports PUBLIC wfckit_cli PkgConfig::jansson)

wfc_program(wfc-verify examine.c findings.c motion.c verify.c)
target_link_libraries(wfc-verify PRIVATE wfckit_reports wfckit_verify)

wfc_program(wfc-lint lint.c)
target_link_libraries(wfc-lint PRIVATE wfckit_reports wfckit_lint)

wfc_tests(verify_cli cli_test_helpers)
if(WFC_TESTS)
  add_dependencies(test_verify_cli_programs wfc-verify wfc-lint)
endif()
