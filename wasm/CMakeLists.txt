file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(opwise ${sources})
# Built for size, it would clear a matrix one cell at a time.
set_source_files_properties(bindings/boundary.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(opwise PRIVATE opwise_core embind)
set_target_properties(opwise PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/generated")

# The caller hands over a compiled module, so the glue needs nothing from its host and runs in Node as well.
target_link_options(
  opwise
  PRIVATE
  -O2
  --no-entry
  --emit-tsd=opwise.d.ts
  -sMODULARIZE
  -sEXPORT_ES6
  -sENVIRONMENT=web
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sDYNAMIC_EXECUTION=0
  -sEMBIND_AOT
  -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=4GB
  -sABORTING_MALLOC=0
  -sSTACK_SIZE=2MB)
