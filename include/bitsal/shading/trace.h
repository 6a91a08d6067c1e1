// The one hook through which stages and shaders tell what they did. It compiles to nothing in
// the wide builds.
#pragma once

#include <bitsal/lanes/vectors.h>
#include <bitsal/shading/tracer.h>

namespace bitsal::shading {

#ifdef BITSAL_ONE_LANE

inline thread_local Tracer* active_tracer = nullptr;

inline void trace_to(Tracer* tracer) { active_tracer = tracer; }

template <class T>
TraceValue trace_value(const char* name, const T& value) {
    const auto wide = [](auto x) { return static_cast<double>(x); };
    if constexpr (requires { value.w; }) {
        return {name, 4, {wide(value.x), wide(value.y), wide(value.z), wide(value.w)}};
    } else if constexpr (requires { value.z; }) {
        return {name, 3, {wide(value.x), wide(value.y), wide(value.z)}};
    } else if constexpr (requires { value.y; }) {
        return {name, 2, {wide(value.x), wide(value.y)}};
    } else {
        return {name, 1, {wide(value)}};
    }
}

void collect_trace(TraceValue* to, const char* name, const auto& value, const auto&... rest) {
    *to = trace_value(name, value);
    if constexpr (sizeof...(rest) > 0) {
        collect_trace(to + 1, rest...);
    }
}

/// report("event", "name", value, "name", value, ...)
void report(const char* event, const auto&... names_and_values) {
    if (active_tracer != nullptr) {
        TraceValue values[sizeof...(names_and_values) / 2];
        collect_trace(values, names_and_values...);
        active_tracer->record(event, values);
    }
}

#else

inline void trace_to(Tracer* /*tracer*/) {}
void report(const char* /*event*/, const auto&... /*names_and_values*/) {}

#endif

/// Shows a value of your shader in `bitsal explain`. It costs nothing in a normal frame.
void watch(const char* name, const auto& value) { report("watch", name, value); }

}  // namespace bitsal::shading
