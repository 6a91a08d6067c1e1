// The API for programs. Shader authors include <bitsal/shader.h> instead.
#pragma once

#include <bitsal/error.h>
#include <bitsal/image_file.h>
#include <bitsal/limits.h>
#include <bitsal/load.h>
#include <bitsal/renderer.h>
#include <bitsal/shaders.h>
