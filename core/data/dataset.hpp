#pragma once

#include <memory>

#include "data/sheet.hpp"

namespace opwise {

struct Problem {
  std::size_t slot;
  std::shared_ptr<const Json> cause;
};

// Typed rows, with a column for each slot of a schema.
struct Dataset {
  Matrix values;
  std::vector<bool> hasColumn;
  std::map<std::size_t, std::vector<std::string>> texts;   // by slot: what a text field's values stand for
  std::map<std::uint32_t, std::vector<Problem>> problems;  // by row; a cell with a problem is unknown
  std::vector<std::uint16_t> sheetOfRow;

  [[nodiscard]] std::size_t rows() const { return values.rows; }
  [[nodiscard]] const std::vector<Problem>& problemsOf(std::size_t row) const;
  [[nodiscard]] const std::string& text(std::size_t slot, float value) const {
    return texts.at(slot)[static_cast<std::size_t>(value)];
  }
};

enum class Reading : std::uint8_t { kBeforeDecision, kWithOutcomes };

// Parses and checks every cell, fills in defaults and totals, and works out the derived values.
Dataset readDataset(const Schema& schema, const Sheets& sheets, const Json& overrides, Reading reading);

Json toJson(const Problem& problem, const Schema& schema);

}  // namespace opwise
