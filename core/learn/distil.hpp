#pragma once

#include "learn/boosters.hpp"
#include "learn/calibration.hpp"

namespace opwise {

// The forest with the calibration folded into its leaves and base.
Forest withCalibration(Forest forest, const Calibration& calibration);

// A booster for rows with unknown answers. It learns the teacher's probability for each whole row from copies of
// that row with answers hidden, so it gives the teacher's mean over the patients who match what is known.
// Those targets have none of the labels' noise, which is what lets it learn so many patterns of gaps.
// Gaps in the table itself often carry news that a skipped question does not; `gappyWeight` turns those rows down.
Forest distilForGaps(const Booster& teacher, Examples examples, float gappyWeight, const BoostParams& params);

}  // namespace opwise
