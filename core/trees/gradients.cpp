#include "trees/gradients.hpp"

#include <algorithm>
#include <cmath>

#include "data/error.hpp"
#include "trees/lanes.hpp"

namespace opwise {
namespace {

using lanes::Floats;
using lanes::Ints;

// A power of two, so that whole weights stay exact.
double unitFor(std::span<const float> values) {
  constexpr std::size_t kRun = 1024;  // short enough for a float to add up well
  double total = 0;
  for (std::size_t first = 0; first < values.size(); first += kRun) {
    Floats sums{};
    const std::size_t end = std::min(first + kRun, values.size());
    for (std::size_t at = first; at < end; at += lanes::kWidth) sums += lanes::abs(lanes::load(&values[at]));
    total += lanes::sum(sums);
  }
  if (!(total < 1e30)) throw Error("diverged");
  return std::ldexp(1.0, std::ilogb(std::max(total * 1.1, 1e-20)) - 30);
}

Ints toUnits(const float* values, float perUnit) {
  return __builtin_convertvector(__builtin_elementwise_roundeven(lanes::load(values) * perUnit), Ints);
}

}  // namespace

void Gradients::quantise(std::span<const float> gradients, std::span<const float> hessians) {
  gradientUnit = unitFor(gradients);
  hessianUnit = unitFor(hessians);
  pairs.resize(gradients.size());
  const auto perGradient = static_cast<float>(1 / gradientUnit);
  const auto perHessian = static_cast<float>(1 / hessianUnit);
  GradientPair* out = pairs.data();
  for (std::size_t at = 0; at < gradients.size(); at += lanes::kWidth) {
    const Ints gradient = toUnits(&gradients[at], perGradient);
    const Ints hessian = toUnits(&hessians[at], perHessian);
    lanes::store(out + at, __builtin_shufflevector(hessian, gradient, 0, 4, 1, 5));
    lanes::store(out + at + 2, __builtin_shufflevector(hessian, gradient, 2, 6, 3, 7));
  }
}

}  // namespace opwise
