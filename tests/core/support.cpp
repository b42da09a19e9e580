#include "support.hpp"

#include <filesystem>
#include <fstream>
#include <numbers>
#include <sstream>

namespace opwise::testing {
namespace {

std::vector<std::string> cellsOf(const std::string& line) {
  std::vector<std::string> cells;
  std::istringstream stream(line + ",");
  for (std::string cell; std::getline(stream, cell, ',');) cells.push_back(cell);
  return cells;
}

}  // namespace

std::string readFile(const std::string& path) {
  std::ifstream file(std::filesystem::path(OPWISE_ROOT) / path);
  return {std::istreambuf_iterator<char>(file), {}};
}

Sheet sheetOf(const std::string& csv, std::size_t mostRows) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream stream(csv);
  for (std::string line; rows.size() <= mostRows && std::getline(stream, line);) rows.push_back(cellsOf(line));
  const auto column = [rows](std::size_t index) {
    TextColumn cells{{}, allRows(rows.size() - 1)};
    for (std::size_t row = 1; row < rows.size(); ++row) cells.texts.push_back(rows[row].at(index));
    return cells;
  };
  return {"test", rows.at(0), rows.size() - 1, '.', column};
}

std::vector<std::string> columnOf(const Sheet& sheet, const std::string& header) {
  return sheet.column(std::ranges::find(sheet.headers, header) - sheet.headers.begin()).texts;
}

Sheet referenceSheet(const std::string& name) {
  const char* folder = std::getenv("OPWISE_DATA");
  const std::string csv =
      readFile(std::string(folder == nullptr ? "../shared/data" : folder) + "/reference/" + name + ".csv");
  if (csv.empty() && std::getenv("CI") == nullptr) SKIP("the public data sets are absent: set OPWISE_DATA");
  return sheetOf(csv);
}

double normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
  return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

}  // namespace opwise::testing
