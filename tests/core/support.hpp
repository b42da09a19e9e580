#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "data/error.hpp"
#include "data/random.hpp"
#include "data/sheet.hpp"

// Catch2 would print JSON as a range, and a plain value is a range that holds itself.
template <>
struct Catch::StringMaker<opwise::Json> {
  static std::string convert(const opwise::Json& json) { return json.dump(); }
};

namespace opwise::testing {

using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

// Relative to the project's root.
std::string readFile(const std::string& path);

// Of plain CSV, with no quoting.
Sheet sheetOf(const std::string& csv, std::size_t mostRows = 100'000);
std::vector<std::string> columnOf(const Sheet& sheet, const std::string& header);

// Skips the test when the public data sets are absent, except in CI.
Sheet referenceSheet(const std::string& name);

double normal(Random& random);

template <class Work>
std::string errorCodeOf(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.code();
  }
  return "no error";
}

}  // namespace opwise::testing
