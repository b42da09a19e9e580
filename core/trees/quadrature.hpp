#pragma once

#include <vector>

namespace opwise {

struct Quadrature {
  std::vector<float> points;
  std::vector<float> weights;
};

// On [0, 1]; exact for polynomials of degree below 2 * count. Points of no weight fill the last vector.
Quadrature gaussLegendre(std::size_t count);

}  // namespace opwise
