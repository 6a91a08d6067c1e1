// The sections that fill `Settings`: output, camera, lighting, god rays, fog, sky, screen passes
// and parameters.
#include <bitsal/error.h>
#include <fmt/core.h>

#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

struct GivenSetting {
    const Field<Settings>* field;
    const Value* value;
};

/// In the order to apply them: a later layer last, since it may clear what an earlier one set.
std::vector<GivenSetting> given_settings(Table& root) {
    std::vector<GivenSetting> given;
    std::map<std::string_view, Table> sections;
    for (const Field<Settings>& field : settings_fields()) {
        const std::string_view name = field.key.substr(0, field.key.find('.'));
        const std::string_view key = field.key.substr(name.size() + 1);
        if (const Value* stray = root.value().find(key); stray && !stray->is_table()) {
            stray->fail(fmt::format("'{}' belongs in a section, such as {}", key, field.key));
        }
        if (const Value* section = root.get(name)) {
            Table& table = sections.try_emplace(name, *section).first->second;
            if (const Value* value = table.get(key)) {
                given.push_back({&field, value});
            }
        }
    }
    for (const auto& [name, table] : sections) {
        table.finish();
    }
    std::ranges::stable_sort(given, {}, [](const GivenSetting& one) { return one.value->layer(); });
    return given;
}

void apply_setting(Reader& reader, const Field<Settings>& field, const Value& value) {
    FieldValue checked = value.as(field);
    if (field.type == FieldType::file && !value.text().empty()) {
        checked = reader.find_file(value).string();
    } else if (field.type == FieldType::shader && !value.text().empty()) {
        checked = read_shader(reader, value, ShaderRole::surface);
    }
    try {
        field.set(reader.document.settings, checked);
    } catch (const Error& error) {
        value.fail(error.what());
    }
}

/// To write a section is to ask for its effect.
void switch_on_sections(const Value& root, Settings& settings) {
    if (root.find("sky")) {
        settings.sky.emplace();
    }
    if (const Value* fog = root.find("fog")) {
        const bool linear = fog->find("density") == nullptr &&
                            (fog->find("start") != nullptr || fog->find("end") != nullptr);
        settings.fog.mode = linear ? FogMode::linear : FogMode::exponential;
    }
}

ScreenPass read_screen_pass(Reader& reader, const Value& value) {
    Table table(value);
    const Value* shader = table.get("shader");
    const Value* parameters = table.get("parameters");
    table.finish();
    if (!shader) {
        value.fail("a screen pass needs a 'shader'");
    }
    ScreenPass pass{read_shader(reader, *shader, ShaderRole::screen)};
    read_parameters(reader, parameters, {{pass.shader}, shader->layer()}, pass.parameters);
    return pass;
}

const Value* find_setting(const Value& root, std::string_view section, std::string_view key) {
    const Value* table = root.find(section);
    return table ? table->find(key) : nullptr;
}

void read_shared_parameters(Reader& reader, const Value& root) {
    Document& document = reader.document;
    ShaderSet in_use;
    for (NodeId id = 0; id < document.scene.size(); ++id) {
        for (const Part& part : document.scene.node(id).parts) {
            in_use.add(part.material ? *part.material : Material());
        }
    }
    // With a later layer in play, the shader that a parameter was meant for may be gone.
    in_use.layer = reader.last_shader_layer;
    read_parameters(reader, root.find("parameters"), in_use, document.settings.parameters);
}

void check_name(const Value* given, std::string_view what, const std::string& in_force,
                const std::vector<std::string_view>& names) {
    if (given != nullptr && !in_force.empty() && given->text() == in_force &&
        std::ranges::count(names, in_force) == 0) {
        fail_unknown(*given, what, in_force, names);
    }
}

}  // namespace

void read_settings(Reader& reader, Table& root) {
    Settings& settings = reader.document.settings;
    const std::vector<GivenSetting> given = given_settings(root);
    root.finish();
    switch_on_sections(root.value(), settings);
    for (const auto& [field, value] : given) {
        apply_setting(reader, *field, *value);
    }
    apply_flags(settings, reader.options.flags);
    try {
        validate(settings);
    } catch (const Error& error) {
        for (const auto& [field, value] : given) {
            if (std::string_view(error.what()).find(field->key) != std::string_view::npos) {
                value->fail(error.what());
            }
        }
        throw;
    }
}

void finish_settings(Reader& reader, const Value& root) {
    const Scene& scene = reader.document.scene;
    Settings& settings = reader.document.settings;
    if (root.find("parameters")) {
        read_shared_parameters(reader, root);
    }
    if (const Value* passes = root.find("screen_passes")) {
        for (const Value& pass : passes->list()) {
            settings.screen_passes.push_back(read_screen_pass(reader, pass));
        }
    }
    std::vector<std::string_view> cameras;
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (scene.node(id).camera) {
            cameras.emplace_back(scene.node(id).name);
        }
    }
    check_name(find_setting(root, "camera", "name"), "camera", settings.camera.name, cameras);
    std::vector<std::string_view> animations(scene.animations.size());
    std::ranges::transform(scene.animations, animations.begin(), &Animation::name);
    check_name(find_setting(root, "output", "animation"), "animation", settings.animation,
               animations);
}

}  // namespace bitsal::io::scene_file
