#include "trees/params.hpp"

#include "data/error.hpp"
#include "data/limits.hpp"
#include "data/settings.hpp"

namespace opwise {
namespace {

template <class T>
struct Setting {
  std::vector<std::string_view> names;
  T BoostParams::* target;
  double low;
  double high;
};

constexpr double kLarge = 1e12;
constexpr double kTiny = 1e-9;

template <class T>
bool apply(const std::vector<Setting<T>>& settings, const std::string& name, const Json& value, BoostParams& params) {
  const auto found =
      std::ranges::find_if(settings, [&](const auto& s) { return std::ranges::contains(s.names, name); });
  if (found == settings.end()) return false;
  params.*(found->target) = static_cast<T>(numberBetween(name, value, found->low, found->high, std::is_integral_v<T>));
  return true;
}

bool applyNumber(const std::string& name, const Json& value, BoostParams& params) {
  static const std::vector<Setting<double>> kReals = {{{"eta", "learning_rate"}, &BoostParams::eta, 0, 100},
                                                      {{"min_child_weight"}, &BoostParams::minChildWeight, 0, kLarge},
                                                      {{"gamma", "min_split_loss"}, &BoostParams::gamma, 0, kLarge},
                                                      {{"lambda", "reg_lambda"}, &BoostParams::lambda, 0, kLarge},
                                                      {{"alpha", "reg_alpha"}, &BoostParams::alpha, 0, kLarge},
                                                      {{"max_delta_step"}, &BoostParams::maxDeltaStep, 0, kLarge},
                                                      {{"subsample"}, &BoostParams::subsample, kTiny, 1},
                                                      {{"colsample_bytree"}, &BoostParams::colsampleByTree, kTiny, 1},
                                                      {{"colsample_bylevel"}, &BoostParams::colsampleByLevel, kTiny, 1},
                                                      {{"colsample_bynode"}, &BoostParams::colsampleByNode, kTiny, 1},
                                                      {{"scale_pos_weight"}, &BoostParams::scalePosWeight, kTiny, 1e6}};
  static const std::vector<Setting<std::size_t>> kCounts = {
      {{"rounds", "n_estimators", "num_boost_round"}, &BoostParams::rounds, 0, limits::kRounds},
      {{"early_stopping_rounds"}, &BoostParams::earlyStoppingRounds, 0, limits::kRounds},
      {{"max_depth"}, &BoostParams::maxDepth, 0, limits::kTreeDepth},
      {{"max_bin"}, &BoostParams::maxBin, 2, 256},
      {{"num_class"}, &BoostParams::classes, 0, limits::kBoosterOutputs}};
  return apply(kReals, name, value, params) || apply(kCounts, name, value, params);
}

Loss lossNamed(const std::string& objective) {
  if (objective == "reg:squarederror") return Loss::kSquaredError;
  if (objective == "binary:logistic" || objective == "reg:logistic") return Loss::kLogistic;
  if (objective == "multi:softprob" || objective == "multi:softmax") return Loss::kSoftmax;
  if (objective == "reg:quantileerror") return Loss::kQuantile;
  throw Error("unsupported", {{"name", objective}});
}

// XGBoost takes a list as a number, as an array, or as the text "(1,0,-1)".
std::vector<double> listBetween(const std::string& name, Json value, double low, double high, bool whole) {
  if (value.is_string()) {
    auto text = value.get<std::string>();
    std::ranges::replace(text, '(', '[');
    std::ranges::replace(text, ')', ']');
    value = parseJson(text);
  }
  std::vector<double> numbers;
  for (const Json& item : value) numbers.push_back(numberBetween(name, item, low, high, whole));
  return numbers;
}

bool changesNothing(const std::string& name, const Json& value) {
  static const Json kOnlyChoices = {{"tree_method", "hist"}, {"booster", "gbtree"}, {"grow_policy", "depthwise"},
                                    {"device", "cpu"},       {"max_leaves", 0},     {"num_parallel_tree", 1}};
  return value.is_null() || name == "nthread" || name == "n_jobs" || name == "verbosity" ||
         member(kOnlyChoices, name) == value ||
         (name == "eval_metric" &&
          (value == "logloss" || value == "mlogloss" || value == "rmse" || value == "quantile"));
}

}  // namespace

BoostParams BoostParams::with(const Json& overrides) const {
  BoostParams params = *this;
  for (const auto& [name, value] : overrides.items()) {
    if (changesNothing(name, value) || applyNumber(name, value, params)) continue;
    if (name == "objective") {
      params.objective = value.get<std::string>();
      params.loss = lossNamed(params.objective);
    } else if (name == "seed" || name == "random_state") {
      params.seed = static_cast<std::uint64_t>(numberBetween(name, value, 0, 0x1p53, true));
    } else if (name == "base_score") {
      params.baseScore = numberBetween(name, value, -kLarge, kLarge);
    } else if (name == "quantile_alpha") {
      params.quantiles = listBetween(name, value, kTiny, 1 - kTiny, false);
    } else if (name == "monotone_constraints") {
      const auto directions = listBetween(name, value, -1, 1, true);
      params.monotone.assign(directions.begin(), directions.end());
    } else {
      throw Error("unsupported", {{"name", name}});
    }
  }
  if (params.maxDepth == 0) params.maxDepth = limits::kTreeDepth;
  return params;
}

BoostParams BoostParams::forClasses(std::size_t count) const {
  return with(
      {{"objective", count == 2 ? "binary:logistic" : "multi:softprob"}, {"num_class", count == 2 ? 0 : count}});
}

std::size_t BoostParams::outputs() const {
  if (loss == Loss::kSoftmax && classes < 2) throw Error("parameter_needed", {{"name", "num_class"}});
  if (loss == Loss::kQuantile && quantiles.empty()) throw Error("parameter_needed", {{"name", "quantile_alpha"}});
  if (loss == Loss::kSoftmax) return classes;
  return loss == Loss::kQuantile ? quantiles.size() : 1;
}

}  // namespace opwise
