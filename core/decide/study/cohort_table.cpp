#include "decide/study/cohort_table.hpp"

#include "data/error.hpp"
#include "data/limits.hpp"
#include "decide/study/suspects.hpp"
#include "learn/links.hpp"
#include "validate/group_tests.hpp"
#include "validate/intervals.hpp"

namespace opwise {
namespace {

Json describeNumber(const std::vector<float>& values, const Cohort& cohort) {
  std::vector<Moments> byClass(cohort.classes);
  for (std::size_t at = 0; at < values.size(); ++at) byClass[cohort.labels[at]].add(values[at]);
  Json json = {{"p", anovaP(byClass)}};
  for (const Moments& moments : byClass) {
    json["byClass"].push_back(
        moments.weight < limits::kSmallCount ? Json() : Json{{"mean", moments.mean}, {"sd", moments.sampleSd()}});
  }
  return json;
}

// The class's total less the other counts would give a hidden one away, so the largest then shows only a bound.
Json describeCounts(const std::vector<double>& counts) {
  const double answered = std::max(std::reduce(counts.begin(), counts.end()), 1.0);
  const std::size_t largest = indexOfLargest(counts);
  Json cells;
  std::optional<double> bound;
  for (const double count : counts) {
    const Json shown = publicCount(count);
    cells.push_back(shown.is_null() ? shown : Json{{"count", shown}, {"share", count / answered}});
    if (shown.is_null()) bound = bound.value_or(counts[largest]) + count - (limits::kSmallCount - 1);
  }
  if (bound && !cells[largest].is_null()) cells[largest] = {{"atLeast", std::max<double>(*bound, limits::kSmallCount)}};
  return cells;
}

Json describeChoice(const Field& field, const std::vector<float>& values, const Cohort& cohort) {
  Scores counts(field.choices.size(), cohort.classes);
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (!std::isnan(values[at])) ++counts(static_cast<std::size_t>(values[at]), cohort.labels[at]);
  }
  Json json = {{"p", chiSquaredP(counts)}};
  for (const Json& choice : field.choiceNames()) json["choices"].push_back({{"choice", choice}});
  for (std::size_t k = 0; k < cohort.classes; ++k) {
    const Json cells = describeCounts(counts.column(k));
    for (std::size_t choice = 0; choice < counts.rows; ++choice)
      json["choices"][choice]["byClass"].push_back(cells[choice]);
  }
  return json;
}

const char* suspicionOf(const Field& field, const std::vector<float>& values, const Cohort& cohort) {
  if (namedLikeId(field.name) || countsLikeId(values)) return "looks_like_id";
  if (namedLikeOutcome(field.name)) return "looks_like_outcome";
  return givesAwayLabel(values, cohort.labels, cohort.classes) ? "gives_away_outcome" : nullptr;
}

// An unreadable value in a side column costs no row, but it should not pass unseen.
void noteUnreadable(const Schema& schema, const Cohort& cohort, Json& notes) {
  std::map<std::size_t, std::pair<const Problem*, std::size_t>> bySlot;
  for (const auto row : cohort.rows) {
    for (const Problem& problem : cohort.data->problemsOf(row))
      ++bySlot.try_emplace(problem.slot, &problem, 0).first->second.second;
  }
  for (const auto& [slot, found] : bySlot)
    notes.push_back(coded("taken_as_unknown", {{"count", found.second}, {"because", toJson(*found.first, schema)}}));
}

}  // namespace

Json describeCohort(const Recipe& recipe, const Intake& intake) {
  const Cohort& cohort = intake.cohort;
  Json json = {{"rows", cohort.data->rows()},   {"used", cohort.size()},   {"leftOut", intake.leftOut},
               {"simulated", intake.simulated}, {"fields", Json::array()}, {"suspects", Json::array()},
               {"notes", Json::array()},        {"absent", Json::array()}};
  if (!cohort.groups.empty()) json["patients"] = std::ranges::max(cohort.groups) + 1;
  const auto counts = countClasses(cohort.labels, cohort.classes);
  for (std::size_t k = 0; k < counts.size(); ++k)
    json["classes"].push_back({{"name", recipe.options[k]}, {"count", publicCount(static_cast<double>(counts[k]))}});
  for (std::size_t slot = 0; slot < recipe.schema.size(); ++slot) {
    const Field& field = recipe.schema[slot];
    if (!field.modelled) continue;
    const std::vector<float> values = cohort.column(slot);
    const auto missing =
        static_cast<std::size_t>(std::ranges::count_if(values, [](float value) { return std::isnan(value); }));
    if (missing == values.size()) {
      json["absent"].push_back(field.name);
      continue;
    }
    Json& entry = json["fields"].emplace_back(field.choices.empty() ? describeNumber(values, cohort)
                                                                    : describeChoice(field, values, cohort));
    entry.update(
        {{"field", field.name}, {"missing", static_cast<double>(missing) / static_cast<double>(values.size())}});
    if (const char* code = suspicionOf(field, values, cohort))
      json["suspects"].push_back(coded(code, {{"field", field.name}}));
  }
  noteUnreadable(recipe.schema, cohort, json["notes"]);
  return json;
}

}  // namespace opwise
