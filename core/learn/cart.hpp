#pragma once

#include "learn/examples.hpp"
#include "trees/forest.hpp"

namespace opwise {

struct CartParams {
  std::size_t maxDepth = 200;
  std::size_t maxLeaves = 0;         // 0 for no limit; otherwise the best split anywhere goes first
  double minLeaf = 1;                // by weight
  std::size_t featuresPerSplit = 0;  // 0 for all
};

// A leaf's value is its row in `weights`, which holds the weight of each class that reached it.
struct ClassTree {
  Tree tree;
  Matrix weights;

  [[nodiscard]] std::span<const float> weightsFor(std::span<const float> row) const {
    return weights.row(static_cast<std::size_t>(tree.nodes[tree.leafOf(row)].value));
  }
};

// Classification trees by Gini impurity, with exact splits halfway between values, as scikit-learn grows them.
class Cart {
 public:
  explicit Cart(const Examples& examples);

  // Rows of weight 0 take no part.
  [[nodiscard]] ClassTree grow(const std::vector<float>& weights, const CartParams& params, Random& random) const;

 private:
  class Growth;

  const Examples& examples_;
  std::vector<std::vector<float>> values_;  // each column's distinct values, sorted
  Grid<std::uint32_t> ranks_;               // column by column; 0 for unknown, else 1 + the index in values_
};

}  // namespace opwise
