#pragma once

#include <functional>

#include "data/matrix.hpp"
#include "data/schema.hpp"

namespace opwise {

// Rows can share a text, which is then parsed once.
struct TextColumn {
  std::vector<std::string> texts;
  Rows cells;
};

// A table as it was typed. Columns are fetched one by one, and only those that are needed.
struct Sheet {
  std::string name;
  std::vector<std::string> headers;
  std::size_t rows = 0;
  char decimalMark = 0;  // what the file as a whole suggests: '.', ',' or nothing
  std::function<TextColumn(std::size_t)> column;
};

using Sheets = std::vector<Sheet>;
using ColumnMatch = std::vector<std::optional<std::size_t>>;  // by slot

// `overrides` maps a field's name to a header, or to null for "no column".
ColumnMatch matchColumns(const Schema& schema, const Sheet& sheet, const Json& overrides);

// For each field, the header that it was matched to in the first sheet, or null.
Json describeMatch(const Schema& schema, const Sheets& sheets, const Json& overrides);

}  // namespace opwise
