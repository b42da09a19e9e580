#pragma once

#include "trees/forest.hpp"
#include "trees/lanes.hpp"

namespace opwise {

// One row at a time, down one path of each tree.
Matrix walkMargins(const Forest& forest, const Matrix& x);

// Scores 128 rows at a time, one bit each. Every distinct question that the forest asks is answered once for all
// of them; a node then costs two logical operations, and the answers along each row's path spell its leaf.
class Scorer {
 public:
  explicit Scorer(const Forest& forest);
  [[nodiscard]] Matrix margins(const Matrix& x) const;

 private:
  // The masks of a feature are: the missing rows, then for each threshold the rows at or above it.
  struct Feature {
    std::uint32_t column;
    std::vector<float> thresholds;
    std::uint32_t firstMask;
  };
  struct Step {
    std::uint32_t node;
    std::uint32_t left;
    std::uint32_t atOrAbove;
    std::uint32_t missingRight;  // mask 0 is empty
  };
  struct Plan {
    std::size_t firstStep;
    std::vector<std::uint32_t> stepsAtDepth;
    std::size_t firstValue;  // leaves are indexed by their path, the first turn in the lowest bit
  };

  void plan(const Tree& tree, const std::vector<std::uint32_t>& featureOfColumn);
  void answerQuestions(const Matrix& x, std::size_t firstRow, std::vector<lanes::Words>& masks) const;
  void findLeaves(const Plan& plan, const lanes::Words* masks, lanes::Bytes* leaves) const;

  const Forest& forest_;
  std::vector<Feature> features_;
  std::uint32_t maskCount_ = 1;
  std::vector<std::vector<Plan>> plans_;  // by output
  std::vector<Step> steps_;
  std::vector<float> values_;
  std::vector<const Tree*> walked_;  // too deep for a path to fit in a byte, or categorical
};

}  // namespace opwise
