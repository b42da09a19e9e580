#pragma once

#include <string>

#include "learn/examples.hpp"

namespace opwise {

enum class Rebalancing : std::uint8_t { kNone, kWeights, kSmote, kUndersample };

constexpr std::size_t kSmoteNeighbours = 5;

Rebalancing rebalancingNamed(const std::string& name);

// Refuses, before any work, classes so small that some training fold would lack SMOTE's neighbours.
void requireSmoteRows(const Labels& labels, const std::vector<std::string>& classNames);

// Gives every class the same total weight. For training folds only: a score fitted on these is not a risk.
Examples rebalance(Examples examples, Rebalancing method, Random random);

}  // namespace opwise
