#pragma once

// Hints to the optimiser, in each compiler's own words. The code is correct without them, and
// defining WHORL_NO_EXTENSIONS leaves them out.
//
// WHORL_FLATTEN         before a function: inline every call in it.
// WHORL_ALWAYS_INLINE   before a function, or after a lambda's parameters: inline it everywhere.
// WHORL_UNROLL(count)   before a loop: unroll it.
// WHORL_VECTORISE       before a loop: its iterations are independent, and may share a SIMD vector.
// WHORL_VECTORISE_SUM(sum)   the same for a loop that adds to `sum`, in any order.

#if defined(__GNUC__) && !defined(WHORL_NO_EXTENSIONS)
#define WHORL_PRAGMA(text) _Pragma(#text)
#define WHORL_FLATTEN __attribute__((flatten))
#define WHORL_ALWAYS_INLINE __attribute__((always_inline))
#define WHORL_UNROLL(count) WHORL_PRAGMA(GCC unroll count)
#define WHORL_VECTORISE WHORL_PRAGMA(omp simd)
#define WHORL_VECTORISE_SUM(sum) WHORL_PRAGMA(omp simd reduction(+ : sum))
#else
#if defined(_MSC_VER) && !defined(__clang__) && !defined(WHORL_NO_EXTENSIONS)
#define WHORL_FLATTEN [[msvc::flatten]]
#define WHORL_ALWAYS_INLINE [[msvc::forceinline]]
#else
#define WHORL_FLATTEN
#define WHORL_ALWAYS_INLINE
#endif
#define WHORL_UNROLL(count)
#define WHORL_VECTORISE
#define WHORL_VECTORISE_SUM(sum)
#endif
