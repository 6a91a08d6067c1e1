#include "viewer/changes.h"

#include <random>

#include "two_squares.h"

namespace bitsal::test {
namespace {

using viewer::Control;

viewer::Controls every_control(const Document& document, const viewer::ShaderCatalog& shaders) {
    viewer::Controls controls = viewer::settings_controls();
    std::ranges::copy(viewer::light_controls("lights.sun"), std::back_inserter(controls));
    for (const auto& [material, key] : document.material_keys) {
        for (const auto& group :
             viewer::material_controls(*material, key, document.settings, shaders)) {
            std::ranges::copy(group.controls, std::back_inserter(controls));
        }
    }
    // Materials are in the order of their addresses, which a seed does not fix.
    std::ranges::stable_sort(controls, {}, &Control::key);
    std::erase_if(controls, [](const Control& control) { return !control.can_be_saved; });
    return controls;
}

void set_by_key(Document& document, const std::string& key, const std::string& text) {
    const viewer::Controls controls = every_control(document, viewer::describe_shaders(document));
    const auto control = std::ranges::find(controls, key, &Control::key);
    REQUIRE(control != controls.end());
    control->set(document, parse_value(control->info, text));
}

/// The control's type may refuse it.
std::string random_text(const FieldInfo& info, std::mt19937& random) {
    std::vector<std::string_view> texts = info.choices;
    if (info.type == FieldType::shader) {
        texts = {"toon", "pbr", "unlit"};
    } else if (texts.empty() && info.type != FieldType::text && info.type != FieldType::file) {
        texts = {"true",        "false",           "0.25",  "3",
                 "0.1,0.5,0.9", "0.2,0.4,0.6,0.5", "1,2,3", "default"};
    }
    return std::string(texts.empty() ? "" : texts[random() % texts.size()]);
}

}  // namespace

TEST_CASE("any changes, saved and loaded, give every control the same value") {
    const ScratchFolder folder;
    const auto scene = folder.write("scene.toml", two_squares + R"(
sky.zenith = "#102030"
materials.hero.passes = [{ shader = "outline" }, { shader = "toon", parameters.lit_color = 0.5 }]
nodes.hero = { shape = "box", material = "hero" }
)");
    const LoadOptions options{.overrides = {"fog.density=0.1"}, .flags = {{"--ortho", "5"}}};
    const Document loaded = load(scene, options);
    const viewer::ShaderCatalog shaders = viewer::describe_shaders(loaded);
    for (unsigned seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        Document shown = loaded;
        for (int round = 0; round < 3; ++round) {
            const viewer::Controls controls = every_control(shown, shaders);
            for (int edit = 0; edit < 40; ++edit) {
                const Control& control = controls[random() % controls.size()];
                failure_of([&] {
                    Document changed = shown;
                    control.set(changed,
                                parse_value(control.info, random_text(control.info, random)));
                    validate(changed.settings);
                    const Light& sun = *changed.scene.node(*changed.scene.find("sun")).light;
                    shown = sun.inner_angle <= sun.outer_angle ? changed : shown;
                });
            }
        }
        const auto saved = folder.path / (std::to_string(seed) + ".toml");
        save_overrides(saved, scene,
                       as_overrides(viewer::find_changes(loaded, shown, shaders), shown, options));
        const Document reopened = load(saved);
        for (const Control& control : every_control(shown, shaders)) {
            CAPTURE(control.key);
            REQUIRE(value_text(control.info, control.get(reopened)) ==
                    value_text(control.info, control.get(shown)));
        }
    }
}

TEST_CASE("a moved node is saved, and a new parent is reported as left out") {
    const ScratchFolder folder;
    const auto scene = folder.write("scene.toml", two_squares);
    const Document loaded = load(scene);
    Document shown = loaded;
    const Transform turned{{1, 2, -3}, rotation_from_euler({10, 20, 30}), {1, 2, 1}};
    shown.scene.node(2).parent_from_local = turned.matrix();
    const viewer::Changes changes = viewer::find_changes(loaded, shown, {});
    CHECK(left_out_of_overrides(changes).empty());
    const Document reopened = load(scene, {.overrides = as_overrides(changes, shown, {})});
    for (int column = 0; column < 4; ++column) {
        CHECK(glm::distance(reopened.scene.node(2).parent_from_local[column],
                            turned.matrix()[column]) < 1e-9);
    }
    shown.scene.set_parent(1, 0);
    check_mentions(left_out_of_overrides(viewer::find_changes(loaded, shown, {})), "moves");
}

TEST_CASE("a reload keeps the user's changes, except where the file has changed too") {
    const ScratchFolder folder;
    const Document loaded = load(folder.write("scene.toml", two_squares));
    Document shown = loaded;
    set_by_key(shown, "materials.red.color", "0,1,0");
    set_by_key(shown, "lights.sun.intensity", "2");
    set_by_key(shown, "camera.eye", "1,2,3");
    shown.scene.set_parent(1, 0);

    const Document carried = viewer::carry_changes(
        loaded, shown, viewer::describe_shaders(loaded),
        load(folder.write("scene.toml", replaced(two_squares, "#ff0000", "#0000ff"))));
    CHECK(carried.scene.node(1).parts[0].material->base_color == glm::vec4(0, 0, 1, 1));
    CHECK(carried.scene.node(2).light->intensity == 2);
    CHECK(carried.settings.camera.eye == glm::dvec3(1, 2, 3));
    CHECK(carried.scene.parent(1) == 0);
}

}  // namespace bitsal::test
