/* The failure path of CHECKED_TRAP, which calls nothing. It stores a number for the site and the values' bits, and
 * traps. Device memory is lost with the context, so the site's text has to be in the host's program: it is the
 * arguments of a variable template, which nvcc instantiates on both sides. */
#ifndef CHECKED_V2_TRAP_H
#define CHECKED_V2_TRAP_H

#include "device.h"

namespace checked {
namespace v2_detail {

#if defined(__cpp_variable_templates) && !defined(__CUDACC_RTC__)
/* Eight of the first 255 characters, as a little-endian host stores them. */
template <unsigned Size>
__host__ __device__ constexpr unsigned long long eight_of(const char (&text)[Size], unsigned first) {
  constexpr unsigned size = Size < 255 ? Size : 255;
  unsigned long long word = 0;
  for (unsigned i = first + 8; i-- > first;) word = word << 8 | (i < size ? static_cast<unsigned char>(text[i]) : 0u);
  return word;
}

/* The line is in the low 16 bits. */
template <unsigned long long... Words> __host__ __device__ constexpr unsigned id_of(unsigned line) {
  const unsigned long long words[] = {Words...};
  unsigned long long hash = line;
  for (const unsigned long long word : words) hash = (hash ^ word ^ hash >> 32) * 0x9e3779b97f4a7c15ull;
  return static_cast<unsigned>(hash >> 48 << 16 | (line & 0xffff));
}

template <unsigned Line, unsigned long long... Words> struct CHECKED_V2_HIDDEN trap_site {
  enum : unsigned { id = id_of<Words...>(Line) };
  static const unsigned long long text[sizeof...(Words) + 2];
  static const enlisted entry;
  template <const enlisted *> struct uses {};
  using instantiates = uses<&entry>;
};
template <unsigned Line, unsigned long long... Words>
const unsigned long long trap_site<Line, Words...>::text[sizeof...(Words) + 2] = {Line, Words..., 0};
template <unsigned Line, unsigned long long... Words>
const enlisted trap_site<Line, Words...>::entry(listing{nullptr, reinterpret_cast<const char *>(text), id, nullptr});

template <unsigned Line, unsigned long long... Words> static __device__ trap_site<Line, Words...> trap_at;

template <unsigned Line, unsigned long long... Words> __host__ __device__ __forceinline__ unsigned number_of() {
#if defined(__CUDA_ARCH__) || defined(__clang__)
  static_cast<void>(&trap_at<Line, Words...>);
#endif
  return trap_site<Line, Words...>::id;
}

#define CHECKED_V2_WORDS(text, at) \
  ::checked::v2_detail::eight_of(text, at), ::checked::v2_detail::eight_of(text, at + 8), \
      ::checked::v2_detail::eight_of(text, at + 16), ::checked::v2_detail::eight_of(text, at + 24), \
      ::checked::v2_detail::eight_of(text, at + 32), ::checked::v2_detail::eight_of(text, at + 40), \
      ::checked::v2_detail::eight_of(text, at + 48), ::checked::v2_detail::eight_of(text, at + 56)
#define CHECKED_V2_TRAP_SITE(text) \
  (::checked::v2_detail::number_of<__LINE__, CHECKED_V2_WORDS(text, 0), CHECKED_V2_WORDS(text, 64), \
      CHECKED_V2_WORDS(text, 128), CHECKED_V2_WORDS(text, 192)>())
/* Line 0 is no site, and tells the host that a check may fail with no other trace. */
#define CHECKED_V2_MAY_RECOVER (::checked::v2_detail::number_of<0, 0>())
#else
#define CHECKED_V2_TRAP_SITE(text) (__LINE__ & 0xffffu)
#define CHECKED_V2_MAY_RECOVER 0
#endif

#ifdef __CUDA_ARCH__
/* Threads that race for one place leave one whole store there. */
__device__ __forceinline__ void store(quad *to, unsigned long long bits, unsigned site, unsigned letters) {
  asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(static_cast<unsigned>(bits)),
      "r"(static_cast<unsigned>(bits >> 32)), "r"(site), "r"(CHECKED_V2_SHAPE(gridDim, blockDim) + letters));
}

__device__ __forceinline__ unsigned letter_of(value shown) {
  return shown.type ? static_cast<unsigned>(shown.type) : '?';
}

__device__ __forceinline__ unsigned long long low_half(value shown) {
  return shown.type == 'f' ? __float_as_uint(static_cast<float>(shown.as.g)) : static_cast<unsigned>(shown.as.u);
}

template <class... Values> struct widest {
  static constexpr unsigned size = 0;
};
template <class First, class... Rest> struct widest<First, Rest...> {
  static constexpr unsigned size = sizeof(First) > widest<Rest...>::size ? sizeof(First) : widest<Rest...>::size;
};

template <class... Values> __device__ __forceinline__ void store_and_trap(unsigned site, Values... arguments) {
  constexpr unsigned count = sizeof...(Values), capitals = 0xdfdf;
  const value all[] = {v2_detail::value_of(arguments)..., {0, {0}}, {0, {0}}};
  mailbox *const box = checked_v2_mailbox;
  if (count <= 2 && widest<Values...>::size <= 4) {
    if (box)
      store(box->trap, low_half(all[0]) | low_half(all[1]) << 32, site,
          (letter_of(all[0]) | letter_of(all[1]) << 8) & capitals);
  } else if (box && !atomicExch(&box->trap_taken, 1)) {
#pragma unroll
    for (unsigned i = 0; i != count; ++i) store(box->trap + i, all[i].as.u, site, letter_of(all[i]));
  }
  asm volatile("membar.sys; trap;");
}
#endif

} /* namespace v2_detail */
} /* namespace checked */

#endif
