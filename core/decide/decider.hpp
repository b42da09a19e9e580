#pragma once

#include "decide/method.hpp"

namespace opwise {

// A booster with its calibration: the risk of a triage pack, and the ranking of a selection pack.
class Decider {
 public:
  Decider(const Json& model, std::size_t features, std::size_t classes);

  [[nodiscard]] Scores scores(const Matrix& x) const { return calibration_.apply(classScores(booster_.margins(x))); }
  [[nodiscard]] bool informative() const { return calibration_.slope > 0; }

  // By field, summing to the calibrated score of the class; with two classes, to the log-odds of class 1.
  [[nodiscard]] Scores explain(const Encoder& encoder, const Matrix& x, std::size_t option = 1) const;

  [[nodiscard]] Json recalibrate(const Examples& examples) const;

 private:
  Booster booster_;
  Calibration calibration_;
};

// Our own columns, or those of the wrapped model. Refuses a cohort in which no input varies.
Encoder encoderFor(const Recipe& recipe, const Cohort& cohort, const FitSettings& settings);

// `defaults`, then the recipe's `training`.
BoostPlan boostPlanFor(const Recipe& recipe, const Json& defaults, double maskWeight, const FitSettings& settings);

// Delivers {booster, calibration, rounds}: fitted here, or wrapped and only calibrated.
void planDecider(Job& job, const ExampleSource& source, const BoostPlan& plan, const FitSettings& settings,
                 const Deliver& deliver);

}  // namespace opwise
