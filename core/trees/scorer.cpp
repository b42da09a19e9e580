#include "trees/scorer.hpp"

#include <array>

#include "trees/ranks.hpp"

namespace opwise {
namespace {

using lanes::Bytes;
using lanes::Words;

constexpr std::size_t kBlockRows = 128;
constexpr std::size_t kPathBits = 8;
constexpr std::size_t kTreesAtOnce = 4;
constexpr std::size_t kFewThresholds = 8;

// Row r of a block is bit r / 16 of byte r % 16.
// The lanes of 32 vectors hold the rows in the order of their bits, so that each comparison shifts in one bit.
constexpr std::size_t laneOfRow(std::size_t row) { return (4 * ((row % 4 * 8) + (row / 16))) + (row % 16 / 4); }

template <class Question>
Words maskWhere(const float* values, Question holds) {
  std::array<Words, 4> parts{};
#pragma unroll
  for (std::size_t bit = 32; bit-- > 0;) {
    Words& part = parts[bit / 8];
    part = part + part - std::bit_cast<Words>(holds(lanes::load(values + (4 * bit))));
  }
  return parts[0] | (parts[1] << 8U) | (parts[2] << 16U) | (parts[3] << 24U);
}

// Within each byte position, bit j of vector i trades places with bit i of vector j.
void transposeBits(std::array<Words, kPathBits>& planes) {
  constexpr std::array<std::uint32_t, 3> kLowHalves = {0x55555555U, 0x33333333U, 0x0F0F0F0FU};
#pragma unroll
  for (unsigned pass = 0; pass < 3; ++pass) {
    const unsigned distance = 1U << pass;
#pragma unroll
    for (unsigned at = 0; at < kPathBits; ++at) {
      if ((at & distance) != 0) continue;
      const Words traded = ((planes[at] >> distance) ^ planes[at + distance]) & kLowHalves[pass];
      planes[at + distance] ^= traded;
      planes[at] ^= traded << distance;
    }
  }
}

// For each rank from 1 to `count`, the rows at or above it. The ranks' binary digits become masks, which then spell
// out every rank.
void masksOfRanks(const std::uint32_t* ranks, std::size_t count, Words* masks) {
  std::array<Words, kPathBits> digits{};
  masks[0] = ~Words{};
  for (unsigned digit = 0; (count >> digit) > 0; ++digit) {
    if (digit % 8 == 0) {
      const auto byteOf = [&](std::size_t vector) {
        return (lanes::load<Words>(ranks + (4 * vector)) >> digit) & 255U;
      };
#pragma unroll
      for (std::size_t at = 0; at < 8; ++at)
        digits[at] = byteOf(at) | (byteOf(at + 8) << 8U) | (byteOf(at + 16) << 16U) | (byteOf(at + 24) << 24U);
      transposeBits(digits);
    }
    const Words ones = digits[digit % 8];
    const std::size_t worth = std::size_t{1} << digit;
    for (std::size_t rank = 0, end = std::min(worth, count + 1 - worth); rank < end; ++rank) {
      masks[rank + worth] = masks[rank] & ones;
      masks[rank] &= ~ones;
    }
  }
  Words above{};
  for (std::size_t rank = count; rank > 0; --rank) masks[rank] = above |= masks[rank];
}

void addWalk(const Tree& tree, const Matrix& x, std::size_t first, std::size_t end, Matrix& margins) {
  for (std::size_t row = first; row < end; ++row)
    margins(row, tree.output) += tree.nodes[tree.leafOf(x.row(row))].value;
}

}  // namespace

Matrix walkMargins(const Forest& forest, const Matrix& x) {
  Matrix margins(x.rows, forest.outputs());
  for (std::size_t row = 0; row < x.rows; ++row) std::ranges::copy(forest.base, margins.row(row).begin());
  for (const Tree& tree : forest.trees) addWalk(tree, x, 0, x.rows, margins);
  return margins;
}

Scorer::Scorer(const Forest& forest) : forest_(forest), plans_(forest.outputs()) {
  std::vector<const Tree*> shallow;
  std::vector<std::vector<float>> thresholds(forest.features);
  for (const Tree& tree : forest.trees) {
    const bool fits = tree.categorySets.empty() && tree.depth() <= kPathBits;
    (fits ? shallow : walked_).push_back(&tree);
    for (const Node& node : tree.nodes) {
      if (fits && !node.isLeaf()) thresholds[node.feature].push_back(node.value);
    }
  }
  std::vector<std::uint32_t> featureOfColumn(forest.features);
  for (std::uint32_t column = 0; column < forest.features; ++column) {
    auto& sorted = thresholds[column];
    if (sorted.empty()) continue;
    sortValues(sorted);
    sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
    featureOfColumn[column] = static_cast<std::uint32_t>(features_.size());
    features_.push_back({column, sorted, maskCount_});
    maskCount_ += 1 + static_cast<std::uint32_t>(sorted.size());
  }
  for (const Tree* tree : shallow) plan(*tree, featureOfColumn);
}

void Scorer::plan(const Tree& tree, const std::vector<std::uint32_t>& featureOfColumn) {
  Plan plan{steps_.size(), {}, values_.size()};
  std::vector<std::pair<std::uint32_t, std::uint32_t>> queue{{0, 0}};  // node and path
  queue.reserve(tree.nodes.size());
  for (std::size_t at = 0, depth = 0; at < queue.size(); ++depth) {
    const std::size_t stepsBefore = steps_.size();
    values_.resize(plan.firstValue + (1U << depth));
    for (const std::size_t end = queue.size(); at < end; ++at) {
      const auto [index, path] = queue[at];
      const Node& node = tree.nodes[index];
      if (node.isLeaf()) {
        values_[plan.firstValue + path] = node.value;
        continue;
      }
      const Feature& feature = features_[featureOfColumn[node.feature]];
      const auto rank = std::ranges::upper_bound(feature.thresholds, node.value) - feature.thresholds.begin();
      steps_.push_back({index, node.left, feature.firstMask + static_cast<std::uint32_t>(rank),
                        node.missingLeft ? 0 : feature.firstMask});
      queue.emplace_back(node.left, path);
      queue.emplace_back(node.left + 1, path | (1U << depth));
    }
    if (steps_.size() > stepsBefore)
      plan.stepsAtDepth.push_back(static_cast<std::uint32_t>(steps_.size() - stepsBefore));
  }
  plans_[tree.output].push_back(std::move(plan));
}

void Scorer::answerQuestions(const Matrix& x, std::size_t firstRow, std::vector<Words>& masks) const {
  std::array<const float*, kBlockRows> rows{};
  for (std::size_t row = 0; row < kBlockRows; ++row) rows[laneOfRow(row)] = &x(std::min(firstRow + row, x.rows - 1), 0);
  std::array<std::array<float, kBlockRows>, lanes::kWidth> columns{};
  std::array<std::uint32_t, kBlockRows> ranks{};
  std::size_t end = 0;
  for (const Feature& feature : features_) {
    if (feature.column >= end) {
      end = std::min(feature.column + lanes::kWidth, x.columns);
      const auto cellsOf = [&](std::size_t row) { return lanes::load(rows[row] + end - lanes::kWidth); };
      for (std::size_t at = 0; at < kBlockRows; at += lanes::kWidth) {
        const auto four = lanes::transposed(cellsOf(at), cellsOf(at + 1), cellsOf(at + 2), cellsOf(at + 3));
#pragma unroll
        for (std::size_t column = 0; column < lanes::kWidth; ++column) lanes::store(&columns[column][at], four[column]);
      }
    }
    const auto& values = columns[feature.column + lanes::kWidth - end];
    Words* own = &masks[feature.firstMask];
    const std::size_t count = feature.thresholds.size();
    if (count <= kFewThresholds) {
      for (std::size_t at = 0; at < count; ++at) {
        own[at + 1] = maskWhere(values.data(), [edge = feature.thresholds[at]](lanes::Floats v) { return v >= edge; });
      }
    } else {
      rankValues(feature.thresholds, values, ranks.data());
      masksOfRanks(ranks.data(), count, own);
    }
    own[0] = maskWhere(values.data(), [](lanes::Floats v) { return v != v; });  // NOLINT(misc-redundant-expression)
  }
}

void Scorer::findLeaves(const Plan& plan, const Words* masks, Bytes* leaves) const {
  std::array<Words, 2U << kPathBits> reach;  // NOLINT(*-member-init): a parent writes each before it is read
  std::array<Words, kPathBits> turns{};
  reach[0] = ~Words{};
  const Step* step = steps_.data() + plan.firstStep;
  for (std::size_t depth = 0; depth < plan.stepsAtDepth.size(); ++depth) {
    Words turnsRight{};
    for (const Step* end = step + plan.stepsAtDepth[depth]; step != end; ++step) {
      const Words here = reach[step->node];
      const Words right = here & (masks[step->atOrAbove] | masks[step->missingRight]);
      Words* children = &reach[step->left];
      children[0] = here ^ right;
      children[1] = right;
      turnsRight |= right;
    }
    turns[depth] = turnsRight;
  }
  transposeBits(turns);
  for (std::size_t at = 0; at < kPathBits; ++at) leaves[at] = std::bit_cast<Bytes>(turns[at]);
}

Matrix Scorer::margins(const Matrix& x) const {
  static constexpr std::array<float, 1U << kPathBits> kNoTree{};
  if (x.columns < lanes::kWidth) {
    // Columns are read four at a time.
    Rows padded = allRows(x.columns);
    padded.resize(lanes::kWidth);
    return margins(x.pickColumns(padded));
  }
  Matrix margins(x.rows, forest_.outputs());
  std::vector<Words> masks(maskCount_);
  std::array<Bytes, kTreesAtOnce * kPathBits> paths{};
  const auto* path = reinterpret_cast<const std::uint8_t*>(paths.data());
  for (std::size_t first = 0; first < x.rows; first += kBlockRows) {
    const std::size_t count = std::min(kBlockRows, x.rows - first);
    answerQuestions(x, first, masks);
    for (std::size_t output = 0; output < plans_.size(); ++output) {
      std::array<float, kBlockRows> sums{};
      sums.fill(forest_.base[output]);
      const std::vector<Plan>& plans = plans_[output];
      for (std::size_t group = 0; group < plans.size(); group += kTreesAtOnce) {
        std::array<const float*, kTreesAtOnce> leaves{};
        leaves.fill(kNoTree.data());
        for (std::size_t at = 0; at < kTreesAtOnce && group + at < plans.size(); ++at) {
          findLeaves(plans[group + at], masks.data(), &paths[at * kPathBits]);
          leaves[at] = &values_[plans[group + at].firstValue];
        }
#pragma clang loop vectorize(disable) unroll_count(4)
        for (std::size_t row = 0; row < kBlockRows; ++row) {
          // In the walk's order, so that a patient's margin has the same bits alone and in a cohort.
          sums[row] = sums[row] + leaves[0][path[row]] + leaves[1][path[kBlockRows + row]] +
                      leaves[2][path[(2 * kBlockRows) + row]] + leaves[3][path[(3 * kBlockRows) + row]];
        }
      }
      for (std::size_t row = 0; row < count; ++row) margins(first + row, output) = sums[row];
    }
    for (const Tree* tree : walked_) addWalk(*tree, x, first, first + count, margins);
  }
  return margins;
}

}  // namespace opwise
