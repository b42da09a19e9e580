#include <deque>

#include "data/error.hpp"
#include "data/limits.hpp"
#include "learn/classifier.hpp"
#include "learn/contrasts.hpp"
#include "learn/information.hpp"
#include "learn/standardiser.hpp"
#include "trees/lanes.hpp"

namespace opwise {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::kWidth;
using lanes::load;

// exp(-gamma |a - b|^2) between one point and each of a set, which is kept column by column.
class RadialKernel {
 public:
  RadialKernel(const Matrix& points, float gamma)
      : byColumn_(points.columns, lanes::roundUp(points.rows, 2 * kWidth)), gamma_(gamma) {
    for (std::size_t column = 0; column < points.columns; ++column)
      std::ranges::copy(points.column(column), byColumn_.row(column).begin());
  }

  [[nodiscard]] std::size_t paddedSize() const { return byColumn_.columns; }

  void evaluate(std::span<const float> point, float* out) const {
    for (std::size_t at = 0; at < paddedSize(); at += 2 * kWidth) {
      Floats first{};
      Floats second{};
      const float* cells = byColumn_.values.data() + at;
      for (const float value : point) {
        const Floats firstGap = load(cells) - value;
        const Floats secondGap = load(cells + kWidth) - value;
        first += firstGap * firstGap;
        second += secondGap * secondGap;
        cells += paddedSize();
      }
      // The floor keeps later products clear of denormals, which are very slow.
      lanes::store(out + at, lanes::exp(lanes::max(-gamma_ * first, lanes::splat(-40))));
      lanes::store(out + at + kWidth, lanes::exp(lanes::max(-gamma_ * second, lanes::splat(-40))));
    }
  }

 private:
  Matrix byColumn_;
  float gamma_;
};

// Sequential minimal optimisation with LIBSVM's second-order choice of pair, on signed multipliers.
class Solver {
 public:
  Solver(const Matrix& points, const Labels& labels, float cost, float gamma)
      : points_(points),
        labels_(labels),
        cost_(cost),
        kernel_(points, gamma),
        cache_(points.rows),
        multipliers_(points.rows),
        slopes_(kernel_.paddedSize()),
        barredUp_(slopes_.size(), INFINITY),
        barredDown_(barredUp_) {
    for (std::size_t at = 0; at < points.rows; ++at) {
      slopes_[at] = labels[at] == 1 ? 1 : -1;
      move(at, 0);
    }
  }

  // Returns the bias.
  float solve() {
    constexpr float kTolerance = 1e-3F;
    float highest = 0;
    float lowest = 0;
    for (std::size_t iteration = 0; iteration < 100'000 + (100 * points_.rows); ++iteration) {
      const std::size_t up = largestOf([&](std::size_t at) { return load(&slopes_[at]) - load(&barredUp_[at]); });
      highest = slopes_[up];
      const float* upRow = kernelRow(up);
      Floats widest{};
      const std::size_t down = largestOf([&](std::size_t at) {
        const Floats gap = lanes::max(Floats{}, highest - load(&slopes_[at]) - load(&barredDown_[at]));
        widest = lanes::max(widest, gap);
        return gap * gap / (1.000001F - load(upRow + at));
      });
      lowest = highest - lanes::largest(widest);
      if (highest - lowest < kTolerance) break;
      const float* downRow = kernelRow(down);
      const float step = std::min({(highest - slopes_[down]) / std::max(2 - (2 * upRow[down]), 1e-6F),
                                   upper(up) - multipliers_[up], multipliers_[down] - (upper(down) - cost_)});
      move(up, step);
      move(down, -step);
      for (std::size_t at = 0; at < slopes_.size(); at += kWidth) {
        lanes::store(&slopes_[at], load(&slopes_[at]) - (step * (load(upRow + at) - load(downRow + at))));
      }
    }
    return std::midpoint(highest, lowest);
  }

  [[nodiscard]] const std::vector<float>& multipliers() const { return multipliers_; }

 private:
  [[nodiscard]] float upper(std::size_t at) const { return labels_[at] == 1 ? cost_ : 0; }

  void move(std::size_t at, float step) {
    const float slack = cost_ * 1e-6F;
    multipliers_[at] += step;
    barredUp_[at] = multipliers_[at] < upper(at) - slack ? 0 : INFINITY;
    barredDown_[at] = multipliers_[at] > upper(at) - cost_ + slack ? 0 : INFINITY;
  }

  template <class Values>
  std::size_t largestOf(Values values) const {
    Floats best = lanes::splat(-INFINITY);
    Ints where{};
    Ints here{0, 1, 2, 3};
    for (std::size_t at = 0, size = slopes_.size(); at < size; at += kWidth, here += 4) {
      const Floats next = values(at);
      where = __builtin_elementwise_max(where, std::bit_cast<Ints>(best < next) & here);
      best = lanes::max(best, next);
    }
    std::size_t lane = 0;
    for (std::size_t other = 1; other < kWidth; ++other) lane = best[other] > best[lane] ? other : lane;
    return static_cast<std::size_t>(where[lane]);
  }

  // The oldest rows go first, but never the one fetched last, which is still in use.
  const float* kernelRow(std::size_t index) {
    constexpr std::size_t kCachedCells = 50'000'000;
    std::vector<float>& row = cache_[index];
    if (row.empty()) {
      if (cached_.size() * slopes_.size() > kCachedCells) {
        if (cached_.front() == last_) std::swap(cached_.front(), cached_.back());
        row.swap(cache_[cached_.front()]);
        cached_.pop_front();
      }
      row.resize(slopes_.size());
      kernel_.evaluate(points_.row(index), row.data());
      cached_.push_back(index);
    }
    last_ = index;
    return row.data();
  }

  const Matrix& points_;
  const Labels& labels_;
  float cost_;
  RadialKernel kernel_;
  std::vector<std::vector<float>> cache_;
  std::deque<std::size_t> cached_;
  std::size_t last_ = 0;
  std::vector<float> multipliers_;
  std::vector<float> slopes_;
  std::vector<float> barredUp_;  // 0, or infinity for a multiplier at its bound
  std::vector<float> barredDown_;
};

class Svm : public Classifier {
 public:
  Svm(const Json& settings, Examples examples)
      : scheme_(schemeOf(settings.at("type").get<std::string>())),
        classes_(examples.classes),
        columns_(mostInformativeColumns(examples, countOf(settings, "features", 20, 1, limits::kColumns))),
        standardiser_(examples.x.pickColumns(columns_), false) {
    const auto cost = static_cast<float>(settingOf(settings, "c", 10, 1e-6, 1e6));
    const auto gamma = static_cast<float>(settingOf(settings, "gamma", 0.1, 1e-9, 1e6));
    examples.x = standardiser_.apply(examples.x.pickColumns(columns_));
    for (const auto& [first, second] : contrastsOf(scheme_, classes_)) {
      const Examples pair = examples.contrast(first, second);
      Solver solver(pair.x, pair.labels, cost, gamma);
      const float bias = solver.solve();
      Rows support = allRows(pair.rows());
      std::erase_if(support, [&](auto row) { return solver.multipliers()[row] == 0; });
      machines_.push_back({RadialKernel(pair.x.pickRows(support), gamma), pick(solver.multipliers(), support), bias});
    }
  }

  [[nodiscard]] Scores probabilities(const Matrix& x) const override {
    const Matrix points = standardiser_.apply(x.pickColumns(columns_));
    Scores margins(x.rows, machines_.size());
    for (std::size_t at = 0; at < machines_.size(); ++at) {
      const auto& [kernel, multipliers, bias] = machines_[at];
      std::vector<float> similarities(kernel.paddedSize());
      for (std::size_t row = 0; row < x.rows; ++row) {
        kernel.evaluate(points.row(row), similarities.data());
        margins(row, at) = std::inner_product(multipliers.begin(), multipliers.end(), similarities.begin(), bias);
      }
    }
    return combineContrasts(scheme_, margins, classes_);
  }

 private:
  struct Machine {
    RadialKernel kernel;
    std::vector<float> multipliers;
    float bias;
  };

  Scheme scheme_;
  std::size_t classes_;
  Rows columns_;
  Standardiser standardiser_;
  std::vector<Machine> machines_;
};

}  // namespace

ClassifierPtr fitSvm(const Json& settings, const Examples& examples, std::uint64_t /*seed*/) {
  requireAtMost("svm", examples.rows(), limits::kSvmRows);
  return std::make_shared<Svm>(settings, examples);
}

}  // namespace opwise
