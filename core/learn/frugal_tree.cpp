#include "learn/frugal_tree.hpp"

#include "data/order.hpp"

namespace opwise {
namespace {

struct RankedCue {
  Cue cue;
  double accuracy = 0.5;
};

// A row adds this to the balanced accuracy when it is classified rightly.
std::array<double, 2> worthOfClasses(const Examples& examples) {
  const auto counts = countClasses(examples.labels, 2);
  return {0.5 / static_cast<double>(counts[0]), 0.5 / static_cast<double>(counts[1])};
}

RankedCue bestThreshold(const Examples& examples, std::uint32_t column) {
  const std::vector<float> cells = examples.x.column(column);
  const Rows order = orderBy(std::vector<double>(cells.begin(), cells.end()));
  const auto worth = worthOfClasses(examples);
  RankedCue best{{column, 0, true, true}};
  double accuracyAbove = 0.5;
  for (std::size_t at = 0; at + 1 < order.size(); ++at) {
    accuracyAbove += examples.labels[order[at]] == 0 ? worth[0] : -worth[1];
    const double accuracy = std::max(accuracyAbove, 1 - accuracyAbove);
    if (cells[order[at]] < cells[order[at + 1]] && accuracy > best.accuracy + 1e-12) {
      best = {{column, cells[order[at]], accuracyAbove > 0.5, true}, accuracy};
    }
  }
  return best;
}

std::vector<Cue> rankCues(const Examples& examples, std::size_t count) {
  std::vector<Cue> cues;
  std::vector<double> accuracies;
  for (std::uint32_t column = 0; column < examples.x.columns; ++column) {
    const auto [cue, accuracy] = bestThreshold(examples, column);
    cues.push_back(cue);
    accuracies.push_back(accuracy);
  }
  std::vector<Cue> ranked;
  for (const auto column : orderBy(accuracies, Order::kLargestFirst)) {
    const auto sameField = [&](const Cue& cue) {
      return examples.columns[cue.column].group == examples.columns[column].group;
    };
    if (ranked.size() < count && accuracies[column] > 0.5 && std::ranges::none_of(ranked, sameField))
      ranked.push_back(cues[column]);
  }
  return ranked;
}

}  // namespace

FrugalWalk walkFrugalTree(std::span<const Cue> cues, std::span<const float> row) {
  for (std::size_t at = 0;; ++at) {
    const bool event = cues[at].pointsToEvent(row[cues[at].column]);
    if (event == cues[at].exitsOnEvent || at + 1 == cues.size()) return {at, event};
  }
}

std::vector<Cue> growFrugalTree(const Examples& examples, std::size_t mostCues) {
  const std::vector<Cue> ranked = rankCues(examples, mostCues);
  const auto worth = worthOfClasses(examples);
  std::vector<Cue> best;
  double bestAccuracy = 0;
  for (std::size_t length = 1; length <= ranked.size(); ++length) {
    for (unsigned exits = 0; exits < 1U << (length - 1); ++exits) {
      std::vector<Cue> cues(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(length));
      for (std::size_t at = 0; at < length; ++at) cues[at].exitsOnEvent = ((exits >> at) & 1U) != 0;
      double accuracy = 0;
      std::size_t reachingLast = 0;
      for (std::size_t row = 0; row < examples.rows(); ++row) {
        const auto [exit, event] = walkFrugalTree(cues, examples.x.row(row));
        accuracy += event == (examples.labels[row] == 1) ? worth[examples.labels[row]] : 0;
        reachingLast += exit + 1 == length ? 1 : 0;
      }
      // FFTrees stops adding cues once fewer than a tenth of the rows are left for them.
      if (reachingLast * 10 >= examples.rows() && accuracy > bestAccuracy + 1e-12) {
        best = cues;
        bestAccuracy = accuracy;
      }
    }
  }
  return best;
}

}  // namespace opwise
