#include "data/settings.hpp"
#include "learn/layers.hpp"
#include "learn/minimise.hpp"
#include "learn/softmax_loss.hpp"

namespace opwise {
namespace {

using Eigen::ArrayXf;
using Eigen::Index;
using Eigen::MatrixXf;

// Few enough rows to stay in the cache from the scores to the gradient.
class Block {
 public:
  static constexpr std::size_t kRows = 256;

  Block(const Examples& examples, const Matrix& standard, std::size_t first)
      : labels_(std::span(examples.labels).subspan(first, std::min(kRows, examples.rows() - first))),
        design_(std::ssize(labels_), asIndex(standard.columns) + 1),
        shares_(design_.rows()) {
    design_.leftCols(design_.cols() - 1) = byColumns(standard).middleCols(asIndex(first), design_.rows()).transpose();
    design_.rightCols(1).setOnes();
    for (Index row = 0; row < shares_.size(); ++row) shares_[row] = static_cast<float>(examples.weight(first + row));
  }

  [[nodiscard]] double totalWeight() const { return shares_.cast<double>().sum(); }

  // The classes' weights always sum to 0, as do their slopes, so the last class needs no product of its own.
  double addLoss(const MatrixXf& weights, Eigen::MatrixXd& slopes) const {
    const Index last = weights.cols() - 1;
    MatrixXf scores = MatrixXf::Zero(design_.rows(), weights.cols());
    for (Index k = 0; k < last; ++k) {
      scores.col(k).noalias() += design_ * weights.col(k);
      scores.col(last) -= scores.col(k);
    }
    const double loss = scoresToErrors(scores, labels_, shares_);
    for (Index k = 0; k < last; ++k) {
      const Eigen::VectorXf slope = design_.transpose() * scores.col(k);
      slopes.col(k) += slope.cast<double>();
      slopes.col(last) -= slope.cast<double>();
    }
    return loss;
  }

 private:
  std::span<const std::uint32_t> labels_;
  MatrixXf design_;
  ArrayXf shares_;
};

}  // namespace

// scikit-learn's objective: the log loss plus |weights|^2 / 2C, on standardised inputs.
ClassifierPtr fitLogistic(const Json& settings, const Examples& examples, std::uint64_t /*seed*/) {
  const Standardiser standardiser(examples.x);
  const Matrix standard = standardiser.apply(examples.x);
  std::vector<Block> blocks;
  double total = 0;
  for (std::size_t first = 0; first < examples.rows(); first += Block::kRows)
    total += blocks.emplace_back(examples, standard, first).totalWeight();
  const auto classes = asIndex(examples.classes);
  const auto width = asIndex(standardiser.width());
  // With two classes scikit-learn fits one vector, which is twice each of our two.
  const double penalty = (classes == 2 ? 2 : 1) / settingOf(settings, "c", 1, 1e-6, 1e12);

  const auto loss = [&](const Eigen::VectorXd& point, Eigen::VectorXd& gradient) {
    Eigen::MatrixXd slopes = point.reshaped(width + 1, classes);
    const MatrixXf weights = slopes.cast<float>();
    slopes.row(width).setZero();
    double value = penalty * slopes.squaredNorm() / 2;
    slopes *= penalty;
    for (const Block& block : blocks) value += block.addLoss(weights, slopes);
    gradient = slopes.reshaped() / total;
    return value / total;
  };

  const Eigen::VectorXd best = minimise(loss, Eigen::VectorXd::Zero((width + 1) * classes));
  const Matrix layer(std::vector<float>(best.begin(), best.end()), standardiser.width() + 1);
  return std::make_shared<Layers>(standardiser, std::vector{layer}, false);
}

}  // namespace opwise
