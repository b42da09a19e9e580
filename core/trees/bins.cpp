#include "trees/bins.hpp"

#include <array>

#include "data/error.hpp"
#include "data/random.hpp"
#include "trees/lanes.hpp"

namespace opwise {
namespace {

constexpr std::size_t kSampleRows = 16'384;
constexpr std::size_t kColumnsAtOnce = 16;  // one cache line of a row
constexpr std::size_t kRowsAtOnce = 256;

// Every distinct value, or nothing when there are more than `most`. A sample could miss a rare one.
std::vector<float> fewDistinct(std::span<const float> values, std::size_t most) {
  constexpr std::uint32_t kEmpty = 0xFFFFFFFFU;
  std::array<std::uint32_t, 4096> seen{};
  seen.fill(kEmpty);
  std::vector<float> distinct;
  for (const float value : values) {
    if (std::isnan(value)) continue;
    const auto bits = std::bit_cast<std::uint32_t>(value + 0.0F);
    std::size_t slot = (bits * 0x9E3779B1U) >> 20U;
    while (seen[slot] != bits && seen[slot] != kEmpty) slot = (slot + 1) % seen.size();
    if (seen[slot] == bits) continue;
    if (distinct.size() == most) return {};
    seen[slot] = bits;
    distinct.push_back(value);
  }
  std::ranges::sort(distinct);
  return distinct;
}

// The lowest value of each bin. A heavily tied value takes one bin, and the others share the rest evenly.
std::vector<float> binStarts(std::span<const float> values, std::size_t bins) {
  std::vector<float> starts = fewDistinct(values, bins);
  if (!starts.empty()) return starts;
  std::vector<float> sample;
  std::ranges::copy_if(values, std::back_inserter(sample), [](float value) { return !std::isnan(value); });
  if (sample.size() > kSampleRows) {
    Random random(0);
    for (std::size_t at = 0; at < kSampleRows; ++at)
      std::swap(sample[at], sample[at + random.below(sample.size() - at)]);
    sample.resize(kSampleRows);
  }
  sortValues(sample);
  for (std::size_t at = 0; at < sample.size();) {
    const std::size_t share = std::max<std::size_t>(1, (sample.size() - at) / (bins - starts.size()));
    starts.push_back(sample[at]);
    at += share;
    while (at < sample.size() && sample[at] == sample[at - 1]) ++at;
  }
  return starts;
}

BinnedColumn binColumn(std::span<const float> padded, std::size_t trainingRows, std::size_t rows, std::size_t maxBin) {
  BinnedColumn column;
  column.hasMissing = std::ranges::any_of(padded.first(rows), [](float value) { return std::isnan(value); });
  column.edges = binStarts(padded.first(trainingRows), std::min<std::size_t>(maxBin, column.hasMissing ? 255 : 256));
  if (!column.edges.empty()) column.edges.erase(column.edges.begin());
  if (column.hasMissing) column.edges.insert(column.edges.begin(), std::numeric_limits<float>::lowest());
  column.codes.resize(padded.size());
  std::array<std::uint32_t, kRowsAtOnce> ranks{};
  for (std::size_t first = 0; first < padded.size(); first += kRowsAtOnce) {
    rankValues(column.edges, padded.subspan(first, kRowsAtOnce), ranks.data());
    std::ranges::transform(ranks, &column.codes[first], [](auto rank) { return static_cast<std::uint8_t>(rank); });
  }
  column.edges.push_back(std::numeric_limits<float>::max());
  return column;
}

}  // namespace

void sortValues(std::vector<float>& values) {
  if (values.size() < 64) {
    std::ranges::sort(values);
    return;
  }
  const auto keyOf = [](float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits ^ ((0U - (bits >> 31U)) | 0x80000000U);
  };
  std::array<std::array<std::uint32_t, 256>, 4> starts{};
  for (const float value : values) {
    for (unsigned digit = 0; digit < 4; ++digit) ++starts[digit][(keyOf(value) >> (8 * digit)) & 255U];
  }
  std::vector<float> spare(values.size());
  for (unsigned digit = 0; digit < 4; ++digit) {
    std::exclusive_scan(starts[digit].begin(), starts[digit].end(), starts[digit].begin(), 0U);
    for (const float value : values) spare[starts[digit][(keyOf(value) >> (8 * digit)) & 255U]++] = value;
    values.swap(spare);
  }
}

void rankValues(std::span<const float> edges, std::span<const float> values, std::uint32_t* ranks) {
  if (edges.size() <= 32) {
    for (std::size_t at = 0; at < values.size(); at += 8) {
      const auto first = lanes::load(&values[at]);
      const auto second = lanes::load(&values[at + 4]);
      lanes::Ints firstRanks{};
      lanes::Ints secondRanks{};
      for (const float edge : edges) {
        firstRanks -= first >= edge;
        secondRanks -= second >= edge;
      }
      lanes::store(ranks + at, firstRanks);
      lanes::store(ranks + at + 4, secondRanks);
    }
    return;
  }
  // Binary searches advance in step, so that none waits for its own last comparison.
  std::fill_n(ranks, values.size(), 0);
  for (std::size_t left = edges.size() + 1; left > 1;) {
    const std::size_t half = left / 2;
    const float* middle = &edges[half - 1];
    for (std::size_t at = 0; at < values.size(); at += 4) {
      const lanes::Floats pivots{middle[ranks[at]], middle[ranks[at + 1]], middle[ranks[at + 2]],
                                 middle[ranks[at + 3]]};
      const lanes::Ints step = (lanes::load(&values[at]) >= pivots) & static_cast<std::int32_t>(half);
      lanes::store(ranks + at, lanes::load<lanes::Ints>(ranks + at) + step);
    }
    left -= half;
  }
}

void requireNoInfinity(const Matrix& x) {
  unsigned found = 0;
  for (const float value : x.values) found |= std::abs(value) >= std::numeric_limits<float>::max() ? 1U : 0U;
  if (found != 0) throw Error("infinite_value");
}

BinnedMatrix::BinnedMatrix(const Matrix& training, const Matrix& heldOut, std::size_t maxBin)
    : trainingRows(training.rows), rows(training.rows + heldOut.rows) {
  requireNoInfinity(training);
  requireNoInfinity(heldOut);
  // The spare cache line keeps the sixteen columns from sharing one set of the cache.
  const std::size_t padded = lanes::roundUp(rows, kRowsAtOnce);
  Matrix byColumn(std::min(kColumnsAtOnce, training.columns), padded + 16);
  for (std::size_t first = 0; first < training.columns; first += kColumnsAtOnce) {
    const std::size_t count = std::min(kColumnsAtOnce, training.columns - first);
    for (std::size_t row = 0; row < rows; ++row) {
      const float* cells = row < trainingRows ? &training(row, first) : &heldOut(row - trainingRows, first);
      for (std::size_t at = 0; at < count; ++at) byColumn(at, row) = cells[at];
    }
    for (std::size_t at = 0; at < count; ++at) {
      columns.push_back(binColumn(byColumn.row(at).first(padded), trainingRows, rows, maxBin));
    }
  }
}

}  // namespace opwise
