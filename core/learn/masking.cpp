#include "learn/masking.hpp"

namespace opwise {
namespace {

// Forms are left unfinished in several ways: a gap or two, a section, everything after some point, or nearly all.
std::vector<bool> chooseUnknown(std::size_t fields, Random& random) {
  std::vector<bool> unknown(fields);
  const double pattern = random.uniform();
  const std::size_t first = random.below(fields);
  const std::size_t last = first + random.below(fields - first);
  const double few = random.between(0, 4) / static_cast<double>(fields);
  const double any = random.uniform();
  for (std::size_t field = 0; field < fields; ++field) {
    const bool inRun = field >= first && field <= last;
    const double draw = random.uniform();
    if (pattern < 0.25) {
      unknown[field] = field == first || draw < few;
    } else if (pattern < 0.4) {
      unknown[field] = draw > few;
    } else if (pattern < 0.6) {
      unknown[field] = draw < any;
    } else {
      unknown[field] = pattern < 0.8 ? inRun : !inRun || pattern > 0.95;
    }
  }
  return unknown;
}

}  // namespace

void addMaskedCopies(Examples& examples, float weight, Random random) {
  addMaskedCopies(examples, weight, random, std::min<std::size_t>(examples.rows(), 150'000));
}

void addMaskedCopies(Examples& examples, float weight, Random random, std::size_t copies) {
  Rows optionalGroups;
  for (const InputColumn& column : examples.columns) {
    if (column.optional && !std::ranges::contains(optionalGroups, column.group)) optionalGroups.push_back(column.group);
  }
  if (optionalGroups.empty() || weight <= 0) return;
  Rows placeOfColumn;
  for (const InputColumn& column : examples.columns) {
    placeOfColumn.push_back(
        static_cast<std::uint32_t>(std::ranges::find(optionalGroups, column.group) - optionalGroups.begin()));
  }
  const std::size_t originals = examples.rows();
  examples.x.values.reserve((originals + copies) * examples.x.columns);
  for (std::size_t copy = 0; copy < copies; ++copy) {
    const auto cells = examples.repeat(static_cast<std::size_t>(std::uint64_t{copy} * originals / copies), weight);
    const std::vector<bool> unknown = chooseUnknown(optionalGroups.size(), random);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (examples.columns[column].optional && unknown[placeOfColumn[column]]) cells[column] = kUnknown;
    }
  }
}

}  // namespace opwise
