// The API for programs. Shader authors include <bitsal/shader.h> instead.
#pragma once

#include <bitsal/conventions.h>
#include <bitsal/copies.h>
#include <bitsal/error.h>
#include <bitsal/explain.h>
#include <bitsal/image_file.h>
#include <bitsal/limits.h>
#include <bitsal/load.h>
#include <bitsal/patterns.h>
#include <bitsal/renderer.h>
#include <bitsal/shaders.h>
#include <bitsal/shapes.h>
