// Built once for each copy of the runtime. FIRST is the library's own copy and
// SECOND the other's, as when one library includes the other's header.
#include FIRST
#include SECOND

void NAME(int n) { CHECKED_INTERNAL(n > 0, n); }
