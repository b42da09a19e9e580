#pragma once

#include "data/matrix.hpp"

namespace opwise {

// scikit-learn's IterativeImputer with BayesianRidge: each column with gaps is regressed on all the others in turn,
// until the filled values settle. Only the training rows shape the regressions.
void imputeIteratively(Matrix& training, Matrix& heldOut);

}  // namespace opwise
