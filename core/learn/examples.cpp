#include "learn/examples.hpp"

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

Examples Examples::pickRows(const Rows& chosen) const {
  return {x.pickRows(chosen),  columns, pick(labels, chosen), classes, pick(weights, chosen), pick(targets, chosen),
          pick(groups, chosen)};
}

Examples Examples::withoutGroups(const Rows& leftOut) const {
  Rows kept = allRows(columns.size());
  std::erase_if(kept, [&](auto column) { return std::ranges::contains(leftOut, columns[column].group); });
  return {x.pickColumns(kept), pick(columns, kept), labels, classes, weights, targets, groups};
}

Examples Examples::contrast(std::uint32_t first, std::optional<std::uint32_t> second) const {
  Rows kept = allRows(rows());
  if (second) std::erase_if(kept, [&](auto row) { return labels[row] != first && labels[row] != *second; });
  Examples pair = pickRows(kept);
  pair.classes = 2;
  for (auto& label : pair.labels) label = label == first ? 1 : 0;
  return pair;
}

std::span<float> Examples::repeat(std::size_t row, float weight) {
  if (weight != 1 || !weights.empty()) {
    weights.resize(rows(), 1);
    weights.push_back(weights[row] * weight);
  }
  labels.push_back(labels[row]);
  if (!targets.empty()) targets.push_back(targets[row]);
  if (!groups.empty()) groups.push_back(groups[row]);
  x.values.resize(++x.rows * x.columns);
  std::ranges::copy(x.row(row), x.row(x.rows - 1).begin());
  return x.row(x.rows - 1);
}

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
