#pragma once

#include <span>
#include <vector>

#include "data/matrix.hpp"

namespace opwise {

// One byte for each row. Code 0 is "missing" in a column that has missing values.
struct BinnedColumn {
  std::vector<std::uint8_t> codes;
  std::vector<float> edges;  // a row's code is at most c exactly when its value is below edges[c]
  bool hasMissing = false;

  [[nodiscard]] std::size_t size() const { return edges.size(); }
};

// The training rows choose the edges. Held-out rows follow them, so that growing a tree scores them too.
struct BinnedMatrix {
  BinnedMatrix(const Matrix& training, const Matrix& heldOut, std::size_t maxBin);

  std::size_t trainingRows;
  std::size_t rows;
  std::vector<BinnedColumn> columns;
};

// For each value, how many of the sorted edges are at or below it; 0 for NaN. Sizes are multiples of 8.
void rankValues(std::span<const float> edges, std::span<const float> values, std::uint32_t* ranks);

// A radix sort. The values hold no NaN.
void sortValues(std::vector<float>& values);

void requireNoInfinity(const Matrix& x);

}  // namespace opwise
