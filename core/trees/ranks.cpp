#include "trees/ranks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "trees/lanes.hpp"

namespace opwise {

namespace {

using lanes::Floats;
using lanes::Ints;

constexpr std::size_t kLongestQuarter = 24;

// Three comparisons find a value's quarter of the edges. Each further one is with an edge of its own quarter.
void rankByQuarters(std::span<const float> edges, std::span<const float> values, std::uint32_t* ranks) {
  const std::size_t length = (edges.size() / 4) + 1;
  const auto edge = [&](std::size_t at) { return at < edges.size() ? edges[at] : NAN; };
  std::array<Floats, kLongestQuarter> tables;  // NOLINT(*-member-init): only those written are read
  for (std::size_t at = 0; at < length; ++at)
    tables[at] = Floats{edge(at), edge(length + at), edge((2 * length) + at), edge((3 * length) + at)};
  const Floats ends = tables[length - 1];
  const auto quarterOf = [&](Floats own) { return -((own >= ends[0]) + (own >= ends[1]) + (own >= ends[2])); };
  for (std::size_t at = 0; at < values.size(); at += 16) {
    std::array<Floats, 4> own{};
    std::array<Ints, 4> quarters{};
    std::array<Ints, 4> counts{};
#pragma unroll
    for (std::size_t v = 0; v < 4; ++v) {
      own[v] = lanes::load(&values[at + (4 * v)]);
      quarters[v] = quarterOf(own[v]);
      counts[v] = quarters[v] * static_cast<std::int32_t>(length);
    }
#pragma nounroll
    for (const Floats table : std::span(tables).first(length - 1)) {
#pragma unroll
      for (std::size_t v = 0; v < 4; ++v) counts[v] -= own[v] >= lanes::lookUp(table, quarters[v]);
    }
#pragma unroll
    for (std::size_t v = 0; v < 4; ++v) lanes::store(ranks + at + (4 * v), counts[v]);
  }
}

// Binary searches advance in step, so that none waits for its own last comparison.
void rankByHalves(std::span<const float> edges, std::span<const float> values, std::uint32_t* ranks) {
  std::fill_n(ranks, values.size(), 0);
  for (std::size_t left = edges.size() + 1; left > 1;) {
    const std::size_t half = left / 2;
    const float* middle = &edges[half - 1];
    for (std::size_t at = 0; at < values.size(); at += 4) {
      const Floats pivots{middle[ranks[at]], middle[ranks[at + 1]], middle[ranks[at + 2]], middle[ranks[at + 3]]};
      const Ints step = (lanes::load(&values[at]) >= pivots) & static_cast<std::int32_t>(half);
      lanes::store(ranks + at, lanes::load<Ints>(ranks + at) + step);
    }
    left -= half;
  }
}

}  // namespace

void rankValues(std::span<const float> edges, std::span<const float> values, std::uint32_t* ranks) {
  (edges.size() < 4 * kLongestQuarter ? rankByQuarters : rankByHalves)(edges, values, ranks);
}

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

}  // namespace opwise
