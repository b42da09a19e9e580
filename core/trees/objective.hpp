#pragma once

#include <span>
#include <vector>

#include "data/matrix.hpp"
#include "trees/params.hpp"

namespace opwise {

struct Targets {
  std::vector<float> labels;
  std::vector<float> weights;  // empty when all are 1
  Matrix shares;               // softmax only: a row for each class, to train on in place of the labels
};

// A loss over a run of rows. Margins come as one matrix row for each output, with 4 spare cells at its end.
class Objective {
 public:
  Objective(const BoostParams& params, const Targets& targets, std::size_t firstRow);

  [[nodiscard]] std::size_t paddedRows() const { return labels_.size(); }
  [[nodiscard]] std::vector<float> baseMargins() const;

  // All the trees of one round see the margins as they stood at its start.
  void startRound(const Matrix& margins);
  void differentiate(const Matrix& margins, std::size_t output, std::span<float> gradients,
                     std::span<float> hessians) const;
  double meanLoss(const Matrix& margins);

  // The pinball loss has no curvature, so a leaf takes the quantile of its residuals instead of a Newton step.
  [[nodiscard]] float residualQuantile(std::span<const float> margins, std::span<const std::uint32_t> rows,
                                       std::size_t output) const;

 private:
  [[nodiscard]] double labelMean() const;

  const BoostParams& params_;
  std::size_t firstRow_;
  std::size_t rows_;
  std::vector<float> labels_;
  std::vector<float> weights_;
  Matrix shares_;
  Matrix probabilities_;
};

}  // namespace opwise
