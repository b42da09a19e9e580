#include "data/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace opwise {
namespace {

constexpr std::string_view kDigits = "0123456789";

// Thousands come in threes, after one to three digits that do not start with 0.
bool isGrouped(std::string_view whole) {
  const std::size_t first = whole.find_first_not_of(kDigits);
  if (first == std::string_view::npos) return true;
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) return false;
  for (std::size_t at = first; at < whole.size(); ++at) {
    if (kDigits.contains(whole[at]) == ((at - first) % 4 == 0)) return false;
  }
  return true;
}

std::optional<double> readWith(char decimal, std::string_view digits, std::string_view exponent, bool negative) {
  const std::size_t mark = std::min(digits.find(decimal), digits.size());
  const std::string_view whole = digits.substr(0, mark);
  const std::string_view fraction = digits.substr(std::min(mark + 1, digits.size()));
  if (!isGrouped(whole) || fraction.find_first_not_of(kDigits) != std::string_view::npos) return std::nullopt;
  std::string plain;
  std::ranges::copy_if(whole, std::back_inserter(plain), [](char letter) { return kDigits.contains(letter); });
  if (plain.empty() && fraction.empty()) return std::nullopt;
  // Up to 15 digits divide exactly by a power of ten, and strtod is slow in WebAssembly.
  double value = 0;
  if (exponent.empty() && plain.size() + fraction.size() <= 15) {
    double scale = 1;
    for (const char digit : plain.append(fraction)) value = (value * 10) + (digit - '0');
    for (std::size_t place = 0; place < fraction.size(); ++place) scale *= 10;
    value /= scale;
  } else {
    value = std::strtod(plain.append(".").append(fraction).append(exponent).c_str(), nullptr);
  }
  if (!(value < 1e30)) return std::nullopt;
  return negative ? 0 - value : value;
}

}  // namespace

NumberReadings readNumber(std::string_view folded) {
  const bool negative = folded.starts_with('-');
  if (negative || folded.starts_with('+')) folded.remove_prefix(1);
  const std::string_view digits = folded.substr(0, folded.find_first_not_of("0123456789.,'"));
  const std::string_view rest = folded.substr(digits.size());
  std::string_view exponent;
  if (rest.starts_with('e')) {
    const std::size_t start = rest.starts_with("e-") || rest.starts_with("e+") ? 2 : 1;
    exponent = rest.substr(0, rest.find_first_not_of(kDigits, start));
    if (exponent.size() == start) exponent = {};
  }
  return {readWith('.', digits, exponent, negative), readWith(',', digits, exponent, negative),
          rest.substr(exponent.size())};
}

std::optional<std::string> wholeSpelling(double number) {
  if (number != std::floor(number) || std::abs(number) >= 1e15) return std::nullopt;
  return std::to_string(static_cast<long long>(number));
}

}  // namespace opwise
