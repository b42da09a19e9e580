#pragma once

#include "data/json.hpp"

namespace opwise {

// A number that a user set, refused by name when it is outside its range.
double numberBetween(const std::string& name, const Json& value, double low, double high, bool whole = false);

// The same for a member that may be absent.
double settingOf(const Json& settings, const char* name, double fallback, double low, double high);
std::size_t countOf(const Json& settings, const char* name, std::size_t fallback, std::size_t low, std::size_t high);

}  // namespace opwise
