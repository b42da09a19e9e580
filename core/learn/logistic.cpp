
#include "data/settings.hpp"
#include "learn/eigen.hpp"
#include "learn/layers.hpp"
#include "learn/minimise.hpp"

namespace opwise {

// scikit-learn's objective: the log loss plus |weights|^2 / 2C, on standardised inputs.
ClassifierPtr fitLogistic(const Json& settings, const Examples& examples, std::uint64_t /*seed*/) {
  using Eigen::VectorXd;
  const Standardiser standardiser(examples.x);
  const auto rows = asIndex(examples.rows());
  const auto classes = asIndex(examples.classes);
  const auto width = asIndex(standardiser.width());
  Eigen::MatrixXf design = Eigen::MatrixXf::Ones(rows, width + 1);
  design.leftCols(width) = byColumns(standardiser.apply(examples.x)).transpose();
  Eigen::ArrayXf shares(rows);
  for (Eigen::Index row = 0; row < rows; ++row) shares[row] = static_cast<float>(examples.weight(row));
  const double total = shares.cast<double>().sum();
  // With two classes scikit-learn fits one vector, which is twice each of our two.
  const double penalty = (classes == 2 ? 2 : 1) / settingOf(settings, "c", 1, 1e-6, 1e12) / total;

  Eigen::MatrixXf scores(rows, classes);
  const auto loss = [&](const VectorXd& point, VectorXd& gradient) {
    const Eigen::MatrixXf weights = point.reshaped(width + 1, classes).cast<float>();
    Eigen::ArrayXf highest = Eigen::ArrayXf::Constant(rows, -INFINITY);
    for (Eigen::Index k = 0; k < classes; ++k) {
      scores.col(k).noalias() = design * weights.col(k);
      highest = highest.max(scores.col(k).array());
    }
    double value = 0;
    for (Eigen::Index row = 0; row < rows; ++row)
      value += shares[row] * (highest[row] - scores(row, asIndex(examples.labels[row])));
    Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(rows);
    for (Eigen::Index k = 0; k < classes; ++k) {
      scores.col(k) = (scores.col(k).array() - highest).max(-60).exp();
      sums += scores.col(k).array();
    }
    const Eigen::ArrayXf logSums = sums.log() * shares;
    value = (value + logSums.cast<double>().sum()) / total;
    scores.array().colwise() *= (shares / sums).eval();
    for (Eigen::Index row = 0; row < rows; ++row) scores(row, asIndex(examples.labels[row])) -= shares[row];
    for (Eigen::Index k = 0; k < classes; ++k) {
      const Eigen::VectorXf slope = design.transpose() * scores.col(k);
      const auto own = point.segment(k * (width + 1), width);
      gradient.segment(k * (width + 1), width + 1) = slope.cast<double>() / total;
      gradient.segment(k * (width + 1), width) += penalty * own;
      value += penalty * own.squaredNorm() / 2;
    }
    return value;
  };
  const VectorXd best = minimise(loss, VectorXd::Zero((width + 1) * classes));
  const Matrix layer(std::vector<float>(best.begin(), best.end()), standardiser.width() + 1);
  return std::make_shared<Layers>(standardiser, std::vector{layer}, false);
}

}  // namespace opwise
