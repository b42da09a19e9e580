#include "learn/information.hpp"

#include "data/order.hpp"
#include "trees/bins.hpp"

namespace opwise {

double relativeInformation(const Scores& counts) {
  const auto [rowTotals, columnTotals] = marginsOf(counts);
  const double total = std::reduce(rowTotals.begin(), rowTotals.end());
  const auto entropy = [total](const std::vector<double>& cells) {
    double sum = 0;
    for (const double count : cells) sum -= count > 0 ? count / total * std::log(count / total) : 0;
    return sum;
  };
  const double rowEntropy = entropy(rowTotals);
  return rowEntropy > 0 ? (rowEntropy + entropy(columnTotals) - entropy(counts.values)) / rowEntropy : NAN;
}

double informationGain(const std::vector<float>& values, const Labels& labels, std::size_t classes) {
  constexpr std::size_t kBins = 10;
  const BinnedMatrix binned(Matrix(values, 1), {}, kBins);
  Scores counts(classes, kBins + 1);
  for (std::size_t row = 0; row < labels.size(); ++row) ++counts(labels[row], binned.columns[0].codes[row]);
  return relativeInformation(counts);
}

Rows mostInformativeColumns(const Examples& examples, std::size_t count) {
  Rows columns = allRows(examples.x.columns);
  if (count >= columns.size()) return columns;
  std::vector<double> gains;
  for (const auto column : columns)
    gains.push_back(informationGain(examples.x.column(column), examples.labels, examples.classes));
  columns = orderBy(gains, Order::kLargestFirst);
  columns.resize(count);
  return columns;
}

}  // namespace opwise
