#pragma once

#include "trees/bins.hpp"
#include "trees/forest.hpp"
#include "trees/objective.hpp"

namespace opwise {

struct Boosted {
  Forest forest;
  std::vector<double> heldOutLoss;  // before the first round, then after each; empty without held-out labels
  Matrix heldOutMargins;            // after the last round grown
  std::size_t bestRound = 1;
};

// Held-out rows are those of `rows` past the training rows. A search can reuse one binning for all its candidates.
Boosted boost(const BinnedMatrix& rows, const Targets& training, const Targets& heldOut, const BoostParams& params);

Forest boost(const Matrix& x, const Targets& targets, const BoostParams& params);

}  // namespace opwise
