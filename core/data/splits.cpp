#include "data/splits.hpp"

namespace opwise {
namespace {

// Each row's place in a queue of patients that is shuffled within classes. Dealing from it stratifies.
Rows queuePlaces(const Labels& labels, const Rows& groups, Random& random) {
  const Rows groupOf = groups.empty() ? allRows(labels.size()) : groups;
  if (groupOf.empty()) return {};
  constexpr auto kUnseen = std::numeric_limits<std::uint32_t>::max();
  Rows placeOfGroup(std::ranges::max(groupOf) + 1, kUnseen);
  std::vector<Rows> groupsOfClass(std::ranges::max(labels) + 1);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    if (std::exchange(placeOfGroup[groupOf[row]], 0) == kUnseen) groupsOfClass[labels[row]].push_back(groupOf[row]);
  }
  std::uint32_t place = 0;
  for (Rows& members : groupsOfClass) {
    random.shuffle(members);
    for (const auto group : members) placeOfGroup[group] = place++;
  }
  return pick(placeOfGroup, groupOf);
}

template <class Test>
Partition partitionBy(std::size_t rows, Test heldOut) {
  Partition partition;
  for (std::uint32_t row = 0; row < rows; ++row) (heldOut(row) ? partition.heldOut : partition.training).push_back(row);
  return partition;
}

}  // namespace

std::vector<Partition> stratifiedFolds(const Labels& labels, const Rows& groups, std::size_t folds, Random random) {
  const Rows places = queuePlaces(labels, groups, random);
  std::vector<Partition> partitions;
  partitions.reserve(folds);
  for (std::size_t fold = 0; fold < folds; ++fold) {
    partitions.push_back(partitionBy(labels.size(), [&](auto row) { return places[row] % folds == fold; }));
  }
  return partitions;
}

Partition stratifiedHoldOut(const Labels& labels, const Rows& groups, double share, Random random) {
  const Rows places = queuePlaces(labels, groups, random);
  return partitionBy(labels.size(),
                     [&](auto row) { return std::round((places[row] + 1) * share) > std::round(places[row] * share); });
}

Partition holdOutHighest(const std::vector<float>& keys, const Rows& groups, double share) {
  std::vector<float> sorted = keys;
  std::ranges::sort(sorted);
  const auto index = static_cast<std::size_t>((1 - share) * static_cast<double>(keys.size()));
  const auto aboveLowest = std::ranges::upper_bound(sorted, sorted.at(0));
  const float cut =
      aboveLowest == sorted.end() ? INFINITY : std::max(sorted[std::min(index, keys.size() - 1)], *aboveLowest);
  if (groups.empty()) return partitionBy(keys.size(), [&](auto row) { return keys[row] >= cut; });
  std::vector<bool> late(std::ranges::max(groups) + 1);
  for (std::size_t row = 0; row < keys.size(); ++row) {
    if (keys[row] >= cut) late[groups[row]] = true;
  }
  return partitionBy(keys.size(), [&](auto row) { return static_cast<bool>(late[groups[row]]); });
}

std::vector<std::size_t> countClasses(const Labels& labels, std::size_t classes) {
  std::vector<std::size_t> counts(classes);
  for (const auto label : labels) ++counts[label];
  return counts;
}

}  // namespace opwise
