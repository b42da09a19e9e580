#include "decide/decider.hpp"

#include "data/error.hpp"
#include "learn/classifier.hpp"

namespace opwise {
namespace {

Json calibrationOn(const Booster& booster, const Examples& examples) {
  return calibrate(classScores(booster.margins(examples.x)), examples.labels, {}, examples.rows()).toJson();
}

void planWrapping(Job& job, const ExampleSource& source, const XGBoostModel& wrapped, const Deliver& deliver) {
  const std::size_t classes = source.examples({}).classes;
  const std::string objective = wrapped.objectiveName();
  const std::size_t outputs = wrapped.booster.forest().outputs();
  const bool fits =
      classes == 2 ? outputs == 1 && objective.contains("logi") : outputs == classes && objective.starts_with("multi:");
  if (!fits) throw Error("wrap_objective", {{"name", objective}, {"count", classes}});
  const auto wrap = [source, booster = wrapped.booster] {
    const Json calibration = calibrationOn(booster, source.all());
    if (calibration["slope"] == 0) throw Error("wrap_no_signal");
    return Json{{"booster", toJson(booster.forest())}, {"calibration", calibration}};
  };
  job.add("fit", 0.2, wrap, deliver);
}

}  // namespace

Decider::Decider(const Json& model, std::size_t features, std::size_t classes)
    : booster_(boosterFromJson(model.at("booster"), features, classes == 2 ? 1 : classes)),
      calibration_(calibrationFromJson(model.at("calibration"), classes)) {}

Scores Decider::explain(const Encoder& encoder, const Matrix& x, std::size_t option) const {
  const auto& offsets = calibration_.offsets;
  const bool binary = offsets.size() == 2;
  Scores parts = encoder.byField(booster_.shap(x), binary ? 0 : option);
  for (double& part : parts.values) part *= calibration_.slope;
  for (std::size_t row = 0; row < parts.rows; ++row)
    parts.row(row).back() += binary ? offsets[1] - offsets[0] : offsets[option];
  return parts;
}

Json Decider::recalibrate(const Examples& examples) const {
  return {{"calibration", calibrationOn(booster_, examples)}};
}

Encoder encoderFor(const Recipe& recipe, const Cohort& cohort, const FitSettings& settings) {
  if (settings.wrapped) {
    Json names = settings.wrapped->featureNames;
    const std::size_t features = settings.wrapped->booster.forest().features;
    // Spark saves no names; the recipe's inputs then stand for the features, in order.
    if (names.empty()) {
      for (const Field& field : recipe.schema.fields()) {
        if (field.modelled) names.push_back(field.name);
      }
    }
    if (names.size() != features) throw Error("wrong_columns", {{"count", names.size()}, {"expected", features}});
    return {recipe.schema, cohort, names};
  }
  Encoder encoder(recipe.schema, cohort);
  if (encoder.width() == 0) throw Error("no_inputs");
  return encoder;
}

BoostPlan boostPlanFor(const Recipe& recipe, const Json& defaults, double maskWeight, const FitSettings& settings) {
  BoostParams params = BoostParams().with(defaults).with(member(recipe.training(), "booster"));
  params.seed = settings.seed;
  return {.params = params,
          .rebalancing = settings.rebalancing,
          .tuned = settings.tuned,
          .maskWeight = static_cast<float>(settingOf(recipe.training(), "maskWeight", maskWeight, 0.01, 10))};
}

void planDecider(Job& job, const ExampleSource& source, const BoostPlan& plan, const FitSettings& settings,
                 const Deliver& deliver) {
  if (settings.wrapped) {
    planWrapping(job, source, *settings.wrapped, deliver);
    return;
  }
  const auto fit = CrossFit::plan(job, source, plan);
  job.add({"fit", 2, 0.7,
           [fit](std::size_t task) { return task == 0 ? toJson(fit->fitAll()) : fit->calibration().toJson(); },
           [fit, deliver](std::vector<Json>& results) {
             deliver({{"booster", std::move(results[0])}, {"calibration", results[1]}, {"rounds", fit->rounds()}});
           }});
}

}  // namespace opwise
