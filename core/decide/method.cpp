#include "decide/method.hpp"

#include "data/error.hpp"
#include "data/order.hpp"

namespace opwise {

Json Answers::explanation(std::span<const double> byField) {
  Json json = Json::object();
  json["baseline"] = byField.back();
  json["contributions"] = numbers.size();
  numbers.append_range(byField.first(byField.size() - 1));
  return json;
}

Labels Method::labelsOf(const Cohort& cohort) const {
  const std::vector<float> chosen = cohort.column(recipe_->chosen);
  return {chosen.begin(), chosen.end()};
}

void Method::planSearch(Job& /*job*/, const Cohort& /*training*/, const Cohort& /*test*/, const Json& /*search*/,
                        const FitSettings& /*settings*/, const Deliver& /*deliver*/) const {
  throw Error("recipe_not_for_kind", {{"name", "search"}});
}

void Method::planComparison(Job& /*job*/, const Cohort& /*training*/, const Cohort& /*test*/,
                            const FitSettings& /*settings*/, const Deliver& /*deliver*/) const {
  throw Error("recipe_not_for_kind", {{"name", "compare"}});
}

std::shared_ptr<const Method> methodOf(const RecipePtr& recipe) {
  if (recipe->kind == Kind::kTriage) return triageMethod(recipe);
  return recipe->kind == Kind::kSelection ? selectionMethod(recipe) : recommendationMethod(recipe);
}

Json rankingOf(const Recipe& recipe, std::span<const double> probabilities, const std::vector<bool>& allowed) {
  Json ranking = Json::array();
  for (const auto option : orderBy(probabilities, Order::kLargestFirst)) {
    if (allowed[option])
      ranking.push_back({{"option", recipe.options[option]}, {"probability", probabilities[option]}});
  }
  return ranking;
}

}  // namespace opwise
