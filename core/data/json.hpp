#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace opwise {

using Json = nlohmann::json;

// Refuses nesting past the limit. Accepts the NaN and Infinity that XGBoost writes, as null and the largest float.
Json parseJson(std::string_view text);

// The member, or null when it is absent; so `for (const Json& item : member(json, "list"))` needs no guard.
const Json& member(const Json& json, const std::string& key);

// A number small enough that float arithmetic on it stays finite.
double boundedNumber(const Json& json);
std::vector<double> boundedNumbers(const Json& json, std::size_t expectedSize);
std::size_t indexBelow(const Json& json, std::size_t limit);

// Arrays cross between workers as bytes, which is exact and quick.
template <class T>
Json toBytes(const std::vector<T>& values) {
  const auto* begin = reinterpret_cast<const std::uint8_t*>(values.data());
  return Json::binary({begin, begin + (values.size() * sizeof(T))});
}

template <class T>
std::vector<T> fromBytes(const Json& json) {
  const auto& bytes = json.get_binary();
  std::vector<T> values(bytes.size() / sizeof(T));
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::uint8_t*>(values.data()));
  return values;
}

}  // namespace opwise
