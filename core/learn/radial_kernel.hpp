#pragma once

#include "data/matrix.hpp"
#include "trees/lanes.hpp"

namespace opwise {

// exp(-gamma |a - b|^2) between one point and each of a set, which is kept column by column.
class RadialKernel {
 public:
  RadialKernel(const Matrix& points, float gamma)
      : byColumn_(points.columns, lanes::roundUp(points.rows, 2 * lanes::kWidth)), gamma_(gamma) {
    for (std::size_t column = 0; column < points.columns; ++column)
      std::ranges::copy(points.column(column), byColumn_.row(column).begin());
  }

  [[nodiscard]] std::size_t paddedSize() const { return byColumn_.columns; }

  void evaluate(std::span<const float> point, float* out) const {
    using lanes::Floats;
    using lanes::kWidth;
    using lanes::load;
    for (std::size_t at = 0; at < paddedSize(); at += 2 * kWidth) {
      Floats first{};
      Floats second{};
      const float* cells = byColumn_.values.data() + at;
      for (const float value : point) {
        const Floats firstGap = load(cells) - value;
        const Floats secondGap = load(cells + kWidth) - value;
        first += firstGap * firstGap;
        second += secondGap * secondGap;
        cells += paddedSize();
      }
      // The floor keeps later products clear of denormals, which are very slow.
      lanes::store(out + at, lanes::exp(lanes::max(-gamma_ * first, lanes::splat(-40))));
      lanes::store(out + at + kWidth, lanes::exp(lanes::max(-gamma_ * second, lanes::splat(-40))));
    }
  }

 private:
  Matrix byColumn_;
  float gamma_;
};

}  // namespace opwise
