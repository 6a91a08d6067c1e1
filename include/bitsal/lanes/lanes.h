// Stages and shaders are written on three types: Float, Int and Mask. Each holds one value for
// each of `lane_count` pixels, vertices or triangles, and an operator works on all of them at once,
// as on a GPU. With one lane they are plain float, int and bool, and a debugger shows them as such.
//
// Every operation gives the same bits at every width and on every CPU. So there is no fused
// multiply-add, no approximate reciprocal, and no call into the C library's math.
#pragma once

#include <concepts>
#include <type_traits>

#ifdef BITSAL_ONE_LANE
#include <bitsal/lanes/one_lane.h>
#else
#include <bitsal/lanes/wide.h>
#include <bitsal/lanes/wide_memory.h>
#endif
