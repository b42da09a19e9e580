#pragma once

#include <optional>

#include "trees/histogram.hpp"
#include "trees/params.hpp"

namespace opwise {

// Monotone constraints confine the weights of everything below a node.
struct WeightBounds {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

struct Split {
  std::uint32_t column = 0;
  std::uint32_t code = 0;  // codes up to this one go left
  bool missingLeft = false;
  GradientPair left = 0;
  double gain = 0;
};

// Bounds the gain of every split four at a time, ignoring L1 and constraints, which can only lower it.
// Then it works out exactly the few splits whose bound reaches the best found.
class SplitFinder {
 public:
  SplitFinder(const BinnedMatrix& matrix, const HistogramBuilder& layout, const Gradients& gradients,
              const BoostParams& params)
      : matrix_(matrix), layout_(layout), gradients_(gradients), params_(params) {}

  std::optional<Split> best(const Histogram& histogram, GradientPair total, WeightBounds bounds, const Rows& columns);
  [[nodiscard]] double weight(GradientPair pair, WeightBounds bounds) const;

 private:
  void boundGains(const Histogram& histogram, GradientPair total, const Rows& columns);
  [[nodiscard]] double score(GradientPair pair, double weight) const;
  [[nodiscard]] double childScores(GradientPair left, GradientPair total, WeightBounds bounds, int direction) const;

  const BinnedMatrix& matrix_;
  const HistogramBuilder& layout_;
  const Gradients& gradients_;
  const BoostParams& params_;
  std::vector<float> gainBounds_;     // laid out as a histogram; the higher of the two ways to send missing values
  std::vector<float> highestBounds_;  // of each column in the search
};

}  // namespace opwise
