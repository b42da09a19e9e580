#pragma once

#include <emscripten/bind.h>

#include "data/matrix.hpp"
#include "data/sheet.hpp"

namespace opwise::js {

EMSCRIPTEN_DECLARE_VAL_TYPE(Float32Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Float64Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Uint8Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(SheetList)

// Always a copy: a view into the module's memory would go stale when that memory grows.
template <class Array, class T>
Array copyOut(const char* constructor, const std::vector<T>& values) {
  return Array(emscripten::val::global(constructor).new_(emscripten::typed_memory_view(values.size(), values.data())));
}

template <class T>
std::vector<T> copyIn(const emscripten::val& array) {
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

Matrix matrixOf(const Float32Array& values, std::size_t columns);

std::string dump(const Json& json);
Sheets sheetsOf(const SheetList& list);

// An exception that left the module would leak its stack. So it is kept as JSON for takeFailure(), and the call
// returns an empty value.
void keepFailure();

template <auto kFunction>
struct Guard;

template <class Result, class... Arguments, Result (*kFunction)(Arguments...)>
struct Guard<kFunction> {
  static Result call(Arguments... arguments) {
    try {
      return kFunction(std::forward<Arguments>(arguments)...);
    } catch (...) {
      keepFailure();
    }
    if constexpr (std::is_base_of_v<emscripten::val, Result>) {
      return Result(emscripten::val::undefined());
    } else {
      return Result();
    }
  }
};

template <auto kFunction>
constexpr auto kGuarded = &Guard<kFunction>::call;

}  // namespace opwise::js
