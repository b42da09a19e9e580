#include "data/error.hpp"
#include "data/settings.hpp"
#include "learn/eigen.hpp"
#include "learn/layers.hpp"
#include "learn/softmax_loss.hpp"
#include "trees/lanes.hpp"

namespace opwise {
namespace {

using Eigen::MatrixXf;

// scikit-learn's defaults for its multilayer perceptron.
constexpr std::size_t kBatch = 200;
constexpr float kPenalty = 1e-4F;
constexpr double kTolerance = 1e-4;
constexpr int kPatience = 10;

// A column for each unit, with its bias last; the layer's input ends in a column of ones to match.
struct Layer {
  MatrixXf input;
  MatrixXf weights;
  MatrixXf gradient;
  Eigen::ArrayXXf mean;
  Eigen::ArrayXXf meanSquare;

  Layer(Eigen::Index inputs, Eigen::Index units, double spread, Random& random)
      : weights(inputs + 1, units), mean(Eigen::ArrayXXf::Zero(inputs + 1, units)), meanSquare(mean) {
    const double bound = std::sqrt(spread / static_cast<double>(inputs + units));
    for (float& weight : weights.reshaped()) weight = static_cast<float>(random.between(-bound, bound));
  }

  void adamStep(float rate) {
    // The tiny terms keep a dead unit's moments from decaying into denormals, which are very slow.
    mean = (0.9F * mean) + (0.1F * gradient.array()) + 1e-20F;
    meanSquare = (0.999F * meanSquare) + (0.001F * (gradient.array().abs() + 1e-15F).square());
    weights.array() -= rate * mean / (meanSquare.sqrt() + 1e-8F);
  }
};

class Trainer {
 public:
  Trainer(const Examples& examples, Matrix x, std::vector<Layer>& layers, bool sigmoidUnits)
      : examples_(examples), x_(std::move(x)), layers_(layers), sigmoidUnits_(sigmoidUnits) {}

  // Returns the batch's summed loss, and leaves each layer's gradient.
  double backpropagate(std::span<const std::uint32_t> batch) {
    forward(batch);
    const double loss = toErrors(batch);
    for (std::size_t at = layers_.size(); at-- > 0;) {
      Layer& layer = layers_[at];
      const Eigen::Index inputs = layer.weights.rows() - 1;
      layer.gradient.noalias() = layer.input.transpose() * signal_;
      layer.gradient.topRows(inputs) += kPenalty * layer.weights.topRows(inputs);
      layer.gradient /= static_cast<float>(batch.size());
      if (at == 0) break;
      const MatrixXf back = layer.weights.topRows(inputs).transpose();
      signal_ = signal_ * back;
      const auto units = layer.input.leftCols(inputs).array();
      if (sigmoidUnits_) {
        signal_.array() *= units * (1 - units);
      } else {
        signal_.array() *= (units * 1e30F).min(1);
      }
    }
    return loss;
  }

 private:
  void forward(std::span<const std::uint32_t> batch) {
    const auto size = asIndex(batch.size());
    for (Layer& layer : layers_) {
      const Eigen::Index inputs = layer.weights.rows() - 1;
      if (layer.input.rows() != size) layer.input.setOnes(size, inputs + 1);
      if (&layer == layers_.data()) {
        for (Eigen::Index row = 0; row < size; ++row)
          layer.input.row(row).head(inputs) = byColumns(x_).col(asIndex(batch[row]));
      } else if (sigmoidUnits_) {
        layer.input.leftCols(inputs) = signal_.cwiseMax(-40);
        lanes::apply(layer.input.data(), signal_.size(), lanes::sigmoid);
      } else {
        layer.input.leftCols(inputs) = signal_.cwiseMax(0);
      }
      signal_.noalias() = layer.input * layer.weights;
    }
  }

  double toErrors(std::span<const std::uint32_t> batch) {
    Eigen::ArrayXf weights(signal_.rows());
    for (Eigen::Index row = 0; row < weights.size(); ++row)
      weights[row] = static_cast<float>(examples_.weight(batch[row]));
    return scoresToErrors(signal_, pick(examples_.labels, {batch.begin(), batch.end()}), weights);
  }

  const Examples& examples_;
  Matrix x_;
  std::vector<Layer>& layers_;
  bool sigmoidUnits_;
  MatrixXf signal_;  // a layer's output on the way forward, and its error on the way back
};

}  // namespace

ClassifierPtr fitNetwork(const Json& settings, const Examples& examples, std::uint64_t seed) {
  const bool sigmoidUnits = member(settings, "activation") == "sigmoid";
  const double rate = settingOf(settings, "rate", 0.001, 1e-6, 1);
  const Standardiser standardiser(examples.x);
  Random random(seed);
  std::vector<Layer> layers;
  Json widths = settings.value("hidden", Json::array({32}));
  requireAtMost("nesting", widths.size(), 8);
  widths.push_back(examples.classes);
  for (const Json& units : widths) {
    layers.emplace_back(layers.empty() ? asIndex(standardiser.width()) : layers.back().weights.cols(),
                        static_cast<Eigen::Index>(numberBetween("hidden", units, 1, 1000, true)), sigmoidUnits ? 2 : 6,
                        random);
  }

  Trainer trainer(examples, standardiser.apply(examples.x), layers, sigmoidUnits);
  Rows order = allRows(examples.rows());
  double bestLoss = INFINITY;
  double steps = 0;
  int stale = 0;
  for (std::size_t left = countOf(settings, "epochs", 200, 1, 10'000); left > 0 && stale <= kPatience; --left) {
    random.shuffle(order);
    double loss = 0;
    for (std::size_t first = 0; first < order.size(); first += kBatch) {
      loss += trainer.backpropagate(std::span(order).subspan(first, std::min(kBatch, order.size() - first)));
      ++steps;
      const double corrected = rate * std::sqrt(1 - std::pow(0.999, steps)) / (1 - std::pow(0.9, steps));
      for (Layer& layer : layers) layer.adamStep(static_cast<float>(corrected));
    }
    loss /= static_cast<double>(order.size());
    if (!std::isfinite(loss)) throw Error("diverged");
    stale = loss > bestLoss - kTolerance ? stale + 1 : 0;
    bestLoss = std::min(bestLoss, loss);
  }

  std::vector<Matrix> fitted;
  fitted.reserve(layers.size());
  for (const Layer& layer : layers) {
    fitted.emplace_back(std::vector(layer.weights.data(), layer.weights.data() + layer.weights.size()),
                        layer.weights.rows());
  }
  return std::make_shared<Layers>(standardiser, std::move(fitted), sigmoidUnits);
}

}  // namespace opwise
