// Changing bytes mostly breaks the JSON, which tests only the parser. So most mutations change one value.
#include "data/json.hpp"
#include "data/random.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t capacity);

namespace opwise {
namespace {

Json& anyValueOf(Json& json, Random& random, std::size_t depth = 0) {
  if (!json.is_structured() || json.empty() || (depth > 0 && random.uniform() < 0.08)) return json;
  return anyValueOf(*std::next(json.begin(), static_cast<std::ptrdiff_t>(random.below(json.size()))), random,
                    depth + 1);
}

void mutate(Json& root, Random& random) {
  static const Json kAwkward = parseJson(R"([0, -1, 1, 2, 3, 0.5, 1e-45, 1e-12, 1e19, -1e19, 1e38, 1e300, 2147483647,
    4294967296, "", "0", "1e30", "1 / 0", "[1,2]", null, true, [], {}, [0], "half-sd"])");
  const Json elsewhere = anyValueOf(root, random);
  Json& value = anyValueOf(root, random);
  const double draw = random.uniform();
  if (value.is_structured() && !value.empty() && draw < 0.6) {
    value.erase(std::next(value.begin(), static_cast<std::ptrdiff_t>(random.below(value.size()))));
  } else if (value.is_string() && draw < 0.5) {
    const auto& text = value.get_ref<const std::string&>();
    std::vector<std::uint8_t> bytes(text.begin(), text.end());
    bytes.resize(text.size() + 16);
    bytes.resize(LLVMFuzzerMutate(bytes.data(), text.size(), bytes.size()));
    value = std::string(bytes.begin(), bytes.end());
  } else {
    value = draw < 0.8 ? kAwkward[random.below(kAwkward.size())] : elsewhere;
  }
}

}  // namespace
}  // namespace opwise

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
  opwise::Random random(seed);
  opwise::Json json = opwise::Json::parse(bytes, bytes + size, nullptr, false);
  if (json.is_discarded() || random.uniform() < 0.03) return LLVMFuzzerMutate(bytes, size, capacity);
  opwise::mutate(json, random);
  const std::string text = json.dump(-1, ' ', false, opwise::Json::error_handler_t::ignore);
  if (text.size() > capacity) return size;
  std::ranges::copy(text, bytes);
  return text.size();
}
