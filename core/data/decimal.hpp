#pragma once

namespace opwise {

double roundToDigits(double value, int significantDigits);

// The double with the fewest digits that converts back to this float.
double shortest(float value);

// Equal up to the rounding of decimal inputs, so that 0.1 + 0.2 is not above a limit of 0.3.
bool nearlyEqual(double left, double right);

}  // namespace opwise
