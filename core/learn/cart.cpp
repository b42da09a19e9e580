#include "learn/cart.hpp"

#include "trees/lanes.hpp"
#include "trees/ranks.hpp"

namespace opwise {

class Cart::Growth {
 public:
  Growth(const Cart& cart, const std::vector<float>& weights, const CartParams& params, Random& random)
      : cart_(cart), weights_(weights), params_(params), random_(random) {}

  ClassTree run() {
    Rows rows = allRows(weights_.size());
    std::erase_if(rows, [&](auto row) { return weights_[row] <= 0; });
    open(0, 0, rows);
    for (std::size_t leaves = 1; !candidates_.empty(); ++leaves) {
      if (params_.maxLeaves > 0)
        std::swap(*std::ranges::max_element(candidates_, {}, &Candidate::gain), candidates_.back());
      const Candidate best = candidates_.back();
      candidates_.pop_back();
      if (params_.maxLeaves == 0 || leaves < params_.maxLeaves) {
        divide(best);
      } else {
        tally(best.rows);
        close(best.node);
      }
    }
    return std::move(result_);
  }

 private:
  struct Candidate {
    std::uint32_t node;
    std::size_t depth;
    std::span<std::uint32_t> rows;
    double gain = -1;
    std::uint32_t column = 0;
    std::uint32_t lastLeft = 0;
    std::uint32_t firstRight = 0;  // 0 when only unknown values go right
    bool missingLeft = false;
  };

  void tally(std::span<const std::uint32_t> rows) {
    std::ranges::fill(totals_, 0);
    for (const auto row : rows) totals_[labels_[row]] += weights_[row];
    total_ = std::reduce(totals_.begin(), totals_.end());
  }

  void close(std::uint32_t node) {
    result_.tree.nodes[node].value = static_cast<float>(result_.weights.rows);
    result_.weights.append(totals_);
  }

  void open(std::uint32_t node, std::size_t depth, std::span<std::uint32_t> rows) {
    tally(rows);
    Candidate best{node, depth, rows};
    if (depth < params_.maxDepth && total_ >= 2 * params_.minLeaf && std::ranges::max(totals_) < total_) {
      std::size_t wanted = params_.featuresPerSplit == 0 ? columns_.size() : params_.featuresPerSplit;
      for (std::size_t at = 0; at < columns_.size() && wanted > 0; ++at) {
        if (params_.featuresPerSplit > 0) std::swap(columns_[at], columns_[at + random_.below(columns_.size() - at)]);
        if (search(columns_[at], best)) --wanted;
      }
    }
    if (best.gain < 0) {
      close(node);
    } else {
      candidates_.push_back(best);
    }
  }

  // Sums each class by rank, and marks the ranks present in a bit set, which then gives them in order without a sort.
  bool search(std::uint32_t column, Candidate& best) {
    const std::uint32_t* ranks = cart_.ranks_.row(column).data();
    std::uint32_t lowest = ~0U;
    std::uint32_t highest = 0;
    for (const auto row : best.rows) {
      const std::uint32_t rank = ranks[row];
      byRank_(rank, labels_[row]) += weights_[row];
      present_[rank / 64] |= 1ULL << (rank % 64);
      lowest = std::min(lowest, rank);
      highest = std::max(highest, rank);
    }
    order_.clear();
    for (std::uint32_t word = lowest / 64; word <= highest / 64; ++word) {
      for (auto bits = std::exchange(present_[word], 0); bits != 0; bits &= bits - 1) {
        order_.push_back((word * 64) + static_cast<std::uint32_t>(std::countr_zero(bits)));
      }
    }
    if (lowest == 0) {
      sweep(column, true, best);
      std::ranges::rotate(order_, order_.begin() + 1);
    }
    sweep(column, false, best);
    for (const auto rank : order_) {
#pragma clang loop vectorize(disable)
      for (float& weight : byRank_.row(rank)) static_cast<volatile float&>(weight) = 0;  // too short for memset
    }
    return order_.size() > 1;
  }

  void sweep(std::uint32_t column, bool missingFirst, Candidate& best) {
    std::ranges::fill(left_, 0);
    double parent = 0;
    for (const double weight : totals_) parent += weight * weight / total_;
    for (std::size_t at = 0; at + 1 < order_.size(); ++at) {
      const float* moved = byRank_.row(order_[at]).data();
      double leftWeight = 0;
      double leftSquares = 0;
      double rightSquares = 0;
#pragma clang loop vectorize(disable) unroll(disable)
      for (std::size_t k = 0; k < classes_; ++k) {
        const double left = left_[k] += moved[k];
        leftWeight += left;
        leftSquares += left * left;
        rightSquares += (totals_[k] - left) * (totals_[k] - left);
      }
      const double rightWeight = total_ - leftWeight;
      if (std::min(leftWeight, rightWeight) < params_.minLeaf - 1e-3 || order_[at] == 0) continue;
      const double gain = std::max(0.0, (leftSquares / leftWeight) + (rightSquares / rightWeight) - parent);
      if (gain <= best.gain + 1e-9) continue;
      // With no unknown value to learn from, one will follow the larger side.
      const bool missingLeft = missingFirst || (order_.back() != 0 && leftWeight > rightWeight);
      best = {best.node, best.depth, best.rows, gain, column, order_[at], order_[at + 1], missingLeft};
    }
  }

  void divide(const Candidate& split) {
    const auto& values = cart_.values_[split.column];
    float threshold = std::numeric_limits<float>::max();
    if (split.firstRight != 0) {
      const float above = values[split.firstRight - 1];
      threshold = std::nextafter(std::midpoint(values[split.lastLeft - 1], above), above);
    }
    const auto left = result_.tree.split(split.node, split.column, threshold, split.missingLeft);
    const std::uint32_t* ranks = cart_.ranks_.row(split.column).data();
    const std::uint32_t shift = split.missingLeft ? 0 : 1;
    std::size_t front = 0;
    for (std::uint32_t& row : split.rows) {
      const std::size_t goesLeft = ranks[row] - shift <= split.lastLeft - shift ? 1 : 0;
      std::swap(row, split.rows[front]);
      front += goesLeft;
    }
    open(left, split.depth + 1, split.rows.first(front));
    open(left + 1, split.depth + 1, split.rows.subspan(front));
  }

  const Cart& cart_;
  const std::vector<float>& weights_;
  const CartParams& params_;
  Random& random_;
  const Labels& labels_ = cart_.examples_.labels;
  std::size_t classes_ = cart_.examples_.classes;
  ClassTree result_{{}, Matrix(0, classes_)};
  std::vector<Candidate> candidates_;
  Rows columns_ = allRows(cart_.values_.size());
  std::vector<float> totals_ = std::vector<float>(classes_);
  std::vector<double> left_ = std::vector<double>(classes_);
  double total_ = 0;
  Matrix byRank_{labels_.size() + 1, classes_};
  std::vector<std::uint64_t> present_ = std::vector<std::uint64_t>((labels_.size() / 64) + 1);
  Rows order_;
};

Cart::Cart(const Examples& examples)
    : examples_(examples), ranks_(examples.x.columns, lanes::roundUp(examples.rows(), 16)) {
  for (std::size_t column = 0; column < examples.x.columns; ++column) {
    std::vector<float> cells = examples.x.column(column);
    std::vector<float>& distinct = values_.emplace_back(cells);
    std::erase_if(distinct, [](float value) { return std::isnan(value); });
    sortValues(distinct);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    cells.resize(ranks_.columns);
    rankValues(distinct, cells, ranks_.row(column).data());
  }
}

ClassTree Cart::grow(const std::vector<float>& weights, const CartParams& params, Random& random) const {
  return Growth(*this, weights, params, random).run();
}

}  // namespace opwise
