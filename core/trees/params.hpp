#pragma once

#include <optional>
#include <vector>

#include "data/json.hpp"

namespace opwise {

enum class Loss : std::uint8_t { kSquaredError, kLogistic, kSoftmax, kQuantile };

// XGBoost's parameters, with its meanings and defaults.
struct BoostParams {
  Loss loss = Loss::kSquaredError;
  std::string objective = "reg:squarederror";
  std::size_t classes = 0;
  std::vector<double> quantiles;
  std::size_t rounds = 10;
  std::size_t earlyStoppingRounds = 0;
  std::size_t maxDepth = 6;
  std::size_t maxBin = 256;
  double eta = 0.3;
  double minChildWeight = 1;
  double gamma = 0;
  double lambda = 1;
  double alpha = 0;
  double maxDeltaStep = 0;
  double subsample = 1;
  double colsampleByTree = 1;
  double colsampleByLevel = 1;
  double colsampleByNode = 1;
  double scalePosWeight = 1;
  std::optional<double> baseScore;
  std::vector<int> monotone;
  std::uint64_t seed = 0;

  // Overrides the named parameters, and refuses a name or a value that we cannot honour.
  [[nodiscard]] BoostParams with(const Json& overrides) const;
  [[nodiscard]] BoostParams forClasses(std::size_t count) const;
  [[nodiscard]] std::size_t outputs() const;
  [[nodiscard]] int monotoneOf(std::size_t feature) const { return feature < monotone.size() ? monotone[feature] : 0; }
};

}  // namespace opwise
