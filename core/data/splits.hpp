#pragma once

#include "data/matrix.hpp"
#include "data/random.hpp"

namespace opwise {

using Labels = std::vector<std::uint32_t>;

struct Partition {
  Rows training;
  Rows heldOut;
};

// `groups` is empty, or numbers each row's patient; a patient's rows always stay together.

// Each class is spread evenly over the folds.
std::vector<Partition> stratifiedFolds(const Labels& labels, const Rows& groups, std::size_t folds, Random random);
Partition stratifiedHoldOut(const Labels& labels, const Rows& groups, double share, Random random);

// Holds out the rows with the highest keys, never cutting between equal ones. A patient who has rows on both sides
// of the cut is held out whole.
Partition holdOutHighest(const std::vector<float>& keys, const Rows& groups, double share);

std::vector<std::size_t> countClasses(const Labels& labels, std::size_t classes);

}  // namespace opwise
