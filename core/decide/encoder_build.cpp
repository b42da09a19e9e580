#include "data/decimal.hpp"
#include "data/error.hpp"
#include "data/limits.hpp"
#include "data/spelling.hpp"
#include "decide/encoder.hpp"
#include "trees/forest_json.hpp"

namespace opwise {
namespace {

bool varies(const Cohort& cohort, const std::vector<std::size_t>& slots) {
  float first = kUnknown;
  for (std::size_t at = 0; at < cohort.size(); ++at) {
    for (const auto slot : slots) {
      const float value = cohort.values(at)[slot];
      if (value < first || value > first) return true;
      first = std::fmax(first, value);
    }
  }
  return false;
}

std::vector<std::vector<float>> codingsOf(const Field& field) {
  const std::size_t count = field.choices.size();
  if (field.ordered || count <= 2) {
    const Rows ranks = allRows(count);
    return {{ranks.begin(), ranks.end()}};
  }
  std::vector oneHot(count, std::vector<float>(count));
  for (std::size_t choice = 0; choice < count; ++choice) oneHot[choice][choice] = 1;
  return oneHot;
}

}  // namespace

Encoder::Encoder(const Schema& schema, const Cohort& cohort) : schema_(&schema) {
  for (const Field& field : schema.fields()) {
    if (!field.modelled || (!field.side.empty() && field.side != schema.sides()[0])) continue;
    const auto slots = schema.slotsOfGroup(field.group);
    if (!varies(cohort, slots)) continue;
    for (const auto& coding : codingsOf(field)) {
      for (std::size_t rank = 0; rank < slots.size(); ++rank) add({slots, rank, coding});
    }
    requireAtMost("columns", width(), limits::kColumns);
  }
  observe(cohort);
}

Encoder::Encoder(const Schema& schema, const Cohort& cohort, const Json& featureNames) : schema_(&schema) {
  for (const Json& name : featureNames) {
    const std::string folded = foldName(name.get<std::string>());
    const auto field =
        std::ranges::find_if(schema.fields(), [&](const Field& f) { return std::ranges::contains(f.headers, folded); });
    if (field == schema.fields().end() || field->role != Role::kInput || field->type == FieldType::kText) {
      throw Error("wrap_unknown_feature", {{"name", name}});
    }
    const auto slot = static_cast<std::size_t>(field - schema.fields().begin());
    Column column{.slots = {slot}};
    // The model saw the table's own numbers, not our order of the choices.
    for (const Choice& choice : field->choices) {
      const bool plainYesNo = field->choiceNames() == Json::array({"no", "yes"});
      if (!choice.numericCode && !plainYesNo) throw Error("wrap_text_feature", {{"name", name}});
      column.ofChoice.push_back(static_cast<float>(choice.numericCode.value_or(choice.name == "yes" ? 1 : 0)));
    }
    add(std::move(column));
    // Such a model has no sound answer for a gap that its tables never had.
    const auto gaps = std::ranges::count_if(cohort.column(slot), [](float value) { return std::isnan(value); });
    if (std::cmp_equal(gaps, cohort.size())) throw Error("missing_column", {{"field", field->name}});
    if (std::cmp_less(gaps, limits::kSmallCount)) needed_.push_back(slot);
  }
  observe(cohort);
}

void Encoder::observe(const Cohort& cohort) {
  for (const Column& column : columns_) {
    for (const auto slot : column.slots) {
      if (std::ranges::contains(seen_, slot, &Seen::slot)) continue;
      seen_.push_back({slot, INFINITY, -INFINITY, std::vector<bool>((*schema_)[slot].choices.size())});
    }
  }
  for (std::size_t at = 0; at < cohort.size(); ++at) {
    const auto values = cohort.values(at);
    for (Seen& seen : seen_) {
      const float value = values[seen.slot];
      if (std::isnan(value)) continue;
      seen.min = std::min(seen.min, value);
      seen.max = std::max(seen.max, value);
      if (!seen.choices.empty()) seen.choices[static_cast<std::size_t>(value)] = true;
    }
  }
  std::erase_if(seen_, [](const Seen& seen) { return seen.min > seen.max; });
}

Json Encoder::toJson() const {
  Json json = {{"columns", Json::array()}, {"seen", Json::object()}};
  for (const Column& column : columns_) {
    const Field& field = (*schema_)[column.slots[0]];
    Json& entry = json["columns"].emplace_back(Json{{"field", column.slots.size() > 1 ? field.group : field.name}});
    if (column.slots.size() > 1) entry["rank"] = column.rank;
    for (std::size_t choice = 0; choice < column.ofChoice.size(); ++choice) {
      entry["values"][field.choices[choice].name] = shortest(column.ofChoice[choice]);
    }
  }
  for (const Seen& seen : seen_) {
    const Field& field = (*schema_)[seen.slot];
    Json& entry = json["seen"][field.name] =
        seen.choices.empty() ? Json::array({shortest(seen.min), shortest(seen.max)}) : Json::array();
    for (std::size_t choice = 0; choice < seen.choices.size(); ++choice) {
      if (seen.choices[choice]) entry.push_back(field.choices[choice].name);
    }
  }
  for (const auto slot : needed_) json["needed"].push_back((*schema_)[slot].name);
  return json;
}

Encoder::Encoder(const Schema& schema, const Json& json) : schema_(&schema) {
  requireAtMost("columns", json.at("columns").size(), limits::kColumns);
  for (const Json& entry : json["columns"]) {
    const std::string name = entry.at("field");
    Column column{.slots = entry.contains("rank") ? schema.slotsOfGroup(name) : std::vector{schema.slot(name)}};
    column.rank = indexBelow(entry.value("rank", Json(0)), column.slots.size());
    const Field& field = schema[column.slots[0]];
    const Json& values = member(entry, "values");
    const auto sameChoices = [&](auto slot) {
      return schema[slot].choices.size() == values.size() && schema[slot].role == Role::kInput;
    };
    requireIntact(std::ranges::all_of(column.slots, sameChoices), "a field has changed since training");
    for (const Choice& choice : field.choices)
      column.ofChoice.push_back(static_cast<float>(boundedNumber(values.at(choice.name))));
    add(std::move(column));
  }
  for (const auto& [name, entry] : json.at("seen").items()) {
    Seen& seen = seen_.emplace_back(schema.slot(name));
    for (const Choice& choice : schema[seen.slot].choices)
      seen.choices.push_back(std::ranges::contains(entry, Json(choice.name)));
    if (!seen.choices.empty()) continue;
    seen.min = readThreshold(entry.at(0));
    seen.max = readThreshold(entry.at(1));
  }
  for (const Json& name : member(json, "needed")) needed_.push_back(schema.slot(name));
}

}  // namespace opwise
