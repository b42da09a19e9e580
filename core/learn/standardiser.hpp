#pragma once

#include "data/json.hpp"
#include "data/matrix.hpp"

namespace opwise {

// Of the known values.
struct Moments {
  double weight = 0;
  double mean = 0;
  double squares = 0;

  void add(double value, double valueWeight = 1) {
    if (std::isnan(value) || valueWeight <= 0) return;
    weight += valueWeight;
    const double step = value - mean;
    mean += step * valueWeight / weight;
    squares += valueWeight * step * (value - mean);
  }
  [[nodiscard]] double variance() const { return weight > 0 ? squares / weight : 0; }
  [[nodiscard]] double sampleSd() const { return weight > 1 ? std::sqrt(squares / (weight - 1)) : 0; }
};

std::vector<Moments> columnMoments(const Matrix& x);

// For learners that need complete numbers on one scale. An unknown value becomes the mean, and each column that had
// gaps in training gains a column that marks them.
class Standardiser {
 public:
  explicit Standardiser(const Matrix& x, bool markGaps = true);
  Standardiser(const Json& json, std::size_t features);

  [[nodiscard]] std::size_t width() const { return means_.size() + marked_.size(); }
  [[nodiscard]] Matrix apply(const Matrix& x) const;
  [[nodiscard]] Json toJson() const { return {{"means", means_}, {"scales", scales_}, {"marked", marked_}}; }

 private:
  std::vector<double> means_;
  std::vector<double> scales_;
  Rows marked_;
};

}  // namespace opwise
