#pragma once

#include "learn/examples.hpp"

namespace opwise {

struct Cue {
  std::uint32_t column;
  float atMost;
  bool eventAbove;    // values above `atMost` point to the event
  bool exitsOnEvent;  // which answer ends the walk here; the last cue ends it either way

  [[nodiscard]] bool pointsToEvent(float value) const { return (value > atMost) == eventAbove; }
};

// A fast-and-frugal tree by the "ifan" method of FFTrees (Phillips et al. 2017), from complete two-class rows:
// rank the cues by their own balanced accuracy, then try every pattern of exits on the first few.
std::vector<Cue> growFrugalTree(const Examples& examples, std::size_t mostCues = 4);

struct FrugalWalk {
  std::size_t exit;
  bool event;
};
FrugalWalk walkFrugalTree(std::span<const Cue> cues, std::span<const float> row);

}  // namespace opwise
