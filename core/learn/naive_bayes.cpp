#include "data/error.hpp"
#include "learn/classifier.hpp"
#include "learn/links.hpp"
#include "learn/standardiser.hpp"

namespace opwise {
namespace {

// Gaussian in each column, and Bernoulli in those that hold only 0 and 1. An unknown value adds no evidence.
class NaiveBayes : public Classifier {
 public:
  NaiveBayes(const Json& json, std::size_t features, std::size_t classes)
      : json_(json), shares_(boundedNumbers(json.at("shares"), classes)), means_(0, features), variances_(0, features) {
    for (std::size_t k = 0; k < classes; ++k) {
      means_.append(boundedNumbers(json.at("means").at(k), features));
      variances_.append(boundedNumbers(json.at("variances").at(k), features));
    }
    requireIntact(std::ranges::all_of(variances_.values, [](double v) { return v == 0 || v > 1e-40; }),
                  "a variance is negative");
  }

  [[nodiscard]] Scores probabilities(const Matrix& x) const override {
    Scores scores(x.rows, shares_.size());
    for (std::size_t row = 0; row < x.rows; ++row) {
      for (std::size_t k = 0; k < shares_.size(); ++k) {
        scores(row, k) = safeLog(shares_[k]);
        for (std::size_t column = 0; column < x.columns; ++column)
          scores(row, k) += logDensity(x(row, column), k, column);
      }
    }
    return softmaxRows(std::move(scores));
  }

  [[nodiscard]] Json toJson() const override { return json_; }

 private:
  [[nodiscard]] double logDensity(double value, std::size_t k, std::size_t column) const {
    if (std::isnan(value)) return 0;
    const double mean = means_(k, column);
    const double variance = variances_(k, column);
    if (variance == 0) return safeLog(value > 0.5 ? mean : 1 - mean);
    return -(std::log(variance) + ((value - mean) * (value - mean) / variance)) / 2;
  }

  Json json_;
  std::vector<double> shares_;
  Scores means_;
  Scores variances_;  // 0 marks a Bernoulli column
};

}  // namespace

ClassifierPtr fitNaiveBayes(const Json& /*settings*/, const Examples& examples, std::uint64_t /*seed*/) {
  const std::size_t features = examples.x.columns;
  Grid<Moments> moments(examples.classes, features, {});
  std::vector<double> shares(examples.classes);
  std::vector<bool> binary(features, true);
  for (std::size_t row = 0; row < examples.rows(); ++row) {
    shares[examples.labels[row]] += examples.weight(row);
    for (std::size_t column = 0; column < features; ++column) {
      const float value = examples.x(row, column);
      moments(examples.labels[row], column).add(value, examples.weight(row));
      if (value != 0 && value != 1 && !std::isnan(value)) binary[column] = false;
    }
  }
  const auto overall = columnMoments(examples.x);
  const double total = std::reduce(shares.begin(), shares.end());
  Json json = {{"type", "naive_bayes"}};
  for (std::size_t k = 0; k < examples.classes; ++k) {
    json["shares"].push_back(shares[k] / total);
    for (std::size_t column = 0; column < features; ++column) {
      const Moments& own = moments(k, column).weight > 1 ? moments(k, column) : overall[column];
      const double floor = std::max(1e-9 * overall[column].variance(), 1e-30);
      json["means"][k].push_back(binary[column] ? ((own.mean * own.weight) + 1) / (own.weight + 2) : own.mean);
      json["variances"][k].push_back(binary[column] ? 0 : own.variance() + floor);
    }
  }
  return naiveBayesFromJson(json, features, examples.classes);
}

ClassifierPtr naiveBayesFromJson(const Json& json, std::size_t features, std::size_t classes) {
  return std::make_shared<NaiveBayes>(json, features, classes);
}

}  // namespace opwise
