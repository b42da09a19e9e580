#pragma once

#include "trees/lanes.hpp"

// The arithmetic of one split, whether the lanes hold rows or quadrature points.
namespace opwise::shap {

using lanes::Floats;

// blend(t) is the chance that a feature is known, given that the row came this far down its earlier splits.
struct Blend {
  Floats value;
  Floats slope;
};

inline Blend blendAt(Floats t, float earlierCover) {
  const Floats inverse = 1 / ((earlierCover * (1 - t)) + t);
  return {t * inverse, earlierCover * inverse * inverse};
}

// How far knowing the feature moves the row's share on the left from the split's cover.
inline Floats pullOf(lanes::Ints goesLeft, Floats cover) { return lanes::keep(goesLeft, lanes::splat(1)) - cover; }

inline Floats leftShare(Floats cover, Floats pull, const Blend& blend) { return cover + (pull * blend.value); }

}  // namespace opwise::shap
