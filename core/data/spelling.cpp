#include "data/spelling.hpp"

#include <algorithm>
#include <initializer_list>

namespace opwise {
namespace {

bool among(std::string_view folded, std::initializer_list<std::string_view> spellings) {
  return std::ranges::contains(spellings, folded);
}

}  // namespace

std::string foldValue(std::string_view text) {
  std::string folded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const std::string_view wide = byte == 0xE2 ? text.substr(at, 3) : "";
    const bool accentedCapital = at > 0 && text[at - 1] == '\xC3' && byte >= 0x80 && byte <= 0x9E && byte != 0x97;
    if (among(wide, {"−", "–", "—", "‐", "‒", "’"})) {
      folded += wide == "’" ? '\'' : '-';
      at += 2;
    } else if ((byte >= 'A' && byte <= 'Z') || accentedCapital) {
      folded += static_cast<char>(byte + 32);
    } else if (byte > ' ' && byte != '_') {
      folded += text[at];
    }
  }
  return folded;
}

std::string foldName(std::string_view text) {
  std::string folded = foldValue(text);
  std::erase_if(folded, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
  return folded;
}

bool spellsMissing(std::string_view folded) {
  return among(folded,
               {"",         "-",           "--",        "---",      ".",    "?",    "na",    "n/a",     "n.a.",
                "#n/a",     "<na>",        "nan",       "null",     "\\n",  "nk",   "n/k",   "missing", "unknown",
                "notknown", "notrecorded", "don'tknow", "dontknow", "未知", "不详", "不知道"});
}

std::optional<bool> spelledYesNo(std::string_view folded) {
  if (among(folded, {"yes", "y", "true", "t", "1", "ja", "oui", "si", "sí", "sì", "wahr", "vrai", "是", "有"}))
    return true;
  if (among(folded, {"no", "n", "false", "f", "0", "nein", "non", "falsch", "faux", "否", "无"})) return false;
  return std::nullopt;
}

}  // namespace opwise
