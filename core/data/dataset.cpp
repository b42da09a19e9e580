#include "data/dataset.hpp"

#include <unordered_map>

#include "data/cells.hpp"
#include "data/decimal.hpp"
#include "data/error.hpp"
#include "data/spelling.hpp"

namespace opwise {
namespace {

class Reader {
 public:
  Reader(const Schema& schema, Dataset& data) : schema_(schema), data_(data) {}

  void readColumn(std::size_t slot, const TextColumn& column, std::size_t firstRow, char decimalMark) {
    const Field& field = schema_[slot];
    const auto cells =
        field.type == FieldType::kText ? intern(slot, column.texts) : readCells(field, column.texts, decimalMark);
    std::vector<std::shared_ptr<const Json>> causes(cells.size());
    for (std::size_t at = 0; at < column.cells.size(); ++at) {
      const Cell& cell = cells.at(column.cells[at]);
      data_.values(firstRow + at, slot) = cell.value;
      if (cell.problem.is_null()) continue;
      auto& cause = causes[column.cells[at]];
      if (!cause) cause = std::make_shared<const Json>(cell.problem);
      data_.problems[static_cast<std::uint32_t>(firstRow + at)].push_back({slot, cause});
    }
    data_.hasColumn[slot] = true;
  }

  void completeRows() {
    for (std::size_t slot = 0; slot < schema_.size(); ++slot) {
      const Field& field = schema_[slot];
      for (std::size_t row = 0; field.assumed && row < data_.rows(); ++row) {
        if (std::isnan(data_.values(row, slot))) data_.values(row, slot) = *field.assumed;
      }
      for (std::size_t row = 0; !field.items.empty() && row < data_.rows(); ++row) checkTotal(row, slot);
      if (!field.items.empty() && std::ranges::all_of(field.items, [&](auto item) { return data_.hasColumn[item]; })) {
        data_.hasColumn[slot] = true;
      }
    }
    for (std::size_t slot = 0; slot < schema_.size(); ++slot) {
      const Field& field = schema_[slot];
      const bool bounded = !field.atLeast.empty() || !field.atMost.empty();
      for (std::size_t row = 0; (field.derived() || bounded) && row < data_.rows(); ++row) {
        if (field.derived())
          data_.values(row, slot) = static_cast<float>(field.formula.evaluate(data_.values.row(row)));
        if (bounded) checkBounds(row, slot);
      }
    }
  }

 private:
  std::vector<Cell> intern(std::size_t slot, const std::vector<std::string>& texts) {
    std::vector<Cell> cells(texts.size());
    auto& known = data_.texts[slot];
    for (std::size_t at = 0; at < texts.size(); ++at) {
      const std::string folded = foldValue(texts[at]);
      if (spellsMissing(folded)) continue;
      const auto [entry, added] = interned_[slot].emplace(folded, static_cast<float>(known.size()));
      if (added) known.push_back(texts[at]);
      cells[at].value = entry->second;
    }
    return cells;
  }

  void refuse(std::size_t row, std::size_t slot, Json cause) {
    data_.problems[static_cast<std::uint32_t>(row)].push_back({slot, std::make_shared<const Json>(std::move(cause))});
    data_.values(row, slot) = kUnknown;
  }

  void checkTotal(std::size_t row, std::size_t slot) {
    double lowest = 0;
    double highest = 0;
    for (const std::size_t item : schema_[slot].items) {
      const float value = data_.values(row, item);
      lowest += std::isnan(value) ? schema_[item].min : value;
      highest += std::isnan(value) ? schema_[item].max : value;
    }
    float& total = data_.values(row, slot);
    if (std::isnan(total) && lowest == highest) total = static_cast<float>(lowest);
    if (total < lowest - 1e-3 || total > highest + 1e-3) {
      refuse(row, slot, coded("contradicts_items", {{"value", shortest(total)}, {"min", lowest}, {"max", highest}}));
    }
  }

  void checkBounds(std::size_t row, std::size_t slot) {
    const Field& field = schema_[slot];
    const auto values = data_.values.row(row);
    const double value = shortest(values[slot]);
    const double low = field.atLeast.empty() ? field.min : std::fmax(field.min, field.atLeast.evaluate(values));
    const double high = field.atMost.empty() ? field.max : std::fmin(field.max, field.atMost.evaluate(values));
    if ((value < low && !nearlyEqual(value, low)) || (value > high && !nearlyEqual(value, high))) {
      refuse(row, slot, outOfRange(value, low, high));
    }
  }

  const Schema& schema_;
  Dataset& data_;
  std::map<std::size_t, std::unordered_map<std::string, float>> interned_;
};

}  // namespace

const std::vector<Problem>& Dataset::problemsOf(std::size_t row) const {
  static const std::vector<Problem> kNone;
  const auto found = problems.find(static_cast<std::uint32_t>(row));
  return found == problems.end() ? kNone : found->second;
}

Dataset readDataset(const Schema& schema, const Sheets& sheets, const Json& overrides, Reading reading) {
  Dataset data;
  for (std::size_t at = 0; at < sheets.size(); ++at) {
    data.sheetOfRow.resize(data.sheetOfRow.size() + sheets[at].rows, static_cast<std::uint16_t>(at));
  }
  if (static_cast<double>(data.sheetOfRow.size()) * static_cast<double>(schema.size()) > 5e8)
    throw Error("out_of_memory");
  data.values = Matrix(data.sheetOfRow.size(), schema.size(), kUnknown);
  data.hasColumn.resize(schema.size());
  Reader reader(schema, data);
  std::size_t firstRow = 0;
  for (const Sheet& sheet : sheets) {
    const ColumnMatch match = matchColumns(schema, sheet, overrides);
    for (std::size_t slot = 0; slot < schema.size(); ++slot) {
      const auto& index = match[slot];
      const bool wanted =
          reading == Reading::kWithOutcomes || schema[slot].role == Role::kInput || schema[slot].name == "surgeon";
      if (!index || !wanted) continue;
      const TextColumn column = sheet.column(*index);
      requireIntact(column.cells.size() == sheet.rows, "a column has the wrong length");
      reader.readColumn(slot, column, firstRow, sheet.decimalMark);
    }
    firstRow += sheet.rows;
  }
  reader.completeRows();
  return data;
}

Json toJson(const Problem& problem, const Schema& schema) {
  Json json = *problem.cause;
  json["field"] = schema[problem.slot].name;
  return json;
}

}  // namespace opwise
