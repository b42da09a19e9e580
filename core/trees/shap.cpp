#include "trees/shap.hpp"

#include <array>

#include "trees/shap_terms.hpp"

namespace opwise {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::kWidth;
using lanes::splat;
using shap::Blend;

constexpr std::size_t kBlockVectors = 16;
constexpr std::size_t kBlockRows = kBlockVectors * kWidth;
constexpr std::size_t kPointsAtOnce = 3;  // more would not stay in registers

}  // namespace

// Rows in the lanes. Weights pass down a tree and values pass up, one array of each for every depth.
struct Explainer::Block {
  template <class T>
  using PerRow = std::array<T, kBlockVectors>;
  using PerPoint = std::array<Floats, kBlockVectors * kPointsAtOnce>;
  struct Level {
    PerRow<Floats> pull;
    std::array<PerRow<Ints>, 2> follows;  // the rows that passed every split of this feature so far
    std::array<PerPoint, 2> weights;
    std::array<PerPoint, 2> values;
  };

  const Explainer& explainer;
  std::vector<PerRow<Floats>> answers{explainer.questions_.size()};
  std::vector<PerRow<Floats>> totals{explainer.outputCells_.size()};
  std::vector<Level> levels{explainer.depth_ + 1};
  std::size_t vectors = 0;
  const float* points = nullptr;
  const Step* steps = nullptr;

  void load(const Matrix& x, std::size_t first, std::size_t count) {
    vectors = lanes::roundUp(count) / kWidth;
    std::array<const float*, kBlockRows> rows{};
    for (std::size_t row = 0; row < kBlockRows; ++row) rows[row] = &x(first + std::min(row, count - 1), 0);
    for (std::size_t at = 0; at < answers.size(); ++at) {
      const Question& question = explainer.questions_[at];
      const std::size_t feature = question.feature;
      for (std::size_t v = 0; v < vectors; ++v) {
        const float* const* four = &rows[v * kWidth];
        answers[at][v] =
            question.answer(Floats{four[0][feature], four[1][feature], four[2][feature], four[3][feature]});
      }
    }
    std::ranges::fill(totals, PerRow<Floats>{});
  }

  template <std::size_t kPoints, bool kRepeated>
  void visitSplit(const Step& step, std::size_t depth, const Floats* __restrict weights, Floats* __restrict values) {
    std::array<Blend, kPoints> blends{};
    for (std::size_t p = 0; p < kPoints; ++p) {
      blends[p] = kRepeated ? shap::blendAt(splat(points[p]), step.earlierCover) : Blend{splat(points[p]), splat(1)};
    }
    const std::size_t count = vectors;
    const Floats* answer = answers[step.question].data();
    const std::int32_t earlier = step.earlierLevel + 2;
    const Ints* followed = kRepeated ? levels[earlier / 2].follows[earlier % 2].data() : nullptr;
    Floats* total = totals[step.slot].data();
    const Floats threshold = splat(step.threshold);
    const Floats cover = splat(step.leftCover);
    const auto pullOf = [&](std::size_t v) {
      const Floats pull = shap::pullOf(answer[v] < threshold, cover);
      return kRepeated ? lanes::keep(followed[v], pull) : pull;
    };
    const auto sloped = [&](std::size_t p, Floats weight) { return kRepeated ? blends[p].slope * weight : weight; };

    // Half of all splits end in two leaves, where the difference of the values is a constant.
    if (step.child[0] == kNone && step.child[1] == kNone) {
      const Floats difference = splat(step.leaf[0] - step.leaf[1]);
      const Floats mean = step.leaf[1] + (cover * difference);
      for (std::size_t v = 0; v < count; ++v) {
        const Floats swing = pullOf(v) * difference;
        Floats weight = sloped(0, weights[v * kPoints]);
        for (std::size_t p = 1; p < kPoints; ++p) weight += sloped(p, weights[(v * kPoints) + p]);
        for (std::size_t p = 0; p < kPoints; ++p) values[(v * kPoints) + p] = mean + (swing * blends[p].value);
        total[v] += swing * weight;
      }
      return;
    }

    Level& level = levels[depth + 1];
    for (std::size_t v = 0; v < count; ++v) {
      const Floats pull = level.pull[v] = pullOf(v);
      const Ints here = kRepeated ? followed[v] : ~Ints{};
      const Ints left = (answer[v] < threshold) & here;
      level.follows[0][v] = left;
      level.follows[1][v] = here ^ left;
      for (std::size_t p = 0, at = v * kPoints; p < kPoints; ++p, ++at) {
        const Floats toLeft = weights[at] * shap::leftShare(cover, pull, blends[p]);
        level.weights[0][at] = toLeft;
        level.weights[1][at] = weights[at] - toLeft;
      }
    }
    for (std::size_t side = 0; side < 2; ++side) {
      if (step.child[side] == kNone) {
        std::fill_n(level.values[side].data(), count * kPoints, splat(step.leaf[side]));
      } else {
        visit<kPoints>(static_cast<std::size_t>(step.child[side]), depth + 1, level.weights[side].data(),
                       level.values[side].data());
      }
    }
    for (std::size_t v = 0; v < count; ++v) {
      Floats integral{};
      for (std::size_t p = 0, at = v * kPoints; p < kPoints; ++p, ++at) {
        const Floats difference = level.values[0][at] - level.values[1][at];
        values[at] = level.values[1][at] + (difference * shap::leftShare(cover, level.pull[v], blends[p]));
        const Floats term = sloped(p, weights[at]) * difference;
        integral = p == 0 ? term : integral + term;
      }
      total[v] += level.pull[v] * integral;
    }
  }

  template <std::size_t kPoints>
  void visit(std::size_t index, std::size_t depth, const Floats* weights, Floats* values) {
    const Step& step = steps[index];
    if (step.earlierLevel == kNone) {
      visitSplit<kPoints, false>(step, depth, weights, values);
    } else {
      visitSplit<kPoints, true>(step, depth, weights, values);
    }
  }

  // The integral is a sum over its points, so a deep tree is walked several times with a few each.
  void addTree(const Plan& plan) {
    constexpr std::array kVisits = {&Block::visit<1>, &Block::visit<2>, &Block::visit<3>};
    steps = &explainer.steps_[plan.root];
    const Quadrature& rule = explainer.rules_[plan.points];
    for (std::size_t first = 0; first < plan.points; first += kPointsAtOnce) {
      const std::size_t count = std::min<std::size_t>(kPointsAtOnce, plan.points - first);
      points = &rule.points[first];
      for (std::size_t p = 0; p < count; ++p) {
        for (std::size_t v = 0; v < vectors; ++v)
          levels[0].weights[0][(v * count) + p] = splat(rule.weights[first + p]);
      }
      (this->*kVisits[count - 1])(0, 0, levels[0].weights[0].data(), levels[0].values[0].data());
    }
  }
};

Floats Explainer::Question::answer(Floats values) const {
  if (node == nullptr) return values == values ? values : splat(missingAs);  // NOLINT(misc-redundant-expression)
  for (std::size_t lane = 0; lane < kWidth; ++lane) values[lane] = tree->goesLeft(*node, values[lane]) ? 0 : 1;
  return values;
}

Matrix Explainer::explain(const Matrix& x) const {
  Matrix result = baselineRows(x.rows);
  Block block{*this};
  for (std::size_t first = 0; first < x.rows; first += kBlockRows) {
    const std::size_t count = std::min(kBlockRows, x.rows - first);
    block.load(x, first, count);
    for (const Plan& plan : plans_) block.addTree(plan);
    for (std::size_t slot = 0; slot < outputCells_.size(); ++slot) {
      const auto* totals = reinterpret_cast<const float*>(block.totals[slot].data());
      float* out = &result(first, outputCells_[slot]);
      for (std::size_t row = 0; row < count; ++row) out[row * result.columns] = totals[row];
    }
  }
  return result;
}

}  // namespace opwise
