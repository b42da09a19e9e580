#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

namespace opwise {

constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();

using Rows = std::vector<std::uint32_t>;

inline bool hasUnknown(std::span<const float> values) {
  return std::ranges::any_of(values, [](float value) { return std::isnan(value); });
}

inline Rows allRows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0U);
  return rows;
}

template <class T>
std::vector<T> pick(const std::vector<T>& values, const Rows& rows) {
  std::vector<T> picked;
  if (values.empty()) return picked;
  picked.reserve(rows.size());
  for (const auto row : rows) picked.push_back(values[row]);
  return picked;
}

// Numbers row by row. NaN stands for unknown.
template <class T>
struct Grid {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<T> values;

  Grid() = default;
  Grid(std::size_t rowCount, std::size_t columnCount, T fill = 0)
      : rows(rowCount), columns(columnCount), values(rowCount * columnCount, fill) {}
  Grid(std::vector<T> cells, std::size_t columnCount)
      : rows(cells.size() / columnCount), columns(columnCount), values(std::move(cells)) {}

  T& operator()(std::size_t row, std::size_t column) { return values[(row * columns) + column]; }
  const T& operator()(std::size_t row, std::size_t column) const { return values[(row * columns) + column]; }
  std::span<T> row(std::size_t index) { return {values.data() + (index * columns), columns}; }
  [[nodiscard]] std::span<const T> row(std::size_t index) const { return {values.data() + (index * columns), columns}; }

  void append(std::span<const T> cells) {
    values.insert(values.end(), cells.begin(), cells.end());
    ++rows;
  }

  [[nodiscard]] std::vector<T> column(std::size_t index) const {
    std::vector<T> cells(rows);
    for (std::size_t at = 0; at < rows; ++at) cells[at] = (*this)(at, index);
    return cells;
  }

  [[nodiscard]] Grid pickRows(const Rows& chosen) const {
    Grid picked(0, columns);
    picked.values.reserve(chosen.size() * columns);
    for (const auto index : chosen) picked.append(row(index));
    return picked;
  }

  [[nodiscard]] Grid pickColumns(const Rows& chosen) const {
    Grid picked(rows, chosen.size());
    for (std::size_t at = 0; at < rows; ++at) {
      for (std::size_t index = 0; index < chosen.size(); ++index) picked(at, index) = (*this)(at, chosen[index]);
    }
    return picked;
  }

  // The reverse of pickRows.
  void placeRows(const Rows& chosen, const Grid& source) {
    for (std::size_t at = 0; at < chosen.size(); ++at) std::ranges::copy(source.row(at), row(chosen[at]).begin());
  }
};

using Matrix = Grid<float>;   // model inputs and margins, in XGBoost's precision
using Scores = Grid<double>;  // probabilities and other per-class figures

// The totals of a table's rows, and of its columns.
inline std::pair<std::vector<double>, std::vector<double>> marginsOf(const Scores& counts) {
  std::pair totals{std::vector<double>(counts.rows), std::vector<double>(counts.columns)};
  for (std::size_t at = 0; at < counts.values.size(); ++at) {
    totals.first[at / counts.columns] += counts.values[at];
    totals.second[at % counts.columns] += counts.values[at];
  }
  return totals;
}

}  // namespace opwise
