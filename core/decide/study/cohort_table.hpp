#pragma once

#include "decide/study/intake.hpp"

namespace opwise {

// Who is in the table, by class, with ANOVA and chi-squared tests; what is missing; which rows were left out;
// and which inputs look like ids or like leaks of the outcome.
Json describeCohort(const Recipe& recipe, const Intake& intake);

// For each field, the header that it was matched to in the first sheet, or null.
Json describeMatch(const Recipe& recipe, const Sheets& sheets, const Json& columns);

}  // namespace opwise
