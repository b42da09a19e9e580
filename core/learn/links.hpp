#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "data/matrix.hpp"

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

inline Scores softmaxRows(Scores scores) {
  for (std::size_t row = 0; row < scores.rows; ++row) softmax(scores.row(row));
  return scores;
}

// Minus infinity for the options that are closed, so that a softmax gives them nothing.
inline std::vector<double> amongOpen(std::span<const double> scores, const std::vector<bool>& open) {
  std::vector<double> kept(scores.size());
  for (std::size_t option = 0; option < kept.size(); ++option) kept[option] = open[option] ? scores[option] : -INFINITY;
  return kept;
}

inline std::uint32_t indexOfLargest(std::span<const double> scores) {
  return static_cast<std::uint32_t>(std::ranges::max_element(scores) - scores.begin());
}

}  // namespace opwise
