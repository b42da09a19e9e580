#include "data/decimal.hpp"

#include <cmath>
#include <limits>

namespace opwise {

double roundToDigits(double value, int significantDigits) {
  if (value == 0 || !std::isfinite(value)) return value;
  const double exponent = significantDigits - 1 - std::floor(std::log10(std::abs(value)));
  if (exponent > 300) return 0;
  const double scale = std::pow(10.0, std::abs(exponent));
  return exponent >= 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

double shortest(float value) {
  const double hundredths = std::round(value * 100.0) / 100;
  if (std::abs(value) < 1e4F && static_cast<float>(hundredths) == value) return hundredths;
  for (int digits = 6; digits <= 9; ++digits) {
    const double rounded = roundToDigits(value, digits);
    if (std::abs(rounded) <= std::numeric_limits<float>::max() && static_cast<float>(rounded) == value) return rounded;
  }
  return value;
}

bool nearlyEqual(double left, double right) {
  return std::abs(left - right) <= 2e-7 * std::max(std::abs(left), std::abs(right));
}

}  // namespace opwise
