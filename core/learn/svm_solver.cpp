#include "learn/svm_solver.hpp"

#include <deque>

#include "learn/radial_kernel.hpp"

namespace opwise {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::kWidth;
using lanes::load;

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

  SvmSolution solve() {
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
    return {multipliers_, std::midpoint(highest, lowest)};
  }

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

}  // namespace

SvmSolution solveSvm(const Matrix& points, const Labels& labels, float cost, float gamma) {
  return Solver(points, labels, cost, gamma).solve();
}

}  // namespace opwise
