#pragma once

#include "decide/method.hpp"
#include "decide/recommendation/account.hpp"

namespace opwise {

class RecommendationModel : public Model {
 public:
  RecommendationModel(const RecipePtr& recipe, const Json& json);

  void answer(const Dataset& data, const Rows& rows, const std::vector<Ruling>& rulings, const Json& options,
              Answers& answers) const override;
  [[nodiscard]] Prediction predict(const Cohort& cohort) const override;
  [[nodiscard]] std::map<std::string, Scores> explain(const Cohort& /*cohort*/) const override { return {}; }
  [[nodiscard]] Json evaluate(const Cohort& cohort, const Prediction& prediction) const override;
  [[nodiscard]] Json recalibrate(const Cohort& cohort) const override;

  // The baseline by itself, among the options that were open.
  [[nodiscard]] Scores priorAlone(const Cohort& cohort) const;

 private:
  [[nodiscard]] Stance stanceFromJson(const std::string& name, const Json& json) const;
  [[nodiscard]] Stance withWeights(Stance stance, const Json& weights) const;
  [[nodiscard]] const Stance* findStance(const std::string& name) const;
  [[nodiscard]] const Stance& stanceOfRow(const Dataset& data, std::size_t row) const;
  [[nodiscard]] Scores logPriors(const Profiles& profiles, const Matrix& x) const;

  std::vector<Dimension> dimensions_;
  std::vector<double> anchors_;
  std::vector<Profiles> fits_;  // on all records, then without each tenth of them
  std::vector<double> constants_;
  std::vector<double> spreads_;
  std::vector<Stance> stances_;  // the centre's first
};

}  // namespace opwise
