#include "decide/study/suspects.hpp"

#include "data/spelling.hpp"
#include "learn/information.hpp"
#include "trees/ranks.hpp"

namespace opwise {
namespace {

// "PatientID", "patient_id" and "Patient id" all give {"patient", "id"}.
std::vector<std::string> wordsOf(const std::string& header) {
  std::vector<std::string> words(1);
  unsigned char previous = 0;
  for (const unsigned char letter : header) {
    const bool inWord = std::isalpha(letter) != 0 || letter >= 0x80;
    if (!words.back().empty() && (!inWord || (std::islower(previous) != 0 && std::isupper(letter) != 0)))
      words.emplace_back();
    if (inWord) words.back() += static_cast<char>(std::tolower(letter));
    previous = letter;
  }
  return words;
}

}  // namespace

bool namedLikeId(const std::string& header) {
  const auto isIdWord = [](const std::string& word) {
    return among(word, {"id", "pid", "mrn", "uuid", "identifier", "pidnum", "idcase"});
  };
  return std::ranges::any_of(wordsOf(header), isIdWord) ||
         among(foldName(header), {"", "unnamed0", "row", "rownumber", "name", "surname", "patient", "patientid",
                                  "patientname", "patientno", "patientnumber", "caseid", "caseno", "casenumber",
                                  "recordid", "nhsnumber", "hospitalnumber"});
}

bool namedLikeOutcome(const std::string& header) {
  const std::string folded = foldName(header);
  const auto isLate = [](const std::string& word) {
    return among(word, {"post", "postwt", "after", "outcome", "discharge", "discharged", "readmitted", "readmission"});
  };
  const bool innocent = folded.contains("postmeno") || folded.contains("postcode") || folded.contains("postprandial");
  return !innocent && (std::ranges::any_of(wordsOf(header), isLate) || folded.contains("postop") ||
                       folded.contains("followup") || folded.contains("术后"));
}

bool countsLikeId(std::vector<float> values) {
  const auto notWhole = [](float value) { return value != std::floor(value); };
  if (values.size() < 30 || std::ranges::any_of(values, notWhole)) return false;
  sortValues(values);
  return std::ranges::adjacent_find(values) == values.end() &&
         values.back() - values.front() < 3 * static_cast<float>(values.size());
}

bool givesAwayLabel(const std::vector<float>& values, const Labels& labels, std::size_t classes) {
  return informationGain(values, labels, classes) > 0.75;
}

}  // namespace opwise
