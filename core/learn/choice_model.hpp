#pragma once

#include "data/splits.hpp"

namespace opwise {

// Conditional logit: an option's score is its offset, plus its terms times weights that all options share,
// plus a constant of its own if asked for. MUDI's weights and every calibration are fits of this one model.
struct Choices {
  Scores offsets;  // rows × options; minus infinity for an option that was not available
  Scores terms;    // (rows × options) × terms
  Labels chosen;
  bool constants = false;
};

// A normal prior on a weight, and a bound below it. The default says next to nothing.
struct WeightPrior {
  double mean = 0;
  double sd = 1e4;
  double lowest = -std::numeric_limits<double>::infinity();
};

struct ChoiceFit {
  std::vector<double> weights;
  std::vector<double> constants;  // the first is 0
  Scores covariance;              // of the weights
  double logLikelihood = 0;

  [[nodiscard]] double standardError(std::size_t term) const { return std::sqrt(covariance(term, term)); }
};

// Newton's method on the weights that are off their bounds. The loss is convex, so it finds the one optimum.
ChoiceFit fitChoices(const Choices& choices, const std::vector<WeightPrior>& priors);

}  // namespace opwise
