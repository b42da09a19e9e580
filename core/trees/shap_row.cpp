#include "trees/shap.hpp"
#include "trees/shap_terms.hpp"

namespace opwise {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::kWidth;
using lanes::splat;

struct Arrival {
  Ints here;  // the row passed the earlier splits of this feature
  Ints left;
  Floats share;
  Floats gain;  // the feature's credit for each unit by which the two sides differ
};

// What the way down leaves for the way up. The child indices of leaves lead to the spare visit before the first.
struct Visit {
  Floats weight;
  Floats share;
  Floats gain;
  Floats value;
};

}  // namespace

// One row cannot fill the lanes, so they hold the quadrature points. A tree is three flat loops: down its inner
// splits, across those that end in two leaves, and back up.
Matrix Explainer::explainOne(std::span<const float> row) const {
  std::vector<Floats> answers(questions_.size());
  for (std::size_t at = 0; at < answers.size(); ++at)
    answers[at] = questions_[at].answer(splat(row[questions_[at].feature]));
  std::vector<Floats> totals(outputCells_.size());
  std::vector<Visit> visits(mostSteps_ + 1);
  std::vector<Ints> follows((2 * mostSteps_) + 1, ~Ints{});
  Visit* visit = visits.data() + 1;
  Ints* followed = follows.data() + 1;

  for (const Plan& plan : plans_) {
    const Step* steps = &steps_[plan.root];
    const Quadrature& rule = rules_[plan.points];
    const std::size_t inner = plan.innerSteps;
    for (std::size_t first = 0; first < plan.points; first += kWidth) {
      const Floats points = lanes::load(&rule.points[first]);
      const auto arrive = [&](const Step& step, Floats weight) {
        const Ints here = followed[step.earlierEdge];
        const Ints left = answers[step.question] < step.threshold;
        const Floats pull = lanes::keep(here, shap::pullOf(left, splat(step.leftCover)));
        const shap::Blend blend = shap::blendAt(points, step.earlierCover);
        return Arrival{here, left, shap::leftShare(splat(step.leftCover), pull, blend), weight * pull * blend.slope};
      };
      const auto leave = [&](const Step& step, Floats share, Floats gain, Floats left, Floats right) {
        totals[step.slot] += (left - right) * gain;
        return right + ((left - right) * share);
      };

      visit[0].weight = lanes::load(&rule.weights[first]);
      for (std::size_t at = 0; at < inner; ++at) {
        const Step& step = steps[at];
        const Floats weight = visit[at].weight;
        const auto [here, left, share, gain] = arrive(step, weight);
        followed[2 * at] = here & left;
        followed[(2 * at) + 1] = here & ~left;
        visit[at].share = share;
        visit[at].gain = gain;
        visit[step.child[0]].weight = weight * share;
        visit[step.child[1]].weight = weight - (weight * share);
      }
      for (std::size_t at = inner, end = plan.steps; at < end; ++at) {
        const Step& step = steps[at];
        const Arrival arrival = arrive(step, visit[at].weight);
        visit[at].value = leave(step, arrival.share, arrival.gain, splat(step.leaf[0]), splat(step.leaf[1]));
      }
      for (std::size_t at = inner; at-- > 0;) {
        const Step& step = steps[at];
        visit[at].value = leave(step, visit[at].share, visit[at].gain, visit[step.child[0]].value + step.leaf[0],
                                visit[step.child[1]].value + step.leaf[1]);
      }
    }
  }

  Matrix result = baselineRows(1);
  for (std::size_t slot = 0; slot < totals.size(); ++slot) result.values[outputCells_[slot]] = lanes::sum(totals[slot]);
  return result;
}

}  // namespace opwise
