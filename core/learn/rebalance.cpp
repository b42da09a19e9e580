#include "learn/rebalance.hpp"

#include "data/error.hpp"
#include "learn/eigen.hpp"
#include "learn/standardiser.hpp"

namespace opwise {
namespace {

using Neighbours = std::array<std::uint32_t, kSmoteNeighbours>;

Neighbours nearestTo(const Eigen::MatrixXf& points, Eigen::Index own) {
  Eigen::ArrayXf distances = Eigen::ArrayXf::Zero(points.rows());
  for (Eigen::Index column = 0; column < points.cols(); ++column)
    distances += (points.col(column).array() - points(own, column)).square();
  distances[own] = INFINITY;
  Neighbours nearest{};
  nearest.fill(static_cast<std::uint32_t>(own));
  for (std::uint32_t other = 0; other < static_cast<std::size_t>(points.rows()); ++other) {
    const auto fartherThan = [&](std::size_t place) {
      return distances[asIndex(nearest[place])] > distances[asIndex(other)];
    };
    std::size_t place = kSmoteNeighbours - 1;
    if (!fartherThan(place)) continue;
    for (; place > 0 && fartherThan(place - 1); --place) nearest[place] = nearest[place - 1];
    nearest[place] = other;
  }
  return nearest;
}

// Neighbours are found on standardised columns. A new row lies between two real ones; a discrete column takes the
// value of the nearer, which is the paper's rounding and keeps every one-hot group valid.
void synthesise(Examples& examples, const Rows& members, const Standardiser& standardiser, std::size_t count,
                Random& random) {
  if (count == 0) return;
  const Eigen::MatrixXf points = byColumns(standardiser.apply(examples.x.pickRows(members))).transpose();
  std::vector<std::optional<Neighbours>> neighbours(members.size());
  for (std::size_t made = 0; made < count; ++made) {
    const std::size_t own = random.below(members.size());
    auto& known = neighbours[own];
    const Neighbours& nearest = known ? *known : known.emplace(nearestTo(points, asIndex(own)));
    const std::size_t other = members[nearest[random.below(kSmoteNeighbours)]];
    const auto step = static_cast<float>(random.uniform());
    const auto cells = examples.repeat(members[own], 1);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const float far = examples.x(other, column);
      const float between = cells[column] + (step * (far - cells[column]));
      const float nearer = step < 0.5F ? cells[column] : far;
      cells[column] = examples.columns[column].discrete || std::isnan(between) ? nearer : between;
    }
  }
}

}  // namespace

Rebalancing rebalancingNamed(const std::string& name) {
  if (name == "none") return Rebalancing::kNone;
  if (name == "weights") return Rebalancing::kWeights;
  if (name == "smote") return Rebalancing::kSmote;
  if (name == "undersample") return Rebalancing::kUndersample;
  throw Error("unsupported", {{"name", name}});
}

void requireSmoteRows(const Labels& labels, const std::vector<std::string>& classNames) {
  constexpr std::size_t kNeeded = kSmoteNeighbours + 3;  // of 8 rows, each of 5 folds trains on at least 6
  const auto counts = countClasses(labels, classNames.size());
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k] < kNeeded)
      throw Error("smote_too_few", {{"option", classNames[k]}, {"count", counts[k]}, {"needed", kNeeded}});
  }
}

Examples rebalance(Examples examples, Rebalancing method, Random random) {
  if (method == Rebalancing::kNone) return examples;
  std::vector<Rows> members(examples.classes);
  for (std::uint32_t row = 0; row < examples.rows(); ++row) members[examples.labels[row]].push_back(row);
  std::erase_if(members, [](const Rows& rows) { return rows.empty(); });
  const auto [fewest, most] = std::ranges::minmax_element(members, {}, &Rows::size);

  if (method == Rebalancing::kWeights) {
    examples.weights.resize(examples.rows(), 1);
    for (const Rows& rows : members) {
      for (const auto row : rows)
        examples.weights[row] *= static_cast<float>(most->size()) / static_cast<float>(rows.size());
    }
  } else if (method == Rebalancing::kSmote) {
    const Standardiser standardiser(examples.x, false);
    for (const Rows& rows : members) synthesise(examples, rows, standardiser, most->size() - rows.size(), random);
  } else {
    Rows kept;
    for (Rows& rows : members) {
      random.shuffle(rows);
      kept.insert(kept.end(), rows.begin(), rows.begin() + std::ssize(*fewest));
    }
    return examples.pickRows(kept);
  }
  return examples;
}

}  // namespace opwise
