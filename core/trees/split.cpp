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
void SplitFinder::boundGains(GradientPair total) {
  const double lambda = params_.lambda / gradients_.hessianUnit;
  const double both = static_cast<std::int32_t>(total) + (2 * lambda);
  const double lightest = lambda + std::max(1.0, params_.minChildWeight / gradients_.hessianUnit);
  const Floats lambdas = lanes::splat(static_cast<float>(lambda));
  const Floats sums = lanes::splat(static_cast<float>(both));
  const Floats slopes = lanes::splat(static_cast<float>(static_cast<double>(total >> 32) / both));
  const Floats smallestProducts = lanes::splat(static_cast<float>((lightest - (1e-6 * both)) * (both - lightest)));
  for (Sweep& sweep : sweeps_) {
    const auto hessian = static_cast<std::int32_t>(sweep.withheld);
    const auto gradient = static_cast<std::int32_t>(sweep.withheld >> 32);
    const Floats hessianShift = lambdas - static_cast<float>(hessian);
    const GradientPair* totals = sweep.totals;
    float* bounds = sweep.bounds;
    Floats highest{};
#pragma unroll 2
    for (std::size_t code = 0, codes = sweep.codes; code < codes; code += lanes::kWidth) {
      const auto first = lanes::load<Floats>(totals + code);
      const auto second = lanes::load<Floats>(totals + code + 2);
      const auto hessians = std::bit_cast<Ints>(__builtin_shufflevector(first, second, 0, 2, 4, 6));
      const auto gradients = std::bit_cast<Ints>(__builtin_shufflevector(first, second, 1, 3, 5, 7));
      const Floats left = lanes::toFloats(hessians) + hessianShift;
      const Floats product = left * (sums - left);
      const Floats excess = lanes::toFloats(gradients - gradient) - (slopes * left);
      const Floats bound = lanes::keep(product >= smallestProducts, excess * excess / product);
      lanes::store(bounds + code, bound);
      highest = lanes::max(highest, bound);
    }
    sweep.highest = lanes::largest(highest);
  }
}

std::optional<Split> SplitFinder::best(const Histogram& histogram, GradientPair total, WeightBounds bounds,
                                       const Rows& columns) {
  gainBounds_.resize(std::max(gainBounds_.size(), 2 * layout_.size()));
  sweeps_.clear();
  for (const auto column : columns) {
    const std::size_t offset = layout_.offsetOf(column);
    const GradientPair* totals = &histogram[offset];
    const GradientPair missing = matrix_.columns[column].hasMissing ? totals[0] : 0;
    const std::size_t codes = matrix_.columns[column].size();
    sweeps_.push_back({column, false, totals, missing, codes, &gainBounds_[offset], 0});
    if (missing != 0) sweeps_.push_back({column, true, totals, 0, codes, &gainBounds_[layout_.size() + offset], 0});
  }
  if (sweeps_.empty()) return std::nullopt;
  boundGains(total);

  const auto [gradient, hessian] = gradients_.read(total);
  const double both = hessian + (2 * params_.lambda);
  const double parentScore = score(total, weight(total, bounds));
  const double gainPerBound = both * std::pow(gradients_.gradientUnit / gradients_.hessianUnit, 2);
  const auto boundNeededFor = [&](double gain) {
    const double needed = (gain + parentScore - (gradient * gradient / both)) / gainPerBound * kBoundSlack;
    return static_cast<float>(std::clamp(needed, 1e-30, 1e30));
  };
  const auto gainOf = [&](const Sweep& sweep, std::size_t code) {
    return childScores(sweep.totals[code] - sweep.withheld, total, bounds, params_.monotoneOf(sweep.column)) -
           parentScore;
  };

  // The highest bound is nearly always the answer, and rules out all others at once.
  const Sweep& likeliest = *std::ranges::max_element(sweeps_, {}, &Sweep::highest);
  const float* peak = std::find(likeliest.bounds, likeliest.bounds + likeliest.codes - 1, likeliest.highest);
  const double smallestGain = std::max(kSmallestGain, params_.gamma);
  const float needed =
      boundNeededFor(std::max(smallestGain, gainOf(likeliest, static_cast<std::size_t>(peak - likeliest.bounds))));

  Split best;
  for (const Sweep& sweep : sweeps_) {
    if (sweep.highest < needed) continue;
    for (std::size_t code = 0; code < sweep.codes; ++code) {
      if (sweep.bounds[code] < needed || (code > 0 && sweep.totals[code] == sweep.totals[code - 1])) continue;
      const double gain = gainOf(sweep, code);
      if (gain > best.gain) {
        best = {sweep.column, static_cast<std::uint32_t>(code), sweep.missingLeft, sweep.totals[code] - sweep.withheld,
                gain};
      }
    }
  }
  if (best.gain < smallestGain) return std::nullopt;
  return best;
}

}  // namespace opwise
