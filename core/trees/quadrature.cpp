#include "trees/quadrature.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "trees/lanes.hpp"

namespace opwise {

// Newton's method on the Legendre polynomial, from the cosine estimate of each root.
Quadrature gaussLegendre(std::size_t count) {
  Quadrature rule;
  const auto degree = static_cast<double>(count);
  for (std::size_t root = 0; root < count; ++root) {
    double x = std::cos(std::numbers::pi * (static_cast<double>(root) + 0.75) / (degree + 0.5));
    double slope = 1;
    for (int step = 0; step < 8; ++step) {
      double value = 1;
      double previous = 0;
      for (std::size_t order = 1; order <= count; ++order) {
        const auto n = static_cast<double>(order);
        previous = std::exchange(value, ((((2 * n) - 1) * x * value) - ((n - 1) * previous)) / n);
      }
      slope = degree * ((x * value) - previous) / ((x * x) - 1);
      x -= value / slope;
    }
    rule.points.push_back(static_cast<float>((1 - x) / 2));
    rule.weights.push_back(static_cast<float>(1 / ((1 - (x * x)) * slope * slope)));
  }
  rule.points.resize(lanes::roundUp(count), 0.5F);
  rule.weights.resize(lanes::roundUp(count));
  return rule;
}

}  // namespace opwise
