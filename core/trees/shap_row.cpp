#include "trees/shap.hpp"
#include "trees/shap_terms.hpp"

namespace opwise {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::kWidth;
using lanes::splat;

// What the way down leaves for the way up. The child indices of leaves lead to the spare visit before the first.
struct Visit {
  Floats weight;
  Floats share;
  Floats gain;
  Floats value;
};

}  // namespace

// One row cannot fill the lanes, so they hold the quadrature points, and each tree is two flat loops.
Matrix Explainer::explainOne(std::span<const float> row) const {
  std::vector<Floats> answers(questions_.size());
  for (std::size_t at = 0; at < answers.size(); ++at)
    answers[at] = questions_[at].answer(splat(row[questions_[at].feature]));
  std::vector<Floats> totals(outputCells_.size());
  std::vector<Visit> visits(mostSteps_ + 1);
  std::vector<Ints> follows((2 * depth_) + 1, ~Ints{});
  for (const Plan& plan : plans_) {
    const Step* steps = &steps_[plan.root];
    const Quadrature& rule = rules_[plan.points];
    for (std::size_t first = 0; first < plan.points; first += kWidth) {
      const Floats points = lanes::load(&rule.points[first]);
      Visit* visit = &visits[1];
      Ints* followed = &follows[1];
      visit[0].weight = lanes::load(&rule.weights[first]);
      for (std::size_t at = 0; at < plan.steps; ++at) {
        const Step& step = steps[at];
        const Ints here = followed[step.earlier];
        const Ints left = answers[step.question] < step.threshold;
        followed[2 * step.depth] = here & left;
        followed[(2 * step.depth) + 1] = here & ~left;
        const Floats pull = lanes::keep(here, shap::pullOf(left, splat(step.leftCover)));
        const shap::Blend blend = shap::blendAt(points, step.earlierCover);
        const Floats weight = visit[at].weight;
        const Floats share = visit[at].share = shap::leftShare(splat(step.leftCover), pull, blend);
        visit[at].gain = weight * pull * blend.slope;
        visit[step.child[0]].weight = weight * share;
        visit[step.child[1]].weight = weight - (weight * share);
      }
      for (std::size_t at = plan.steps; at-- > 0;) {
        const Step& step = steps[at];
        const Floats right = visit[step.child[1]].value + step.leaf[1];
        const Floats difference = visit[step.child[0]].value + step.leaf[0] - right;
        visit[at].value = right + (difference * visit[at].share);
        totals[step.slot] += difference * visit[at].gain;
      }
    }
  }
  Matrix result = baselineRows(1);
  for (std::size_t slot = 0; slot < totals.size(); ++slot) result.values[outputCells_[slot]] = lanes::sum(totals[slot]);
  return result;
}

}  // namespace opwise
