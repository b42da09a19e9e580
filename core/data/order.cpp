#include "data/order.hpp"

namespace opwise {

Rows orderBy(std::span<const double> keys, Order order) {
  Rows indices = allRows(keys.size());
  const double sign = order == Order::kLargestFirst ? -1 : 1;
  std::ranges::stable_sort(indices, {}, [&](auto at) { return std::isnan(keys[at]) ? INFINITY : sign * keys[at]; });
  return indices;
}

double quantileOf(std::vector<double> values, double level) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return NAN;
  const double place = level * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::ranges::nth_element(values, below);
  const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return std::lerp(*below, above, place - std::floor(place));
}

}  // namespace opwise
