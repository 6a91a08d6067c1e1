// The mistakes that are made as materials are bound. The others are steps of `Renderer::State`.
#pragma once

#include <bitsal/settings.h>

#include "pipeline/draws.h"

namespace bitsal {

void make_mistakes(const Settings& settings, pipeline::PassState& pass);
void make_mistakes(const Settings& settings, Sampler& sampler);

}  // namespace bitsal
