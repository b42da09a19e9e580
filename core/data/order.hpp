#pragma once

#include "data/matrix.hpp"

namespace opwise {

enum class Order : std::uint8_t { kSmallestFirst, kLargestFirst };

// The indices of the keys in that order. Equal keys keep theirs, and NaN comes last.
Rows orderBy(std::span<const double> keys, Order order = Order::kSmallestFirst);

// NumPy's default, which interpolates. NaN when there are no values; NaN values are skipped.
double quantileOf(std::vector<double> values, double level);

}  // namespace opwise
