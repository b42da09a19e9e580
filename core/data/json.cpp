#include "data/json.hpp"

#include "data/error.hpp"
#include "data/limits.hpp"

namespace opwise {
namespace {

std::string toStandardJson(std::string_view text) {
  std::string standard;
  standard.reserve(text.size());
  std::size_t nesting = 0;
  bool inString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (inString) {
      if (letter == '\\' && at + 1 < text.size()) standard += text[at++];
      inString = letter != '"';
    } else if (letter == '"') {
      inString = true;
    } else if (letter == '[' || letter == '{') {
      requireAtMost("nesting", ++nesting, limits::kJsonNesting);
    } else if ((letter == ']' || letter == '}') && nesting > 0) {
      --nesting;
    } else if (letter == 'N' && text.substr(at).starts_with("NaN")) {
      standard += "null";
      at += 2;
      continue;
    } else if (letter == 'I' && text.substr(at).starts_with("Infinity")) {
      standard += "3.4028234e38";
      at += 7;
      continue;
    }
    standard += text[at];
  }
  return standard;
}

}  // namespace

Json parseJson(std::string_view text) {
  try {
    return Json::parse(toStandardJson(text));
  } catch (const Json::parse_error& error) {
    throw Error("not_json", {{"position", error.byte}});
  }
}

const Json& member(const Json& json, const std::string& key) {
  static const Json kAbsent;
  const auto found = json.find(key);
  return found == json.end() ? kAbsent : *found;
}

double boundedNumber(const Json& json) {
  const double value = json.get<double>();
  requireIntact(std::abs(value) <= 1e20, "a number is too large");
  return value;
}

std::vector<double> boundedNumbers(const Json& json, std::size_t expectedSize) {
  requireIntact(json.is_array() && json.size() == expectedSize, "a list of numbers has the wrong length");
  std::vector<double> values;
  for (const Json& item : json) values.push_back(boundedNumber(item));
  return values;
}

std::size_t indexBelow(const Json& json, std::size_t limit) {
  const double value = json.get<double>();
  requireIntact(value >= 0 && value < static_cast<double>(limit) && value == std::floor(value),
                "an index is out of range");
  return static_cast<std::size_t>(value);
}

}  // namespace opwise
