#include "inspect/recorder.h"

#include <algorithm>

namespace bitsal {

std::vector<double> Step::operator[](std::string_view value) const {
    const auto found = std::ranges::find(values, value, &Value::name);
    return found == values.end() ? std::vector<double>() : found->numbers;
}

namespace inspect {

glm::dvec4 Event::vector(std::string_view value) const {
    std::vector<double> numbers = (*this)[value];
    numbers.resize(4);
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

void Recorder::record(const char* event, std::span<const shading::TraceValue> values) {
    const std::string_view name = event;
    if (name == "triangle") {
        const auto id = static_cast<std::int32_t>(values[0].components[0]);
        turn_to(id < 0 ? Event::background : excerpt->index_of(id));
        return;
    }
    constexpr std::string_view flags[] = {"passes", "exists", "front_facing", "from_grid"};
    Event& written = events.emplace_back(Event{{event}, about_});
    for (const shading::TraceValue& value : values) {
        written.values.push_back({value.name,
                                  {value.components, value.components + value.size},
                                  name != "watch" && std::ranges::count(flags, value.name) > 0});
    }
}

void Recorder::turn_to(int about) {
    about_ = about;
    if (on_turn) {
        on_turn(about);
    }
}

std::vector<const Event*> Recorder::named(std::string_view name) const {
    std::vector<const Event*> found;
    for (const Event& event : events) {
        if (event.name == name) {
            found.push_back(&event);
        }
    }
    return found;
}

}  // namespace inspect
}  // namespace bitsal
