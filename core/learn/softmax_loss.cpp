#include "learn/softmax_loss.hpp"

#include "trees/lanes.hpp"

namespace opwise {

// Eigen's own exp and log use instructions that WebAssembly can only imitate, one lane at a time.
double scoresToErrors(Eigen::MatrixXf& scores, std::span<const std::uint32_t> labels, const Eigen::ArrayXf& weights) {
  const auto ownScore = [&](Eigen::Index row) -> float& { return scores(row, asIndex(labels[row])); };
  Eigen::ArrayXf perRow = scores.col(0);
  for (const auto column : scores.colwise()) perRow = perRow.max(column.array());
  scores.array().colwise() -= perRow;
  double loss = 0;
  for (Eigen::Index row = 0; row < scores.rows(); ++row) loss -= weights[row] * ownScore(row);

  // The floor keeps later products clear of denormals, which are very slow.
  lanes::apply(scores.data(), scores.size(),
               [](lanes::Floats score) { return lanes::exp(lanes::max(score, lanes::splat(-40))); });
  perRow.setZero();
  for (const auto column : scores.colwise()) perRow += column.array();
  scores.array().colwise() *= (weights / perRow).eval();
  lanes::apply(perRow.data(), perRow.size(), lanes::log);
  for (Eigen::Index row = 0; row < scores.rows(); ++row) {
    ownScore(row) -= weights[row];
    loss += weights[row] * perRow[row];
  }
  return loss;
}

}  // namespace opwise
