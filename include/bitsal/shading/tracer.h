#pragma once

#include <span>

namespace bitsal::shading {

/// A named number or vector.
struct TraceValue {
    const char* name = nullptr;
    int size = 0;
    double components[4] = {};
};

/// Hears what the one-lane build does: see `report` in trace.h.
class Tracer {
public:
    virtual void record(const char* event, std::span<const TraceValue> values) = 0;

protected:
    ~Tracer() = default;
};

}  // namespace bitsal::shading
