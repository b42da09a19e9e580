#include "data/settings.hpp"

#include "data/error.hpp"

namespace opwise {

double numberBetween(const std::string& name, const Json& value, double low, double high, bool whole) {
  const double number = value.is_number() ? value.get<double>() : NAN;
  if (!(number >= low && number <= high) || (whole && number != std::floor(number))) {
    throw Error("parameter_range", {{"name", name}, {"value", value.dump()}, {"min", low}, {"max", high}});
  }
  return number;
}

double settingOf(const Json& settings, const char* name, double fallback, double low, double high) {
  const Json& given = member(settings, name);
  return given.is_null() ? fallback : numberBetween(name, given, low, high);
}

std::size_t countOf(const Json& settings, const char* name, std::size_t fallback, std::size_t low, std::size_t high) {
  return static_cast<std::size_t>(
      settingOf(settings, name, static_cast<double>(fallback), static_cast<double>(low), static_cast<double>(high)));
}

}  // namespace opwise
