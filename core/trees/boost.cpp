#include "trees/boost.hpp"

#include "data/error.hpp"
#include "data/limits.hpp"
#include "trees/grower.hpp"
#include "trees/lanes.hpp"

namespace opwise {
namespace {

void requireShape(const Targets& targets, std::size_t rows) {
  if (targets.labels.size() != rows) throw Error("wrong_length", {{"name", "labels"}, {"expected", rows}});
  if (!targets.weights.empty() && targets.weights.size() != rows) {
    throw Error("wrong_length", {{"name", "weights"}, {"expected", rows}});
  }
}

void checkRequest(const BinnedMatrix& rows, const Targets& training, const Targets& heldOut,
                  const BoostParams& params) {
  if (rows.trainingRows == 0 || rows.columns.empty()) throw Error("empty_table");
  requireAtMost("columns", rows.columns.size(), limits::kBoosterColumns);
  requireShape(training, rows.trainingRows);
  if (!heldOut.labels.empty()) requireShape(heldOut, rows.rows - rows.trainingRows);
  if (params.earlyStoppingRounds > 0 && heldOut.labels.empty())
    throw Error("parameter_needed", {{"name", "validation"}});
  if (params.monotone.size() > rows.columns.size()) {
    throw Error("wrong_length", {{"name", "monotone_constraints"}, {"expected", rows.columns.size()}});
  }
}

// A quantile need not respect the bounds that growing kept, so neighbours that cross are clamped at their midpoint.
std::pair<float, float> restoreMonotone(Tree& tree, std::uint32_t at, const BoostParams& params, float low = -INFINITY,
                                        float high = INFINITY) {
  Node& node = tree.nodes[at];
  if (node.isLeaf()) {
    node.value = std::clamp(node.value, low, high);
    return {node.value, node.value};
  }
  const int direction = params.monotoneOf(node.feature);
  const std::uint32_t lower = node.left + (direction < 0 ? 1 : 0);
  const std::uint32_t upper = node.left + (direction < 0 ? 0 : 1);
  auto below = restoreMonotone(tree, lower, params, low, high);
  auto above = restoreMonotone(tree, upper, params, low, high);
  if (direction != 0 && below.second > above.first) {
    const float middle = std::midpoint(below.second, above.first);
    below = restoreMonotone(tree, lower, params, low, middle);
    above = restoreMonotone(tree, upper, params, middle, high);
  }
  return {std::min(below.first, above.first), std::max(below.second, above.second)};
}

void finishTree(Tree& tree, const Grower& grower, const Objective& objective, const BoostParams& params,
                std::span<float> margins) {
  if (params.loss == Loss::kQuantile) {
    for (const auto& [node, rows] : grower.leaves()) {
      tree.nodes[node].value =
          static_cast<float>(params.eta) * objective.residualQuantile(margins, rows.sampled, tree.output);
    }
    if (!params.monotone.empty()) restoreMonotone(tree, 0, params);
  }
  for (const auto& [node, rows] : grower.leaves()) {
    const float value = tree.nodes[node].value;
    for (const auto run : {rows.sampled, rows.others}) {
#pragma unroll 4
      for (const auto row : run) margins[row] += value;
    }
  }
}

}  // namespace

Boosted boost(const BinnedMatrix& rows, const Targets& training, const Targets& heldOut, const BoostParams& params) {
  const std::size_t outputs = params.outputs();
  checkRequest(rows, training, heldOut, params);
  Objective objective(params, training, 0);
  Objective judge(params, heldOut, rows.trainingRows);
  Boosted result{
      {rows.columns.size(), objective.baseMargins(), {}}, {}, Matrix(rows.rows - rows.trainingRows, outputs)};
  Matrix margins(outputs, rows.rows + lanes::kWidth);
  for (std::size_t output = 0; output < outputs; ++output)
    std::ranges::fill(margins.row(output), result.forest.base[output]);

  Grower grower(rows, params);
  std::vector<float> gradients(objective.paddedRows());
  std::vector<float> hessians(objective.paddedRows());
  std::size_t& bestRound = result.bestRound;
  if (!heldOut.labels.empty()) result.heldOutLoss.push_back(judge.meanLoss(margins));
  for (std::size_t round = 1; round <= params.rounds; ++round) {
    objective.startRound(margins);
    for (std::size_t output = 0; output < outputs; ++output) {
      Tree& tree = result.forest.trees.emplace_back(grower.grow([&](std::size_t ahead, Gradients& quantised) {
        if (output + ahead == outputs) return false;
        objective.differentiate(margins, output + ahead, gradients, hessians);
        quantised.quantise(gradients, hessians);
        return true;
      }));
      tree.output = static_cast<std::uint32_t>(output);
      finishTree(tree, grower, objective, params, margins.row(output));
    }
    if (heldOut.labels.empty()) continue;
    result.heldOutLoss.push_back(judge.meanLoss(margins));
    if (result.heldOutLoss[round] < result.heldOutLoss[bestRound]) bestRound = round;
    if (params.earlyStoppingRounds > 0 && round - bestRound >= params.earlyStoppingRounds) break;
  }
  for (std::size_t row = 0; row < result.heldOutMargins.rows; ++row) {
    for (std::size_t output = 0; output < outputs; ++output) {
      result.heldOutMargins(row, output) = margins(output, rows.trainingRows + row);
    }
  }
  return result;
}

Forest boost(const Matrix& x, const Targets& targets, const BoostParams& params) {
  return boost(BinnedMatrix(x, {}, params.maxBin), targets, {}, params).forest;
}

}  // namespace opwise
