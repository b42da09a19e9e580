#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

// Four lanes in the compiler's own vector types: one source for WebAssembly SIMD and for the native test build.
namespace opwise::lanes {

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));
using Bytes = std::uint8_t __attribute__((vector_size(16)));

constexpr std::size_t kWidth = 4;

constexpr std::size_t roundUp(std::size_t count, std::size_t step = kWidth) { return (count + step - 1) / step * step; }

template <class Vector = Floats>
Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
void store(void* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

inline Floats splat(float value) { return Floats{value, value, value, value}; }
inline Floats toFloats(Ints ints) { return __builtin_convertvector(ints, Floats); }
inline Floats keep(Ints mask, Floats values) { return std::bit_cast<Floats>(mask & std::bit_cast<Ints>(values)); }
inline Floats abs(Floats values) { return __builtin_elementwise_abs(values); }
inline float sum(Floats values) { return (values[0] + values[1]) + (values[2] + values[3]); }

// Both keep `first` when `second` is NaN.
inline Floats max(Floats first, Floats second) { return first < second ? second : first; }
inline Floats min(Floats first, Floats second) { return second < first ? second : first; }

inline float largest(Floats values) {
  values = max(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
  return max(values, __builtin_shufflevector(values, values, 1, 0, 3, 2))[0];
}

// Each lane takes the table's entry at its own index, from 0 to 3.
inline Floats lookUp(Floats table, Ints indices) {
  const auto bytes = std::bit_cast<Bytes>((indices * 0x04040404) + 0x03020100);
#ifdef __wasm_simd128__
  using Signed = signed char __attribute__((vector_size(16)));
  return std::bit_cast<Floats>(
      __builtin_wasm_swizzle_i8x16(std::bit_cast<Signed>(table), std::bit_cast<Signed>(bytes)));
#else
  return std::bit_cast<Floats>(__builtin_shufflevector(std::bit_cast<Bytes>(table), bytes));
#endif
}

// Four rows become four columns.
inline std::array<Floats, 4> transposed(Floats first, Floats second, Floats third, Floats fourth) {
  const Floats topLeft = __builtin_shufflevector(first, second, 0, 4, 1, 5);
  const Floats topRight = __builtin_shufflevector(first, second, 2, 6, 3, 7);
  const Floats bottomLeft = __builtin_shufflevector(third, fourth, 0, 4, 1, 5);
  const Floats bottomRight = __builtin_shufflevector(third, fourth, 2, 6, 3, 7);
  return {__builtin_shufflevector(topLeft, bottomLeft, 0, 1, 4, 5),
          __builtin_shufflevector(topLeft, bottomLeft, 2, 3, 6, 7),
          __builtin_shufflevector(topRight, bottomRight, 0, 1, 4, 5),
          __builtin_shufflevector(topRight, bottomRight, 2, 3, 6, 7)};
}

// Adding 1.5 * 2^23 leaves a small number's nearest integer in the low bits of the float.
constexpr float kRounder = 12582912.0F;

// Relative error under 1e-6 between -80 and 80, and clamped outside.
inline Floats exp(Floats x) {
  x = min(max(x, splat(-80)), splat(80));
  const Floats shifted = (x * 1.44269504F) + kRounder;
  const Floats twos = shifted - kRounder;
  const Floats rest = (x - (twos * 0.693359375F)) + (twos * 2.12194440e-4F);
  Floats series = splat(1.0F / 720);
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) series = (series * rest) + term;
  return std::bit_cast<Floats>(std::bit_cast<Words>(series) + (std::bit_cast<Words>(shifted) << 23U));
}

inline Floats sigmoid(Floats margin) { return 1 / (1 + exp(-margin)); }

// For positive, normal numbers: the exponent, plus the series of 2 atanh on what is left.
inline Floats log(Floats x) {
  const Ints twos = (std::bit_cast<Ints>(x) - std::bit_cast<std::int32_t>(0.70710678F)) >> 23;
  const auto rest = std::bit_cast<Floats>(std::bit_cast<Words>(x) - (std::bit_cast<Words>(twos) << 23U));
  const Floats ratio = (rest - 1) / (rest + 1);
  Floats series = splat(2.0F / 7);
  for (const float term : {2.0F / 5, 2.0F / 3, 2.0F}) series = (series * ratio * ratio) + term;
  return (series * ratio) + (toFloats(twos) * 0.69314718F);
}

// In place, on any number of values.
template <class Function>
void apply(float* values, std::size_t count, Function function) {
  const std::size_t whole = count / kWidth * kWidth;
  for (std::size_t at = 0; at < whole; at += kWidth) store(values + at, function(load(values + at)));
  for (std::size_t at = whole; at < count; ++at) values[at] = function(splat(values[at]))[0];
}

}  // namespace opwise::lanes
