#include <bitsal/shaders.h>

#include <algorithm>

#include "scene_file/scene_text.h"

namespace bitsal::test {

TEST_CASE("A scene file cannot run code unless it is allowed to") {
    for (const char* text :
         {"output.shader = 'a.cpp'", "materials.m.shader = 'a.CPP'",
          "materials.m.deformers = ['a.cpp']", "materials.m.passes = [{ shader = 'a.cpp' }]",
          "materials.m.passes = [{ deformers = ['a.cpp'] }]",
          "[[screen_passes]]\nshader = 'a.cpp'"}) {
        check_mistake(text, "--allow-code");
    }
    check_mistake("materials.m.shader = 'a.so'", "--allow-code");
    check_mistake("", "was not found", {"materials.m.shader=typed-by-the-user.cpp"});
}

TEST_CASE("Shaders and parameters are checked against what is declared") {
    check_mistake("materials.m.shader = 'tonn'", "did you mean 'toon'");
    check_mistake("materials.m.deformers = ['toon']", "belongs under 'shader'");

    const std::vector<ParameterInfo> declared = describe_shader("toon").parameters;
    const auto number =
        std::ranges::find(declared, ParameterInfo::Type::number, &ParameterInfo::type);
    REQUIRE(number != declared.end());
    const std::string& name = number->name;
    const std::string scene = "[nodes.a]\nshape = 'box'\nmaterial.shader = 'toon'\n";
    const std::string set = scene + "material.parameters." + name;
    const std::string highest = std::to_string(number->max);
    CHECK(std::get<float>(first_material(load_text(set + " = " + highest)).parameters.at(name)) ==
          number->max);
    CHECK(load_text(scene, {"parameters." + name + "=" + highest})
              .settings.parameters.contains(name));
    check_mistake(set + " = -1e30", "must be from");
    check_mistake(set + "z = 1", "did you mean '" + name + "'");
    check_mistake(scene, "did you mean '" + name + "'", {"parameters." + name + "z=1"});

    // Changing the shader leaves the old one's parameters behind, which is no mistake.
    CHECK(first_material(load_text(set + " = " + highest, {"nodes.a.material.shader=unlit"}))
              .passes.at(0)
              .shader == "unlit");
}

}  // namespace bitsal::test
