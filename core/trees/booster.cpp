#include "trees/booster.hpp"

#include <optional>

#include "data/error.hpp"
#include "trees/bins.hpp"
#include "trees/forest_json.hpp"
#include "trees/scorer.hpp"
#include "trees/shap.hpp"

namespace opwise {

struct Booster::State {
  Forest forest;
  std::optional<Scorer> scorer;
  std::optional<Explainer> explainer;
};

Booster::Booster(Forest forest) : state_(std::make_shared<State>(std::move(forest))) {}

const Forest& Booster::forest() const { return state_->forest; }

void Booster::check(const Matrix& x) const {
  if (x.columns != forest().features)
    throw Error("wrong_columns", {{"count", x.columns}, {"expected", forest().features}});
  requireNoInfinity(x);
}

Matrix Booster::margins(const Matrix& x) const {
  constexpr std::size_t kFewRows = 16;
  check(x);
  if (x.rows < kFewRows) return walkMargins(forest(), x);
  auto& scorer = state_->scorer;
  return (scorer ? *scorer : scorer.emplace(forest())).margins(x);
}

const Explainer& Booster::explainer() const {
  auto& explainer = state_->explainer;
  return explainer ? *explainer : explainer.emplace(forest());
}

Matrix Booster::shap(const Matrix& x) const {
  check(x);
  if (static_cast<double>(x.rows) * static_cast<double>(forest().outputs() * (x.columns + 1)) > 5e8)
    throw Error("out_of_memory");
  return explainer().explain(x);
}

Matrix Booster::quickShap(const Matrix& x) const {
  if (x.rows != 1) return shap(x);
  check(x);
  return explainer().explainOne(x.row(0));
}

Booster boosterFromJson(const Json& json, std::size_t features, std::size_t outputs) {
  Forest forest = forestFromJson(json);
  requireIntact(forest.features == features && forest.outputs() == outputs, "a model does not fit its recipe");
  return Booster(std::move(forest));
}

}  // namespace opwise
