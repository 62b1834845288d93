/* Checks that are compiled as C. Each fails when `n` is 0. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void c_arg(int n);
void c_internal(int n);
void c_unreachable(int n);
void c_throw(int n);
void c_integers(int n);
void c_others(int n);
/* Returns how often its condition ran, plus ten for each run of its value. */
int c_count_runs(int n);

#ifdef __cplusplus
}
#endif
