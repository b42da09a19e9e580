cmake_minimum_required(VERSION 3.28)
project(opwise LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(OPWISE_TOOLCHAIN "${PROJECT_SOURCE_DIR}/.cache/toolchain" CACHE PATH "The environment made from environment.yml")

# The environment's include/ also holds the host's C headers, which must not reach Emscripten.
set(third_party "${PROJECT_BINARY_DIR}/third_party")
file(MAKE_DIRECTORY "${third_party}")
file(CREATE_LINK "${OPWISE_TOOLCHAIN}/include/nlohmann" "${third_party}/nlohmann" SYMBOLIC)
file(CREATE_LINK "${OPWISE_TOOLCHAIN}/include/eigen3/Eigen" "${third_party}/Eigen" SYMBOLIC)

add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers -Wno-pass-failed
                    -Werror -ffp-contract=off)

if(EMSCRIPTEN)
  # -msse2 is what turns on Eigen's vector code; Emscripten maps it to WebAssembly SIMD.
  add_compile_options(-Oz -msimd128 -msse2 -mnontrapping-fptoint -fwasm-exceptions -DNDEBUG)
  add_link_options(-fwasm-exceptions)
else()
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined -fuse-ld=lld)
endif()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(tests)
endif()
