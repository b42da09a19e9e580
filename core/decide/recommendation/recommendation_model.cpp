#include "decide/recommendation/recommendation_model.hpp"

#include "data/error.hpp"
#include "data/settings.hpp"
#include "data/spelling.hpp"
#include "decide/recommendation/panel.hpp"
#include "decide/recommendation/rank_outcomes.hpp"
#include "decide/recommendation/weights.hpp"
#include "learn/links.hpp"
#include "validate/class_metrics.hpp"

namespace opwise {

RecommendationModel::RecommendationModel(const RecipePtr& recipe, const Json& json)
    : Model(recipe, json),
      dimensions_(dimensionsOf(*recipe)),
      anchors_(anchorsOf(*recipe, dimensions_)),
      constants_(boundedNumbers(json.at("constants"), recipe->options.size())),
      spreads_(boundedNumbers(json.at("spreads"), dimensions_.size())) {
  Json names = Json::array();
  for (const Dimension& dimension : dimensions_) names.push_back(dimension.name());
  requireIntact(json.at("dimensions") == names && json.at("anchors") == anchors_,
                "its dimensions have changed since training");
  for (const Json& fit : json.at("fits"))
    fits_.emplace_back(fit, dimensions_, encoder().width(), recipe->options.size());
  requireIntact(!fits_.empty(), "a model does not fit its recipe");
  stances_.push_back(stanceFromJson("centre", json.at("centre")));
  for (const Json& surgeon : json.at("surgeons")) stances_.push_back(stanceFromJson(surgeon.at("name"), surgeon));
  for (const Json& profile : member(recipe->method(), "profiles")) {
    stances_.push_back(withWeights(stances_[0], profile.at("weights")));
    stances_.back().name = profile.at("name");
  }
}

Stance RecommendationModel::stanceFromJson(const std::string& name, const Json& json) const {
  Stance stance{name, {}, boundedNumbers(json.at("covariance"), dimensions_.size() * dimensions_.size())};
  for (const Dimension& dimension : dimensions_)
    stance.weights.push_back(boundedNumber(json.at("weights").at(dimension.name()).at("value")));
  return stance;
}

Stance RecommendationModel::withWeights(Stance stance, const Json& weights) const {
  const std::size_t count = dimensions_.size();
  for (const auto& [name, value] : weights.items()) {
    const auto at =
        static_cast<std::size_t>(std::ranges::find(dimensions_, name, &Dimension::name) - dimensions_.begin());
    requireRecipe(at < count, "unknown_field", name);
    stance.weights[at] = numberBetween(name, value, 0, 1000);
    // A weight that was set by hand is not uncertain.
    for (std::size_t other = 0; other < count; ++other)
      stance.covariance[(at * count) + other] = stance.covariance[(other * count) + at] = 0;
  }
  return stance;
}

const Stance* RecommendationModel::findStance(const std::string& name) const {
  const auto found =
      std::ranges::find(stances_, foldValue(name), [](const Stance& stance) { return foldValue(stance.name); });
  return found == stances_.end() ? nullptr : &*found;
}

const Stance& RecommendationModel::stanceOfRow(const Dataset& data, std::size_t row) const {
  const std::size_t slot = recipe().schema.slot("surgeon");
  const Field& field = recipe().schema[slot];
  const float value = data.values(row, slot);
  if (std::isnan(value) || (field.type != FieldType::kText && field.type != FieldType::kChoice)) return stances_[0];
  const Stance* own =
      findStance(field.type == FieldType::kText ? data.text(slot, value) : field.show(value).get<std::string>());
  return own == nullptr ? stances_[0] : *own;
}

Scores RecommendationModel::logPriors(const Profiles& profiles, const Matrix& x) const {
  return Calibration{1, constants_}.apply(profiles.logPriors(x, constants_.size()));
}

void RecommendationModel::answer(const Dataset& data, const Rows& rows, const std::vector<Ruling>& rulings,
                                 const Json& options, Answers& answers) const {
  const Json& profile = member(options, "profile");
  const Stance* chosen = profile.is_null() ? nullptr : findStance(profile);
  if (chosen == nullptr && !profile.is_null()) {
    Json names;
    for (const Stance& stance : stances_) names.push_back(stance.name);
    throw Error("unknown_profile", {{"name", profile}, {"allowed", names}});
  }
  const Matrix x = encoder().encode(data.values, rows);
  std::vector<Scores> priors;
  priors.reserve(fits_.size());
  for (const Profiles& fit : fits_) priors.push_back(logPriors(fit, x));

  for (std::size_t at = 0; at < rows.size(); ++at) {
    Json& result = answers.rows[at];
    const Ruling& ruling = rulings[at];
    Json& notes = result["notes"] = Json::array();
    if (!ruling.allowsAny()) {
      if (!ruling.stopped) notes.push_back(coded("all_excluded"));
      continue;
    }
    const auto values = data.values.row(rows[at]);
    const Stance stance =
        withWeights(chosen == nullptr ? stanceOfRow(data, rows[at]) : *chosen, member(options, "weights"));
    const auto weights = weightsFor(stance.weights, dimensions_, ruling);
    const Evidence evidence = gatherEvidence(fits_[0], dimensions_, priors[0].row(at), values);
    const Account account(recipe(), dimensions_, evidence, stance, anchors_, ruling);
    Scores replicates(0, constants_.size());
    for (std::size_t fit = 1; fit < fits_.size(); ++fit) {
      const Evidence own = gatherEvidence(fits_[fit], dimensions_, priors[fit].row(at), values);
      replicates.append(totalScores(scoreTerms(own, weights, anchors_, ruling), ruling.allowed));
    }
    result["ranking"] = rankingOf(recipe(), account.probabilities(), ruling.allowed);
    result["account"] = account.table();
    result["gaps"] = account.gapsToFirst();
    result["firmness"] = account.firmness(replicates);
    result["tippingPoint"] = account.tippingPoint(spreads_);
    result["profile"] = {{"name", stance.name}, {"weights", Json::object()}, {"influence", Json::object()}};
    for (std::size_t d = 0; d < dimensions_.size(); ++d) {
      result["profile"]["weights"][dimensions_[d].name()] = weights[d];
      result["profile"]["influence"][dimensions_[d].name()] = weights[d] * spreads_[d];
      if (!evidence.known[d]) notes.push_back(coded("dimension_unknown", {{"name", dimensions_[d].name()}}));
    }
    if (const Json& pair = member(options, "compare"); !pair.is_null()) {
      const std::size_t first = recipe().optionIndex(pair.at(0));
      const std::size_t second = recipe().optionIndex(pair.at(1));
      if (ruling.allowed[first] && ruling.allowed[second]) result["comparison"] = account.gap(first, second);
    }
  }
}

Prediction RecommendationModel::predict(const Cohort& cohort) const {
  const Scores priors = logPriors(fits_[0], encoder().encode(cohort));
  Scores chances(0, cohort.classes);
  for (std::size_t at = 0; at < cohort.size(); ++at) {
    const Ruling ruling = recipe().rule(cohort.values(at), Occasion::kPastRecord);
    const Evidence evidence = gatherEvidence(fits_[0], dimensions_, priors.row(at), cohort.values(at));
    chances.append(
        Account(recipe(), dimensions_, evidence, stanceOfRow(*cohort.data, cohort.rows[at]), anchors_, ruling)
            .probabilities());
  }
  return {cohort.labels, chances, {}};
}

Scores RecommendationModel::priorAlone(const Cohort& cohort) const {
  const Scores priors = fits_[0].logPriors(encoder().encode(cohort), cohort.classes);
  Scores open(0, cohort.classes);
  for (std::size_t at = 0; at < cohort.size(); ++at)
    open.append(amongOpen(priors.row(at), recipe().rule(cohort.values(at), Occasion::kPastRecord).allowed));
  return softmaxRows(std::move(open));
}

Json RecommendationModel::evaluate(const Cohort& cohort, const Prediction& prediction) const {
  return {
      {"priorAlone", classEstimates(priorAlone(cohort), cohort.labels, {.groups = cohort.groups, .replicates = 200})},
      {"panel", evaluateAgainstPanel(recipe(), cohort, prediction.probabilities)},
      {"byRank", outcomesByRank(recipe(), dimensions_, cohort, prediction.probabilities)}};
}

// The prior and profiles stay. The weights and constants become those of the new centre and its surgeons.
Json RecommendationModel::recalibrate(const Cohort& cohort) const {
  const Scores priors = fits_[0].logPriors(encoder().encode(cohort), cohort.classes);
  std::vector<Evidence> evidence;
  evidence.reserve(cohort.size());
  for (std::size_t at = 0; at < cohort.size(); ++at)
    evidence.push_back(gatherEvidence(fits_[0], dimensions_, priors.row(at), cohort.values(at)));
  return fitWeights(recipe(), dimensions_, cohort, evidence);
}

}  // namespace opwise
