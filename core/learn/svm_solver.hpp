#pragma once

#include "data/splits.hpp"

namespace opwise {

struct SvmSolution {
  std::vector<float> multipliers;  // signed; 0 for a point that is no support vector
  float bias;
};

// A two-class machine with a radial kernel.
SvmSolution solveSvm(const Matrix& points, const Labels& labels, float cost, float gamma);

}  // namespace opwise
