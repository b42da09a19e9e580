#include "learn/standardiser.hpp"

#include "data/decimal.hpp"

namespace opwise {

// Two passes with no division and no branch, so that the compiler can take several columns at a time.
std::vector<Moments> columnMoments(const Matrix& x) {
  std::vector<std::uint32_t> counts(x.columns);
  std::vector<double> means(x.columns);
  std::vector<double> squares(x.columns);
  for (std::size_t row = 0; row < x.rows; ++row) {
    const float* cells = x.row(row).data();
    for (std::size_t column = 0, end = x.columns; column < end; ++column) {
      counts[column] += std::isnan(cells[column]) ? 0 : 1;
      means[column] += std::isnan(cells[column]) ? 0.0F : cells[column];
    }
  }
  for (std::size_t column = 0; column < x.columns; ++column) means[column] /= std::max(counts[column], 1U);
  for (std::size_t row = 0; row < x.rows; ++row) {
    const float* cells = x.row(row).data();
    for (std::size_t column = 0; column < x.columns; ++column) {
      const double gap = cells[column] - means[column];
      squares[column] += std::isnan(gap) ? 0 : gap * gap;
    }
  }
  std::vector<Moments> moments(x.columns);
  for (std::size_t column = 0; column < x.columns; ++column)
    moments[column] = {static_cast<double>(counts[column]), means[column], squares[column]};
  return moments;
}

Standardiser::Standardiser(const Matrix& x, bool markGaps) {
  for (const Moments& moments : columnMoments(x)) {
    if (markGaps && moments.weight < static_cast<double>(x.rows))
      marked_.push_back(static_cast<std::uint32_t>(means_.size()));
    means_.push_back(roundToDigits(moments.mean, 8));
    scales_.push_back(moments.variance() > 1e-30 ? roundToDigits(1 / std::sqrt(moments.variance()), 8) : 0);
  }
}

Standardiser::Standardiser(const Json& json, std::size_t features)
    : means_(boundedNumbers(json.at("means"), features)), scales_(boundedNumbers(json.at("scales"), features)) {
  for (const Json& column : json.at("marked"))
    marked_.push_back(static_cast<std::uint32_t>(indexBelow(column, features)));
}

Matrix Standardiser::apply(const Matrix& x) const {
  constexpr float kFarthest = 1e4;  // keeps a wild value from overflowing a learner
  Matrix standard(x.rows, width());
  for (std::size_t row = 0; row < x.rows; ++row) {
    const float* cells = x.row(row).data();
    float* out = standard.row(row).data();
    for (std::size_t column = 0; column < x.columns; ++column) {
      const auto value = static_cast<float>((cells[column] - means_[column]) * scales_[column]);
      out[column] = std::isnan(value) ? 0 : std::min(std::max(value, -kFarthest), kFarthest);
    }
    for (std::size_t at = 0; at < marked_.size(); ++at)
      standard(row, x.columns + at) = std::isnan(x(row, marked_[at])) ? 1 : 0;
  }
  return standard;
}

}  // namespace opwise
