#pragma once

#include "decide/cohort.hpp"
#include "decide/recipe.hpp"

namespace opwise {

// The score that surgery should improve, and the smallest gain that a patient notices.
class Outcome {
 public:
  explicit Outcome(const Recipe& recipe);

  // The recipe's fixed MCID, or half the SD of these rows' baseline; one for each choice of the `by` field.
  [[nodiscard]] std::vector<double> thresholdsFor(const Cohort& training) const;
  [[nodiscard]] std::size_t thresholdCount() const { return thresholdCount_; }
  [[nodiscard]] double thresholdOf(std::span<const float> values, const std::vector<double>& thresholds) const;

  [[nodiscard]] double gain(double from, double to) const { return direction_ * (to - from); }
  [[nodiscard]] double gain(std::span<const float> values) const;

  // 1 where the gain fell short.
  [[nodiscard]] Labels misses(const Cohort& cohort, const std::vector<double>& thresholds) const;

  // True when even the best score on the scale would fall short.
  [[nodiscard]] bool outOfReach(std::span<const float> values, const std::vector<double>& thresholds) const;

  // Within the scale, and in whole points where the scale has them.
  [[nodiscard]] double onScale(double score) const;

  [[nodiscard]] std::size_t before() const { return before_; }
  [[nodiscard]] std::size_t after() const { return after_; }
  [[nodiscard]] std::vector<std::size_t> slots() const;

 private:
  const Recipe& recipe_;
  std::size_t before_;
  std::size_t after_;
  std::optional<std::size_t> by_;
  std::size_t thresholdCount_ = 1;
  double direction_;
};

}  // namespace opwise
