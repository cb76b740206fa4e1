add_library(libnmtdiff STATIC
  base/arena.c base/array.c base/intern.c base/messages.c base/moment.c base/numeral.c
  base/printable.c base/slice.c
  read/dates.c read/detail.c read/diagnosis.c read/fields.c read/frames.c read/grammar.c
  read/lines.c read/parser.c read/preamble.c read/process.c read/reader.c read/reading.c
  read/summary.c read/tokenizer.c
  report/categories.c report/checks.c report/draft.c report/figures.c report/label.c report/pool.c
  report/problem.c report/report.c report/resident.c
  diff/baseline.c diff/causes.c diff/caveats.c diff/explanations.c diff/filing.c diff/headline.c
  diff/keys.c diff/limits.c diff/names.c diff/order.c diff/pairing.c diff/row.c diff/samples.c
  diff/site_rows.c diff/sources.c diff/summary_rows.c diff/timeline.c diff/tree.c diff/trend.c
  diff/unseen.c diff/view.c diff/vote.c
  emit/cells.c emit/chart.c emit/folded.c emit/html.c emit/json.c emit/style.c emit/svg.c
  emit/table.c emit/text.c emit/writer.c
  api/help.c api/nmtdiff.c api/options.c api/values.c)
add_library(nmtdiff::nmtdiff ALIAS libnmtdiff)
set_target_properties(libnmtdiff PROPERTIES
  OUTPUT_NAME nmtdiff EXPORT_NAME nmtdiff POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(libnmtdiff
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(nmtdiff cli/arguments.c cli/glob_order.c cli/main.c)
target_link_libraries(nmtdiff PRIVATE libnmtdiff)
set_target_properties(nmtdiff PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(install)
