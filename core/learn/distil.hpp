#pragma once

#include "learn/boosters.hpp"

namespace opwise {

// A booster for rows with unknown answers. It learns the teacher's probability for each whole row from copies of
// that row with answers hidden, so it gives the teacher's mean over the patients who match what is known.
// Those targets have none of the labels' noise, which is what lets it learn so many patterns of gaps.
// Gaps in the table itself often carry news that a skipped question does not; `gappyWeight` turns those rows down.
Forest distilForGaps(const Booster& teacher, Examples examples, float gappyWeight, const BoostParams& params);

}  // namespace opwise
