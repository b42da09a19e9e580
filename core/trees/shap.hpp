#pragma once

#include <array>

#include "trees/forest.hpp"
#include "trees/lanes.hpp"
#include "trees/quadrature.hpp"

namespace opwise {

// Exact TreeSHAP (docs/trees.md derives it). Let each feature be known with chance t. A split then sends the
// share cover + pull * blend(t) of a row to the left, and a feature's Shapley value is the integral over t of
//   (weight reaching the split) * (left value - right value) * pull * blend'(t),
// summed over its splits. That sum is a polynomial, which a few quadrature points integrate exactly.
class Explainer {
 public:
  explicit Explainer(const Forest& forest);

  // For each row and output: a value for each feature, then the baseline.
  [[nodiscard]] Matrix explain(const Matrix& x) const;

  // The same for one row, several times sooner, and equal up to rounding.
  [[nodiscard]] Matrix explainOne(std::span<const float> row) const;

 private:
  static constexpr std::int32_t kNone = -1;

  struct Step {
    std::uint32_t question;
    std::uint32_t slot;  // of the feature's running total
    float threshold;
    float leftCover;                    // as a share of the two children's
    float earlierCover;                 // the product of the shares at earlier splits of this feature
    std::int32_t earlierLevel;          // 2 * depth + side of the last such split, or kNone
    std::int32_t earlierEdge;           // 2 * step + side of the same
    std::array<std::int32_t, 2> child;  // the next step, counted from the tree's first; kNone for a leaf
    std::array<float, 2> leaf;          // 0 where there is a next step
  };
  // A column in which "goes left" is always "below the threshold", whatever the split does with missing values.
  struct Question {
    std::uint32_t feature;
    float missingAs;
    const Tree* tree;  // these two only for a categorical split
    const Node* node;

    [[nodiscard]] lanes::Floats answer(lanes::Floats values) const;
  };
  struct Plan {
    std::uint32_t root;
    std::uint32_t innerSteps;  // these come first, parents before children; the others end in two leaves
    std::uint32_t steps;
    std::uint32_t points;
  };
  struct Planner;
  struct Block;

  [[nodiscard]] Matrix baselineRows(std::size_t rows) const;

  const Forest& forest_;
  std::vector<Question> questions_;
  std::vector<std::uint32_t> outputCells_;  // where each slot goes in a row of the result
  std::vector<Step> steps_;
  std::vector<Plan> plans_;
  std::vector<Quadrature> rules_;  // by number of points
  std::vector<double> baselines_;
  std::size_t depth_ = 0;
  std::size_t mostSteps_ = 0;
};

}  // namespace opwise
