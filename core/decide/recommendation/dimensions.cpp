#include "decide/recommendation/dimensions.hpp"

#include "data/decimal.hpp"
#include "data/error.hpp"
#include "data/limits.hpp"
#include "learn/standardiser.hpp"
#include "validate/distributions.hpp"

namespace opwise {
namespace {

constexpr std::size_t kPerMeasure = 3;

// The change in a measure is Gaussian, with the mean intercept + slope * before. The paper's slope is 0.
struct Change {
  double intercept;
  double slope;
  double sd;
  double records;
};

Change fitChange(const std::vector<float>& before, const std::vector<float>& after, bool adjusted) {
  Moments starts;
  Moments changes;
  Moments sums;
  for (std::size_t at = 0; at < before.size(); ++at) {
    if (std::isnan(before[at]) || std::isnan(after[at])) continue;
    starts.add(shortest(before[at]));
    changes.add(shortest(after[at]) - shortest(before[at]));
    sums.add(shortest(after[at]));
  }
  const double products = (sums.squares - starts.squares - changes.squares) / 2;
  const bool sloped = adjusted && starts.variance() > 1e-12;
  const double slope = sloped ? products / starts.squares : 0;
  const double freedom = std::max(1.0, changes.weight - (sloped ? 2 : 1));
  return {changes.mean - (slope * starts.mean), slope,
          std::sqrt(std::max(0.0, changes.squares - (slope * products)) / freedom), changes.weight};
}

}  // namespace

Dimension::Dimension(const Recipe& recipe, const Json& json) : recipe_(&recipe), name_(json.at("name")) {
  const std::string type = json.at("type");
  if (json.contains("weight")) assumedWeight_ = boundedNumber(json["weight"]);
  requireRecipe(assumedWeight_.value_or(0) >= 0, "range", name_);
  if (type == "cure") {
    type_ = Type::kCure;
    adjusted_ = json.value("adjustForBefore", false);
    readMeasures(json);
    return;
  }
  direction_ = json.value("better", "lower") == "higher" ? 1 : -1;
  if (type == "mean") {
    type_ = Type::kMean;
    meanSlot_ = recipe.schema.slot(json.at("field"), FieldType::kNumber, Role::kOutcome);
    return;
  }
  if (type != "given") throw Error("unsupported", {{"name", type}});
  for (const auto& [option, value] : json.at("values").items()) std::ignore = recipe.optionIndex(option);
  for (const std::string& option : recipe.options) {
    const Json& value = member(json["values"], option);
    const Formula& formula = given_.emplace_back(recipe.schema.compile(value.is_null() ? Json(0) : value));
    if (formula.slots().empty() && !(formula.evaluate({}) > 0))
      throw Error("not_positive", {{"name", name_}, {"option", option}});
  }
}

void Dimension::readMeasures(const Json& json) {
  const Schema& schema = recipe_->schema;
  for (const auto& [option, region] : member(json, "regions").items()) std::ignore = recipe_->optionIndex(option);
  for (const Json& entry : json.at("measures")) {
    Measure& measure = measures_.emplace_back(schema.slot(entry.at("before"), FieldType::kNumber, Role::kInput),
                                              schema.slot(entry.at("after"), FieldType::kNumber, Role::kOutcome));
    for (const std::string& option : recipe_->options) {
      const Json& own = member(member(member(json, "regions"), option), entry["before"]);
      const Json& bounds = own.is_null() ? entry : own;
      Region& region = measure.regions.emplace_back();
      if (bounds.contains("atLeast")) region.atLeast = schema.compile(bounds["atLeast"]);
      if (bounds.contains("atMost")) region.atMost = schema.compile(bounds["atMost"]);
    }
  }
  requireRecipe(!measures_.empty(), "no_choices", name_);
}

std::pair<double, double> Dimension::Region::bounds(std::span<const float> values) const {
  return {atLeast.empty() ? -INFINITY : atLeast.evaluate(values), atMost.empty() ? INFINITY : atMost.evaluate(values)};
}

bool Dimension::constant() const {
  return type_ != Type::kCure &&
         std::ranges::all_of(given_, [](const Formula& formula) { return formula.slots().empty(); });
}

std::vector<double> Dimension::fitProfile(const Cohort& cohort, bool strict) const {
  std::vector<double> profile;
  for (std::uint32_t option = 0; type_ != Type::kGiven && option < cohort.classes; ++option) {
    Rows rows = allRows(cohort.size());
    std::erase_if(rows, [&](auto at) { return cohort.labels[at] != option; });
    const Cohort records = cohort.subset(rows);
    const auto require = [&](bool holds, const char* code, std::size_t slot, double count) {
      if (holds || !strict) return;
      throw Error(code, {{"name", name_},
                         {"option", recipe_->options[option]},
                         {"field", recipe_->schema[slot].name},
                         {"count", count},
                         {"needed", limits::kSmallCount}});
    };
    if (type_ == Type::kMean) {
      const Moments costs = columnMoments(Matrix(records.column(meanSlot_), 1))[0];
      require(costs.weight >= limits::kSmallCount, "too_few_records", meanSlot_, costs.weight);
      require(costs.mean > 0, "not_positive", meanSlot_, costs.weight);
      profile.push_back(roundToDigits(std::max(costs.mean, 1e-9), 4));
    }
    for (const Measure& measure : measures_) {
      const Change change = fitChange(records.column(measure.before), records.column(measure.after), adjusted_);
      require(change.records >= limits::kSmallCount, "too_few_records", measure.after, change.records);
      require(change.sd > 1e-6, "no_variance_in_option", measure.after, change.records);
      for (const double value : {change.intercept, change.slope, std::max(change.sd, 1e-6)})
        profile.push_back(roundToDigits(value, 4));
    }
  }
  return profile;
}

std::vector<double> Dimension::profileFromJson(const Json& json) const {
  const std::size_t perOption = type_ == Type::kMean ? 1 : kPerMeasure * measures_.size();
  auto profile = boundedNumbers(json, perOption * recipe_->options.size());
  for (std::size_t at = 0; at < profile.size(); ++at) {
    requireIntact(profile[at] > 1e-12 || (type_ == Type::kCure && at % kPerMeasure < 2),
                  "a mean cost or an SD is not positive");
  }
  return profile;
}

// Equation 13, with independent Gaussian changes.
double Dimension::logCure(const double* profile, std::span<const float> values, std::size_t option) const {
  constexpr double kHopeless = -1e4;
  double total = 0;
  for (const Measure& measure : measures_) {
    const auto [low, high] = measure.regions[option].bounds(values);
    const double centre = (values[measure.before] * (1 + profile[1])) + profile[0];
    if (std::isnan(centre) || std::isnan(low) || std::isnan(high)) return NAN;
    total += std::fmax(logNormalBetween((low - centre) / profile[2], (high - centre) / profile[2]), kHopeless);
    profile += kPerMeasure;
  }
  return total;
}

std::vector<double> Dimension::logIndices(const std::vector<double>& profile, std::span<const float> values) const {
  std::vector<double> indices(recipe_->options.size());
  for (std::size_t option = 0; option < indices.size(); ++option) {
    if (type_ == Type::kCure) {
      indices[option] = logCure(&profile[kPerMeasure * measures_.size() * option], values, option);
    } else {
      indices[option] = direction_ * std::log(type_ == Type::kMean ? profile[option] : given_[option].evaluate(values));
    }
    if (!std::isfinite(indices[option])) return {};
  }
  return indices;
}

double Dimension::cured(std::span<const float> values, std::size_t option) const {
  double inside = type_ == Type::kCure ? 1 : NAN;
  for (const Measure& measure : measures_) {
    const auto [low, high] = measure.regions[option].bounds(values);
    const double after = shortest(values[measure.after]);
    if (std::isnan(after) || std::isnan(low) || std::isnan(high)) return NAN;
    if (after < low - 1e-9 || after > high + 1e-9) inside = 0;
  }
  return inside;
}

std::vector<Dimension> dimensionsOf(const Recipe& recipe) {
  std::vector<Dimension> dimensions;
  requireAtMost("classes", member(recipe.method(), "dimensions").size(), limits::kClasses);
  for (const Json& json : member(recipe.method(), "dimensions")) {
    const std::string name = json.at("name");
    requireRecipe(name != "prior" && name != "preference" && !std::ranges::contains(dimensions, name, &Dimension::name),
                  "repeated", name);
    dimensions.emplace_back(recipe, json);
  }
  for (const Rule& rule : recipe.rules) {
    requireRecipe(rule.effect != Effect::kIgnore || std::ranges::contains(dimensions, rule.dimension, &Dimension::name),
                  "unknown_field", rule.dimension);
  }
  return dimensions;
}

}  // namespace opwise
