/* Where it can, this includes nothing: the includer's names and feature macros stay its own. */
#if defined(__GNUC__) && (defined(CHECKED_FAILURE_HANDLER) || defined(__wasm__) || !__STDC_HOSTED__)
#define CHECKED_V2_ABORT __builtin_trap
#elif defined(__GNUC__) && defined(__ELF__) && defined(__unix__)
__PTRDIFF_TYPE__ checked_v2_write(int, const void *, __SIZE_TYPE__) __asm__("write");
#define CHECKED_V2_PRINT(text, size) checked_v2_write(2, text, size)
#define CHECKED_V2_ABORT __builtin_abort
#else
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#define CHECKED_V2_PRINT(text, size) (fwrite(text, 1, size, stderr), fflush(stderr))
#define CHECKED_V2_ABORT abort
#endif

/* The linker keeps one reporter for each mode. C compiles it in every file, so not optimised, into a section of
 * which ld and gold keep the first. Checks call an alias, since LTO may bind the name itself to a dropped copy. */
#define CHECKED_V2_NAME(how) CHECKED_V2_CALL(how, (CHECKED_V2_MODE, CHECKED_V2_DEFAULT, __STDC_HOSTED__))
#define CHECKED_V2_JOIN(mode, handler, hosted) mode##handler##hosted
#define CHECKED_V2_QUOTE(mode, handler, hosted) #mode #handler #hosted
#if !defined(__cplusplus) && defined(__GNUC__) && defined(__linux__) && defined(__LP64__) && __STDC_HOSTED__
#define CHECKED_V2_ASM CHECKED_V2_NAME(CHECKED_V2_QUOTE)
#define CHECKED_V2_PLACE \
  optnone, optimize(0, "omit-frame-pointer"), patchable_function_entry(0), section(".gnu.linkonce.t." CHECKED_V2_ASM)
#define CHECKED_V2_ALIAS __asm__(".weak " CHECKED_V2_ASM "_\n.set " CHECKED_V2_ASM "_, " CHECKED_V2_ASM)
#define CHECKED_V2_FAILED checked_v2_alias
#else
#define CHECKED_V2_PLACE __cold__
#define CHECKED_V2_ALIAS (void)0
#define CHECKED_V2_FAILED CHECKED_V2_NAME(CHECKED_V2_JOIN)
#endif
#if defined(__cplusplus)
#define CHECKED_V2_C extern "C"
#define CHECKED_V2_LOCAL extern "C++" inline CHECKED_V2_GNU(__attribute__((__visibility__("hidden"))))
#define CHECKED_V2_ONCE CHECKED_V2_LOCAL
#elif defined(__GNUC__) && !defined(_WIN32)
#define CHECKED_V2_C
#define CHECKED_V2_LOCAL static __attribute__((__unused__, CHECKED_V2_PLACE))
#define CHECKED_V2_ONCE __attribute__((__weak__, __used__, __visibility__("hidden"), CHECKED_V2_PLACE))
#else
#define CHECKED_V2_C
#define CHECKED_V2_LOCAL static __inline
#define CHECKED_V2_ONCE static __inline
#endif
#if defined(_WIN32)
#define CHECKED_V2_SHARED(on_windows) on_windows
#elif defined(__GNUC__)
#define CHECKED_V2_SHARED(on_windows) __attribute__((__weak__, __visibility__("default")))
#else
#define CHECKED_V2_SHARED(on_windows) static
#endif
static const struct checked_v2_value checked_v2_unknown CHECKED_V2_GNU(__attribute__((__unused__))) = {0, {0}};
typedef void (*checked_handler)(const char *file, int line, const char *function, const char *text);
CHECKED_V2_SHARED(__declspec(selectany)) checked_handler checked_current_handler = 0;
CHECKED_V2_C CHECKED_V2_SHARED(__inline) void checked_set_handler(checked_handler f) { checked_current_handler = f; }
#ifdef CHECKED_FAILURE_HANDLER
CHECKED_V2_C void CHECKED_FAILURE_HANDLER(const char *, int, const char *, const char *);
#define CHECKED_V2_DEFAULT CHECKED_FAILURE_HANDLER
#else
#define CHECKED_V2_DEFAULT 0
#endif
#ifdef CHECKED_V2_SMALL
CHECKED_V2_ONCE CHECKED_V2_ENDS void CHECKED_V2_NAME(CHECKED_V2_JOIN)(void (*thrower)(const char *), int line) {
  const checked_handler handler = checked_current_handler ? checked_current_handler : CHECKED_V2_DEFAULT;
  CHECKED_V2_ALIAS;
  if (thrower) thrower("a check failed");
  if (handler) handler("", line, "", "");
  CHECKED_V2_ABORT();
}
#else
struct checked_v2_line {
  char *at, *end;
};

/* Writes `gap`, then `most` characters of `text` and dots for any more. Returns what follows its null character. */
CHECKED_V2_LOCAL const char *checked_v2_put(struct checked_v2_line *to, const char *gap, const char *text, int most) {
  for (; *gap && to->at < to->end; ++gap) *to->at++ = *gap;
  for (; *text; ++text)
    if (to->at < to->end && most > -3) *to->at++ = most-- <= 0 ? '.' : *text == '\n' || *text == '\r' ? ' ' : *text;
  *to->at = '\0';
  return text + 1;
}

CHECKED_V2_LOCAL void checked_v2_number(struct checked_v2_line *to, const char *gap, unsigned long long n, int hex) {
  char digits[21], *first = digits + 20;
  for (*first = '\0'; n || !*first; n /= hex ? 16 : 10) *--first = "0123456789abcdef"[n % (hex ? 16 : 10)];
  checked_v2_put(to, gap, first, 20);
}

CHECKED_V2_LOCAL void checked_v2_show(struct checked_v2_line *to, const struct checked_v2_value *v) {
  const int type = (int)v->type, minus = type == 'd' && v->as.u >> 63;
  if (type == 'd' || type == 'u' || type == 'p')
    checked_v2_number(to, minus ? " = -" : type == 'p' ? " = 0x" : " = ", minus ? 0 - v->as.u : v->as.u, type == 'p');
  else if (type == 's' && v->as.s)
    checked_v2_put(to, " = \"", v->as.s, 80), checked_v2_put(to, "\"", "", 0);
  else
    checked_v2_put(to, " = ", type == 's' ? "null" : type != 'b' ? "?" : v->as.u ? "true" : "false", 5);
}

/* `head` goes on with the file, and `claim` with the names of the values that follow it. */
CHECKED_V2_ONCE CHECKED_V2_ENDS void CHECKED_V2_NAME(CHECKED_V2_JOIN)(
    void (*thrower)(const char *), const char *head, int number, const char *function, const char *claim, ...) {
  char whole[CHECKED_V2_GNU(!__STDC_HOSTED__ ? 256 :) 2048];
  const checked_handler handler = checked_current_handler ? checked_current_handler : CHECKED_V2_DEFAULT;
  struct checked_v2_line to;
  const char *file, *text, *name, *gap = " (";
  CHECKED_V2_LIB(va_list) values;
  CHECKED_V2_ALIAS;
  to.at = whole, to.end = whole + sizeof whole - 1;
  checked_v2_put(&to, "", file = checked_v2_put(&to, "", head, 600), 600);
  checked_v2_number(&to, ":", (unsigned)number, 0);
  checked_v2_put(&to, *function ? ": " : "", function, 600), checked_v2_put(&to, ": ", "", 0);
  text = to.at, name = checked_v2_put(&to, "", claim, 600);
#ifdef CHECKED_OBSERVE
  {
    static unsigned long seen[4096];
    unsigned long key = 1, slot, old = 1;
    for (claim = whole; *claim; ++claim) key = (key + (unsigned char)*claim) * 16777619UL;
    for (slot = key % 4001; old && slot < 4096; ++slot)
      if ((old = CHECKED_V2_SWAP_ZERO(seen[slot], key)) == key) return;
  }
#endif
  for (CHECKED_V2_LIB(va_start)(values, claim); *name && *name != '^';) {
    const struct checked_v2_value value = CHECKED_V2_LIB(va_arg)(values, struct checked_v2_value);
    const int is_message = *name == '"' && gap[1] == '(';
    if (is_message) checked_v2_put(&to, ": ", value.type == 's' ? value.as.s : name, 600);
    name = checked_v2_put(&to, is_message ? "" : gap, name, is_message ? -3 : 600);
    if (!is_message) checked_v2_show(&to, &value), gap = ", ";
#ifdef CHECKED_V2_PRINT
    if ((value.type == 'f' || value.type == 'g') && to.end - to.at > 32)
      --to.at, to.at += CHECKED_V2_LIB(snprintf)(to.at, 32, "%.*g", value.type == 'f' ? 9 : 17, value.as.g);
#endif
  }
  CHECKED_V2_LIB(va_end)(values);
  checked_v2_put(&to, *gap == ',' ? ")" : "", "", 0);
  if (thrower) thrower(whole);
  if (handler) handler(file, number, function, text);
#ifdef CHECKED_V2_PRINT
  if (!handler) *to.at = '\n', CHECKED_V2_PRINT(whole, (unsigned)(to.at + 1 - whole));
#endif
#ifndef CHECKED_OBSERVE
  CHECKED_V2_ABORT();
#endif
}
#endif
#ifdef CHECKED_V2_ASM /* GCC keeps a few settings of the last optimize attribute. */
extern __typeof__(CHECKED_V2_NAME(CHECKED_V2_JOIN)) checked_v2_alias __asm__(CHECKED_V2_ASM "_") CHECKED_V2_ENDS
    __attribute__((__cold__, __visibility__("hidden"), __optimize__("O2")));
#endif
