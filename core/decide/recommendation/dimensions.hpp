#pragma once

#include "decide/cohort.hpp"
#include "decide/recipe.hpp"

namespace opwise {

// One consideration in MUDI. Its index is a positive number for each option, and higher is better.
class Dimension {
 public:
  Dimension(const Recipe& recipe, const Json& json);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::optional<double> assumedWeight() const { return assumedWeight_; }

  // The same for every patient, so that a prior fitted on these patients already holds it.
  [[nodiscard]] bool constant() const;

  // What the records say: a mean for each option, or the Gaussian change in each measure.
  // With `strict`, too few records, no variance or a mean that is not positive is refused by name.
  [[nodiscard]] std::vector<double> fitProfile(const Cohort& cohort, bool strict) const;
  [[nodiscard]] std::vector<double> profileFromJson(const Json& json) const;

  // The log of each option's index; empty when this patient's values do not give one.
  [[nodiscard]] std::vector<double> logIndices(const std::vector<double>& profile, std::span<const float> values) const;

  // The quantity behind a log index, as people state it: a chance of cure, a cost, a rate.
  [[nodiscard]] double quantity(double logIndex) const { return std::exp(direction_ * logIndex); }

  // For a cure dimension: 1 or 0 as the record ended in its option's region, and NaN if it does not say.
  [[nodiscard]] double cured(std::span<const float> values, std::size_t option) const;

 private:
  enum class Type : std::uint8_t { kCure, kMean, kGiven };
  struct Region {
    Formula atLeast;
    Formula atMost;

    [[nodiscard]] std::pair<double, double> bounds(std::span<const float> values) const;
  };
  struct Measure {
    std::size_t before;
    std::size_t after;
    std::vector<Region> regions;  // by option
  };

  void readMeasures(const Json& json);
  [[nodiscard]] double logCure(const double* profile, std::span<const float> values, std::size_t option) const;

  const Recipe* recipe_;
  std::string name_;
  Type type_ = Type::kGiven;
  double direction_ = 1;
  std::optional<double> assumedWeight_;
  std::vector<Measure> measures_;
  bool adjusted_ = false;
  std::size_t meanSlot_ = 0;
  std::vector<Formula> given_;
};

std::vector<Dimension> dimensionsOf(const Recipe& recipe);

}  // namespace opwise
