#include "decide/cohort.hpp"

#include "data/dates.hpp"
#include "data/decimal.hpp"
#include "trees/bins.hpp"

namespace opwise {

Grouping groupBy(const Cohort& cohort, const Schema& schema, std::size_t slot, std::size_t bands) {
  const Field& field = schema[slot];
  const std::vector<float> values = cohort.column(slot);
  const BinnedMatrix binned(field.type == FieldType::kNumber ? Matrix(values, 1) : Matrix(), {}, bands);
  // Sorted by name, so that the order of a table's rows changes nothing.
  std::map<std::pair<float, std::string>, Rows> groups;
  for (std::uint32_t at = 0; at < values.size(); ++at) {
    if (std::isnan(values[at])) continue;
    std::pair<float, std::string> key{values[at], ""};
    if (field.type == FieldType::kNumber) key.first = binned.columns[0].codes[at];
    if (field.type == FieldType::kText) key = {0, cohort.data->text(slot, values[at])};
    if (field.type == FieldType::kDate) key = {0, std::to_string(yearOf(values[at]))};
    groups[key].push_back(at);
  }
  Grouping grouping;
  for (auto& [key, members] : groups) {
    if (field.type == FieldType::kNumber) {
      const auto [from, to] = std::ranges::minmax(pick(values, members));
      grouping.names.push_back({{"from", shortest(from)}, {"to", shortest(to)}});
    } else {
      grouping.names.push_back(field.type == FieldType::kChoice ? field.show(key.first) : Json(key.second));
    }
    grouping.members.push_back(std::move(members));
  }
  return grouping;
}

}  // namespace opwise
