#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace opwise {

// A gradient in the high 32 bits and a hessian in the low 32: one integer addition sums both, exactly, in any order.
using GradientPair = std::int64_t;

using TwoPairs = GradientPair __attribute__((vector_size(16)));

struct GradientSum {
  double gradient = 0;
  double hessian = 0;
};

struct Gradients {
  std::vector<GradientPair> pairs;
  double gradientUnit = 1;
  double hessianUnit = 1;

  // Chooses the finest units at which the sum over all rows still fits. Sizes are multiples of 4.
  void quantise(std::span<const float> gradients, std::span<const float> hessians);

  [[nodiscard]] GradientSum read(GradientPair pair) const {
    return {static_cast<std::int32_t>(pair >> 32) * gradientUnit, static_cast<std::int32_t>(pair) * hessianUnit};
  }
};

}  // namespace opwise
