// Writes down what the one-lane stages report, and which triangle each report is about.
#pragma once

#include <bitsal/explain.h>
#include <bitsal/shading/tracer.h>

#include <functional>

#include "pipeline/draws.h"

namespace bitsal::inspect {

/// A report, in the stage's own units.
struct Event : Step {
    static constexpr int background = -1;
    static constexpr int whole_pixel = -2;

    int about = whole_pixel;  ///< A triangle's place in its `Excerpt`, or one of the above.

    /// Missing components are 0.
    glm::dvec4 vector(std::string_view value) const;
    double number(std::string_view value) const { return vector(value).x; }
    int integer(std::string_view value) const { return static_cast<int>(number(value)); }
    bool flag(std::string_view value) const { return number(value) != 0; }
};

class Recorder final : public shading::Tracer {
public:
    void record(const char* event, std::span<const shading::TraceValue> values) override;
    /// What the next reports are about.
    void turn_to(int about);

    /// Those of that name, in order.
    std::vector<const Event*> named(std::string_view name) const;

    const pipeline::DrawList* excerpt = nullptr;  ///< That the stages are drawing.
    std::vector<Event> events;
    std::function<void(int about)> on_turn;

private:
    int about_ = Event::whole_pixel;
};

template <int Size>
std::vector<double> numbers_of(const glm::vec<Size, double>& vector) {
    return {&vector.x, &vector.x + Size};
}

}  // namespace bitsal::inspect
