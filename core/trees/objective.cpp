#include "trees/objective.hpp"

#include "data/error.hpp"
#include "trees/lanes.hpp"

namespace opwise {
namespace {

using lanes::Floats;
using lanes::load;
using lanes::splat;

Floats oneIf(lanes::Ints mask) { return lanes::keep(mask, splat(1)); }

bool isValidLabel(const BoostParams& params, float label) {
  if (params.loss == Loss::kLogistic) return label >= 0 && label <= 1;
  if (params.loss == Loss::kSoftmax)
    return label >= 0 && label < static_cast<float>(params.classes) && label == std::floor(label);
  return std::abs(label) < 1e18F;
}

}  // namespace

Objective::Objective(const BoostParams& params, const Targets& targets, std::size_t firstRow)
    : params_(params),
      firstRow_(firstRow),
      rows_(targets.labels.size()),
      labels_(targets.labels),
      weights_(targets.weights) {
  weights_.resize(rows_, 1);
  for (std::size_t row = 0; row < rows_; ++row) {
    if (!isValidLabel(params, labels_[row])) throw Error("bad_label", {{"row", row + 1}, {"name", params.objective}});
    if (!(weights_[row] >= 0 && weights_[row] < 1e18F)) throw Error("bad_weight", {{"row", row + 1}});
    // As in XGBoost, scale_pos_weight steers training and leaves the held-out loss alone.
    if (firstRow == 0 && params.loss == Loss::kLogistic && labels_[row] == 1) {
      weights_[row] *= static_cast<float>(params.scalePosWeight);
    }
  }
  if (rows_ > 0 && std::ranges::max(weights_) == 0) throw Error("bad_weight", {{"row", 1}});
  labels_.resize(lanes::roundUp(rows_));
  weights_.resize(labels_.size());
  if (params.loss != Loss::kSoftmax) return;
  probabilities_ = shares_ = Matrix(params.classes, labels_.size());
  for (std::size_t k = 0; k < targets.shares.rows; ++k)
    std::ranges::copy(targets.shares.row(k), shares_.row(k).begin());
  for (std::size_t row = 0; row < rows_ && targets.shares.rows == 0; ++row)
    shares_(static_cast<std::size_t>(labels_[row]), row) = 1;
}

double Objective::labelMean() const {
  return std::inner_product(labels_.begin(), labels_.end(), weights_.begin(), 0.0) /
         std::accumulate(weights_.begin(), weights_.end(), 0.0);
}

std::vector<float> Objective::baseMargins() const {
  std::vector<float> margins(params_.outputs());
  if (params_.loss == Loss::kLogistic) {
    const double chance = params_.baseScore.value_or(std::clamp(labelMean(), 1e-6, 1 - 1e-6));
    if (chance <= 0 || chance >= 1) {
      throw Error("parameter_range", {{"name", "base_score"}, {"value", chance}, {"min", 0}, {"max", 1}});
    }
    // With scale_pos_weight, XGBoost starts one Newton step from even odds.
    const bool oneStep = !params_.baseScore && params_.scalePosWeight != 1;
    margins[0] = static_cast<float>(oneStep ? (4 * chance) - 2 : std::log(chance / (1 - chance)));
  } else if (params_.baseScore || params_.loss == Loss::kSquaredError) {
    std::ranges::fill(margins, static_cast<float>(params_.baseScore.value_or(labelMean())));
  } else if (params_.loss == Loss::kQuantile) {
    const std::vector<float> zeros(rows_);
    for (std::size_t at = 0; at < margins.size(); ++at) margins[at] = residualQuantile(zeros, allRows(rows_), at);
  } else {
    std::vector<double> shares(margins.size());
    for (std::size_t k = 0; k < shares.size(); ++k)
      shares[k] = std::inner_product(weights_.begin(), weights_.end(), &shares_(k, 0), 0.0);
    const double total = std::reduce(shares.begin(), shares.end());
    for (double& share : shares) share = std::log((share / total) + 1e-6);
    const double centre = std::reduce(shares.begin(), shares.end()) / static_cast<double>(shares.size());
    std::ranges::transform(shares, margins.begin(), [&](double share) { return static_cast<float>(share - centre); });
  }
  return margins;
}

void Objective::startRound(const Matrix& margins) {
  const std::size_t classes = probabilities_.rows;
  for (std::size_t at = 0; classes > 0 && at < labels_.size(); at += lanes::kWidth) {
    Floats highest = load(&margins(0, firstRow_ + at));
    for (std::size_t k = 1; k < classes; ++k) highest = lanes::max(highest, load(&margins(k, firstRow_ + at)));
    Floats total{};
    for (std::size_t k = 0; k < classes; ++k) {
      const Floats odds = lanes::exp(load(&margins(k, firstRow_ + at)) - highest);
      lanes::store(&probabilities_(k, at), odds);
      total += odds;
    }
    for (std::size_t k = 0; k < classes; ++k)
      lanes::store(&probabilities_(k, at), load(&probabilities_(k, at)) / total);
  }
}

void Objective::differentiate(const Matrix& margins, std::size_t output, std::span<float> gradients,
                              std::span<float> hessians) const {
  const float* labels = params_.loss == Loss::kSoftmax ? &shares_(output, 0) : labels_.data();
  const auto fill = [&, labels, weights = weights_.data()](const float* inputs, auto derivatives) {
    for (std::size_t at = 0; at < gradients.size(); at += lanes::kWidth) {
      const auto [gradient, hessian] = derivatives(load(inputs + at), load(labels + at));
      lanes::store(&gradients[at], gradient * load(weights + at));
      lanes::store(&hessians[at], hessian * load(weights + at));
    }
  };
  const float* own = &margins(output, firstRow_);
  switch (params_.loss) {
    case Loss::kSquaredError:
      fill(own, [](Floats margin, Floats label) { return std::pair{margin - label, splat(1)}; });
      break;
    case Loss::kLogistic:
      fill(own, [](Floats margin, Floats label) {
        const Floats chance = lanes::sigmoid(margin);
        return std::pair{chance - label, chance * (1 - chance)};
      });
      break;
    case Loss::kSoftmax:
      fill(&probabilities_(output, 0),
           [](Floats chance, Floats share) { return std::pair{chance - share, 2 * chance * (1 - chance)}; });
      break;
    case Loss::kQuantile:
      fill(own, [level = static_cast<float>(params_.quantiles[output])](Floats margin, Floats label) {
        return std::pair{oneIf(margin >= label) - level, splat(1)};
      });
      break;
  }
}

double Objective::meanLoss(const Matrix& margins) {
  startRound(margins);
  double total = 0;
  double weight = 0;
  for (std::size_t at = 0; at < labels_.size(); at += lanes::kWidth) {
    const Floats label = load(&labels_[at]);
    Floats loss{};
    for (std::size_t output = 0; output < margins.rows; ++output) {
      const Floats margin = load(&margins(output, firstRow_ + at));
      if (params_.loss == Loss::kSquaredError) {
        loss = (margin - label) * (margin - label);
      } else if (params_.loss == Loss::kLogistic) {
        loss = lanes::log(1 + lanes::exp(-lanes::abs(margin))) + lanes::max(margin, Floats{}) - (label * margin);
      } else if (params_.loss == Loss::kSoftmax) {
        loss -= load(&shares_(output, at)) * lanes::log(load(&probabilities_(output, at)) + 1e-16F);
      } else {
        loss += (oneIf(margin >= label) - static_cast<float>(params_.quantiles[output])) * (margin - label);
      }
    }
    total += lanes::sum(loss * load(&weights_[at]));
    weight += lanes::sum(load(&weights_[at]));
  }
  return total / weight;
}

float Objective::residualQuantile(std::span<const float> margins, std::span<const std::uint32_t> rows,
                                  std::size_t output) const {
  struct Residual {
    float value;
    float weight;
  };
  std::vector<Residual> residuals(rows.size());
  std::ranges::transform(rows, residuals.begin(),
                         [&](auto row) { return Residual{labels_[row] - margins[row], weights_[row]}; });
  const auto weightOf = [](std::span<const Residual> run) {
    return std::accumulate(run.begin(), run.end(), 0.0, [](double sum, Residual r) { return sum + r.weight; });
  };
  // Weighted quickselect: keep the side of a pivot in which the wanted weight falls.
  std::span<Residual> run(residuals);
  double wanted = params_.quantiles[output] * weightOf(run);
  const auto moveToFront = [&](auto belongs) {
    std::size_t front = 0;
    for (Residual& residual : run) {
      const std::size_t moves = belongs(residual.value) ? 1 : 0;
      std::swap(residual, run[front]);
      front += moves;
    }
    return front;
  };
  float pivot = 0;
  while (!run.empty()) {
    pivot = run[run.size() / 2].value;
    const std::size_t below = moveToFront([pivot](float value) { return value < pivot; });
    const double weightBelow = weightOf(run.first(below));
    if (below > 0 && weightBelow >= wanted) {
      run = run.first(below);
      continue;
    }
    run = run.subspan(below);
    const std::size_t equal = moveToFront([pivot](float value) { return !(value > pivot); });
    wanted -= weightBelow + weightOf(run.first(equal));
    if (wanted <= 0) break;
    run = run.subspan(equal);
  }
  return pivot;
}

}  // namespace opwise
