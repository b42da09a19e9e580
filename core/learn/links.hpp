#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace opwise {

inline double sigmoid(double logOdds) { return 1 / (1 + std::exp(-logOdds)); }

inline double safeLog(double chance) { return std::log(std::max(chance, 1e-15)); }
inline double logit(double chance) { return safeLog(chance) - safeLog(1 - chance); }

// Turns scores into probabilities in place, and returns the log of the sum of their exponentials.
inline double softmax(std::span<double> scores) {
  const double highest = std::ranges::max(scores);
  double total = 0;
  for (double& score : scores) total += score = std::exp(score - highest);
  for (double& score : scores) score /= total;
  return highest + std::log(total);
}

inline std::uint32_t indexOfLargest(std::span<const double> scores) {
  return static_cast<std::uint32_t>(std::ranges::max_element(scores) - scores.begin());
}

}  // namespace opwise
