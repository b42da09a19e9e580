#include "decide/encoder.hpp"

#include "data/cells.hpp"
#include "data/decimal.hpp"
#include "data/error.hpp"

namespace opwise {

void Encoder::add(Column column) {
  const Field& field = (*schema_)[column.slots.at(0)];
  if (!std::ranges::contains(fields_, field.group)) fields_.push_back(field.group);
  const auto certain = [&](auto slot) { return (*schema_)[slot].required || (*schema_)[slot].assumed; };
  descriptions_.push_back(
      {.group = static_cast<std::uint32_t>(std::ranges::find(fields_, field.group) - fields_.begin()),
       .discrete = !column.ofChoice.empty(),
       .optional = !std::ranges::all_of(schema_->sourcesOf(column.slots), certain),
       .monotone = field.monotone});
  columns_.push_back(std::move(column));
}

Rows Encoder::groupsNamed(const Json& names) const {
  Rows groups = allRows(fields_.size());
  std::erase_if(groups, [&](auto group) {
    return std::ranges::none_of(names, [&](const Json& name) { return name == fields_[group]; });
  });
  return groups;
}

Matrix Encoder::encode(const Matrix& values, const Rows& rows) const {
  Matrix x(rows.size(), width());
  std::vector<float> known;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const float* source = &values(rows[at], 0);
    float* out = x.row(at).data();
    for (const Column& column : columns_) {
      const auto valueOf = [&](std::size_t slot) {
        const float value = source[slot];
        return column.ofChoice.empty() || std::isnan(value) ? value : column.ofChoice[static_cast<std::size_t>(value)];
      };
      if (column.slots.size() == 1) {
        *out++ = valueOf(column.slots[0]);
        continue;
      }
      known.clear();
      for (const auto slot : column.slots) {
        if (!std::isnan(source[slot])) known.push_back(valueOf(slot));
      }
      std::ranges::sort(known);
      *out++ = known.empty() ? kUnknown : known[std::min(column.rank, known.size() - 1)];
    }
  }
  return x;
}

Examples Encoder::examples(const Cohort& cohort) const {
  return {.x = encode(cohort),
          .columns = descriptions_,
          .labels = cohort.labels,
          .classes = cohort.classes,
          .groups = cohort.groups};
}

ExampleSource Encoder::source(const Cohort& cohort) const {
  return {cohort.labels, cohort.groups,
          [encoder = *this, cohort](const Rows& rows) { return encoder.examples(cohort.subset(rows)); },
          cohort.calibrates};
}

std::vector<bool> Encoder::knownFields(std::span<const float> encoded) const {
  std::vector<bool> known(fields_.size());
  for (std::size_t column = 0; column < width(); ++column) {
    if (!std::isnan(encoded[column])) known[descriptions_[column].group] = true;
  }
  return known;
}

void Encoder::makeUnknown(Matrix& x, const Rows& groups) const {
  for (std::size_t column = 0; column < width(); ++column) {
    if (!std::ranges::contains(groups, descriptions_[column].group)) continue;
    for (std::size_t row = 0; row < x.rows; ++row) x(row, column) = kUnknown;
  }
}

Scores Encoder::byField(const Matrix& shap, std::size_t output) const {
  Scores sums(shap.rows, fields_.size() + 1);
  for (std::size_t row = 0; row < shap.rows; ++row) {
    const float* own = &shap(row, output * (width() + 1));
    for (std::size_t column = 0; column < width(); ++column) sums(row, descriptions_[column].group) += own[column];
    sums(row, fields_.size()) = own[width()];
  }
  return sums;
}

Json Encoder::flags(std::span<const float> values) const {
  Json flags = Json::array();
  for (const Seen& seen : seen_) {
    const float value = values[seen.slot];
    if (std::isnan(value)) continue;
    if (seen.choices.empty() ? value >= seen.min && value <= seen.max : seen.choices[static_cast<std::size_t>(value)])
      continue;
    const Field& field = (*schema_)[seen.slot];
    Json& flag = flags.emplace_back(seen.choices.empty() ? outOfRange(0, shortest(seen.min), shortest(seen.max))
                                                         : Json::object());
    flag.update({{"code", seen.choices.empty() ? "outside_training" : "unseen_choice"},
                 {"field", field.name},
                 {"value", field.show(value)}});
  }
  return flags;
}

}  // namespace opwise
