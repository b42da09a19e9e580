#pragma once

#include "decide/cohort.hpp"
#include "validate/cross_fit.hpp"

namespace opwise {

// Turns fields into a model's columns, and sums those columns' SHAP values back into fields.
// A pack stores it by name, so reordering a recipe's fields or choices cannot change an answer.
class Encoder {
 public:
  struct Column {
    std::vector<std::size_t> slots;  // one for each side
    std::size_t rank = 0;            // sides are sorted by value, so that it does not matter which is which
    std::vector<float> ofChoice;     // empty for a number
  };

  // Every modelled field that varies in the cohort.
  Encoder(const Schema& schema, const Cohort& cohort);

  // The columns of a model trained elsewhere, by its feature names.
  Encoder(const Schema& schema, const Cohort& cohort, const Json& featureNames);

  Encoder(const Schema& schema, const Json& json);

  [[nodiscard]] Json toJson() const;
  [[nodiscard]] std::size_t width() const { return columns_.size(); }
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<std::string>& fields() const { return fields_; }
  [[nodiscard]] Rows groupsNamed(const Json& names) const;

  [[nodiscard]] Matrix encode(const Matrix& values, const Rows& rows) const;
  [[nodiscard]] Matrix encode(const Cohort& cohort) const { return encode(cohort.data->values, cohort.rows); }
  [[nodiscard]] Examples examples(const Cohort& cohort) const;
  [[nodiscard]] ExampleSource source(const Cohort& cohort) const;
  [[nodiscard]] std::vector<bool> knownFields(std::span<const float> encoded) const;
  void makeUnknown(Matrix& x, const Rows& groups) const;

  // One output's SHAP values by field, with the baseline last.
  [[nodiscard]] Scores byField(const Matrix& shap, std::size_t output = 0) const;

  // Values that training never saw.
  [[nodiscard]] Json flags(std::span<const float> values) const;

  // Fields that the model cannot do without, beyond those that the recipe requires.
  [[nodiscard]] const std::vector<std::size_t>& neededSlots() const { return needed_; }

 private:
  struct Seen {
    std::size_t slot;
    float min;
    float max;
    std::vector<bool> choices;
  };

  void add(Column column);
  void observe(const Cohort& cohort);

  const Schema* schema_;
  std::vector<Column> columns_;
  std::vector<InputColumn> descriptions_;
  std::vector<std::string> fields_;
  std::vector<Seen> seen_;
  std::vector<std::size_t> needed_;
};

}  // namespace opwise
