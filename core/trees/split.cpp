#include "trees/split.hpp"

#include "trees/lanes.hpp"

namespace opwise {
namespace {

using lanes::Floats;
using lanes::Ints;

constexpr double kSmallestGain = 1e-6;  // XGBoost's
constexpr double kBoundSlack = 0.9995;  // the bounds are worked out in floats
constexpr double kInvalid = -std::numeric_limits<double>::infinity();

}  // namespace

double SplitFinder::weight(GradientPair pair, WeightBounds bounds) const {
  const auto [gradient, hessian] = gradients_.read(pair);
  if (hessian <= 0 || hessian < params_.minChildWeight) return std::clamp(0.0, bounds.low, bounds.high);
  double step = (std::clamp(gradient, -params_.alpha, params_.alpha) - gradient) / (hessian + params_.lambda);
  if (params_.maxDeltaStep > 0) step = std::clamp(step, -params_.maxDeltaStep, params_.maxDeltaStep);
  return std::clamp(step, bounds.low, bounds.high);
}

double SplitFinder::score(GradientPair pair, double weight) const {
  const auto [gradient, hessian] = gradients_.read(pair);
  return -((2 * gradient * weight) + ((hessian + params_.lambda) * weight * weight) +
           (2 * params_.alpha * std::abs(weight)));
}

double SplitFinder::childScores(GradientPair left, GradientPair total, WeightBounds bounds, int direction) const {
  const GradientPair right = total - left;
  const double lighter = std::min(gradients_.read(left).hessian, gradients_.read(right).hessian);
  if (lighter <= 0 || lighter < params_.minChildWeight) return kInvalid;
  const double leftWeight = weight(left, bounds);
  const double rightWeight = weight(right, bounds);
  if (direction * (rightWeight - leftWeight) < 0) return kInvalid;
  return score(left, leftWeight) + score(right, rightWeight);
}

// With a and b the children's hessians plus lambda, s = a + b, and G the node's gradient, the children score
// G^2 / s + s * (leftGradient - a * G / s)^2 / (a * b). Only the last fraction varies; it is kept in integer units.
void SplitFinder::boundGains(const Histogram& histogram, GradientPair total, const Rows& columns) {
  const double lambda = params_.lambda / gradients_.hessianUnit;
  const double both = static_cast<std::int32_t>(total) + (2 * lambda);
  const double lightest = lambda + std::max(1.0, params_.minChildWeight / gradients_.hessianUnit);
  const Floats lambdas = lanes::splat(static_cast<float>(lambda));
  const Floats sums = lanes::splat(static_cast<float>(both));
  const Floats slopes = lanes::splat(static_cast<float>(static_cast<double>(total >> 32) / both));
  const Floats smallestProducts = lanes::splat(static_cast<float>((lightest - (1e-6 * both)) * (both - lightest)));
  const auto boundOf = [&](Ints hessians, Ints gradients) {
    const Floats left = lanes::toFloats(hessians) + lambdas;
    const Floats product = left * (sums - left);
    const Floats excess = lanes::toFloats(gradients) - (slopes * left);
    return lanes::keep(product >= smallestProducts, excess * excess / product);
  };
  gainBounds_.resize(std::max(gainBounds_.size(), layout_.size()));
  highestBounds_.resize(columns.size());
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const BinnedColumn& column = matrix_.columns[columns[at]];
    const GradientPair* totals = &histogram[layout_.offsetOf(columns[at])];
    float* bounds = &gainBounds_[layout_.offsetOf(columns[at])];
    const auto sweep = [&, codes = column.size()](auto bound) {
      Floats highest{};
#pragma unroll 2
      for (std::size_t code = 0; code < codes; code += lanes::kWidth) {
        const auto first = lanes::load<Floats>(totals + code);
        const auto second = lanes::load<Floats>(totals + code + 2);
        const Floats own = bound(std::bit_cast<Ints>(__builtin_shufflevector(first, second, 0, 2, 4, 6)),
                                 std::bit_cast<Ints>(__builtin_shufflevector(first, second, 1, 3, 5, 7)));
        lanes::store(bounds + code, own);
        highest = lanes::max(highest, own);
      }
      return lanes::largest(highest);
    };
    const auto eitherWay = [&, missing = totals[0]](Ints hessians, Ints gradients) {
      const Floats missingRight =
          boundOf(hessians - static_cast<std::int32_t>(missing), gradients - static_cast<std::int32_t>(missing >> 32));
      // Without lambda an empty side gives NaN, which `max` drops only from its second place.
      return lanes::max(lanes::max(Floats{}, missingRight), boundOf(hessians, gradients));
    };
    highestBounds_[at] = column.hasMissing ? sweep(eitherWay) : sweep(boundOf);
  }
}

std::optional<Split> SplitFinder::best(const Histogram& histogram, GradientPair total, WeightBounds bounds,
                                       const Rows& columns) {
  if (columns.empty()) return std::nullopt;
  boundGains(histogram, total, columns);

  const auto [gradient, hessian] = gradients_.read(total);
  const double both = hessian + (2 * params_.lambda);
  const double parentScore = score(total, weight(total, bounds));
  const double gainPerBound = both * std::pow(gradients_.gradientUnit / gradients_.hessianUnit, 2);
  const auto boundNeededFor = [&](double gain) {
    const double needed = (gain + parentScore - (gradient * gradient / both)) / gainPerBound * kBoundSlack;
    return static_cast<float>(std::clamp(needed, 1e-30, 1e30));
  };
  const auto tryColumn = [&](std::uint32_t column, float needed, Split& best) {
    const GradientPair* totals = &histogram[layout_.offsetOf(column)];
    const float* gainBounds = &gainBounds_[layout_.offsetOf(column)];
    const GradientPair missing = matrix_.columns[column].hasMissing ? totals[0] : 0;
    for (const bool missingLeft : {false, true}) {
      if (missingLeft && missing == 0) break;
      for (std::size_t code = 0, codes = matrix_.columns[column].size(); code < codes; ++code) {
        if (gainBounds[code] < needed || (code > 0 && totals[code] == totals[code - 1])) continue;
        const GradientPair left = totals[code] - (missingLeft ? 0 : missing);
        const double gain = childScores(left, total, bounds, params_.monotoneOf(column)) - parentScore;
        if (gain > best.gain) best = {column, static_cast<std::uint32_t>(code), missingLeft, left, gain};
      }
    }
  };

  // The highest bound is nearly always the answer, and rules out all others at once.
  const auto highest = std::ranges::max_element(highestBounds_);
  if (*highest == 0) return std::nullopt;
  Split likeliest;
  tryColumn(columns[highest - highestBounds_.begin()], *highest, likeliest);
  const double smallestGain = std::max(kSmallestGain, params_.gamma);
  const float needed = boundNeededFor(std::max(smallestGain, likeliest.gain));

  Split best;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (highestBounds_[at] >= needed) tryColumn(columns[at], needed, best);
  }
  if (best.gain < smallestGain) return std::nullopt;
  return best;
}

}  // namespace opwise
