// Read before each user's shader, and precompiled where that is possible.
#include <bitsal/shader.h>

// Through these, a pixel would depend on how many are shaded at once.
#pragma GCC poison simd lane_count
