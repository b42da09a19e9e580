#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace opwise {

// Days since 1970. "03/04/2021" has two readings that differ; "2021-04-03" and "3 Apr 21" have two that agree.
struct DateReadings {
  std::optional<double> dayFirst;
  std::optional<double> monthFirst;
};

// A time of day is ignored.
DateReadings readDate(std::string_view text);

// Also a bare year, 20210403, or a spreadsheet's day number: forms to accept only where a date is expected.
DateReadings readExpectedDate(std::string_view text);

int yearOf(double days);

// As 2021-04-03.
std::string writeDate(double days);

}  // namespace opwise
