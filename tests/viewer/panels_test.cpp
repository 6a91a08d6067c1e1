// The same real window and input, but in this process, where the session can be asked what it
// holds.
#include "two_squares.h"
#include "viewer/application.h"
#include "virtual_screen.h"

namespace bitsal::test {
namespace {

class InProcess {
public:
    InProcess() {
        application.step();
        VirtualScreen::on_window("windowmove 0 0 mousemove 10 10");
    }

    bool runs_until(const std::function<bool()>& holds) {
        return eventually([&] {
            viewer::Display::wake();
            running = application.step();
            return holds();
        });
    }
    bool comes_to_show(const Image& picture) {
        return runs_until(
            [&] { return screen.screenshot(0, 0, picture.width, picture.height) == picture; });
    }

    ScratchFolder folder;
    std::filesystem::path scene = folder.write("it's a scene.toml", two_squares);
    Document document = load(scene);
    Renderer renderer;
    VirtualScreen screen{1400, 800};
    viewer::Application application{{scene, {}, document, renderer}};
    viewer::Session& session = application.desk().session;
    bool running = true;
};

}  // namespace

TEST_CASE_METHOD(InProcess, "a picked pixel has its history, its node and its command") {
    VirtualScreen::input("mousemove 285 150 click 1 key ctrl+c");
    REQUIRE(runs_until([&] { return session.inspection() && SDL_HasClipboardText() == SDL_TRUE; }));
    const auto& fragments = session.inspection()->explanation.fragments;
    REQUIRE(fragments.size() == 2);
    CHECK(fragments[0].node == "front");
    CHECK(fragments[1].fate == Fate::hidden);
    CHECK(session.selected_material == "materials.red");
    const viewer::Owned<void> copied(SDL_GetClipboardText(), SDL_free);
    CHECK(static_cast<const char*>(copied.get()) ==
          "bitsal debug '" + folder.path.string() + R"(/it'\''s a scene.toml' --pixel 285,150)");

    VirtualScreen::input("key f");
    REQUIRE(runs_until([&] { return session.settings().camera.target == glm::dvec3(0, 0, 1); }));
    // The square's sphere has a radius of sqrt(1/2), and fills a view of 90 degrees from 1 away.
    CHECK_THAT(session.settings().camera.eye->z, WithinAbs(2, 1e-6));
}

TEST_CASE_METHOD(InProcess, "a mistake splits the screen") {
    VirtualScreen::input("key 6");
    session.change_settings().mistakes = {Mistake::reversed_winding};
    const auto pixel = [&](int x) { return screen.screenshot(x, 160, 1, 1).rgba; };
    CHECK(runs_until([&] {
        return pixel(270) == std::vector<std::uint8_t>{255, 0, 0, 255} &&
               pixel(290) == std::vector<std::uint8_t>{0, 0, 64, 255};
    }));
}

TEST_CASE_METHOD(InProcess, "a frozen camera stays while the observer flies") {
    VirtualScreen::input("key c");
    REQUIRE(runs_until([&] { return session.shot()->settings.show == Show::frustum; }));
    const glm::dvec3 start = session.shot()->frame.observer.eye;
    VirtualScreen::input("keydown w");
    REQUIRE(
        runs_until([&] { return glm::distance(session.shot()->frame.observer.eye, start) > 0.1; }));
    VirtualScreen::input("keyup w key c");
    CHECK(comes_to_show(rendered(scene)));
}

TEST_CASE_METHOD(InProcess, "dragging a node onto another keeps it where it is") {
    session.change_scene().node(0).parent_from_local[3].x = 0.5;
    VirtualScreen::input("key 3");
    REQUIRE(runs_until([&] { return application.desk().outline.rows.size() == 3; }));
    VirtualScreen::input("mousemove 700 102 mousedown 1 mousemove 720 90");
    REQUIRE(runs_until([] { return ImGui::GetDragDropPayload() != nullptr; }));
    VirtualScreen::input("mousemove 720 78 mouseup 1");
    REQUIRE(runs_until([&] { return session.document().scene.parent(1) == 0; }));
    CHECK(session.document().scene.node(1).parent_from_local[3] == glm::dvec4(-0.5, 0, 1, 1));
}

TEST_CASE_METHOD(InProcess, "closing a node hides its descendants, and not its siblings") {
    Scene& nodes = session.change_scene();
    const NodeId child = nodes.add({.name = "child"}, 0);
    nodes.add({.name = "grandchild"}, child);
    nodes.add({.name = "second child"}, 0);
    application.desk().outline.toggled = {child};
    VirtualScreen::input("key 3");
    const auto& rows = application.desk().outline.rows;
    REQUIRE(runs_until([&] { return !rows.empty(); }));
    std::string shown;
    for (const auto& [node, depth, has_children] : rows) {
        shown += std::string(depth, '.') + std::to_string(node) + (has_children ? "+ " : " ");
    }
    CHECK(shown == "0+ .3+ .5 1 2 ");
}

TEST_CASE_METHOD(InProcess, "an animation that is chosen by number loops") {
    session.change_scene().animations = {
        {"walk"}, {"walk", {{.position = {.times = {0, 3}, .values = {0, 0, 0, 1, 0, 0}}}}}};
    session.change_settings().animation = "1";
    CHECK(session.loop_length() == 3);
}

TEST_CASE_METHOD(InProcess, "a narrow window still reaches every stage") {
    VirtualScreen::on_window("windowsize 800 450");
    REQUIRE(runs_until([&] { return session.settings().width == 360; }));
    VirtualScreen::input("mousemove 120 360 click 1");  // Next
    CHECK(runs_until([&] { return session.settings().show == Show::vertices; }));
    VirtualScreen::input("mousemove 50 360 click 1 click 1");  // Previous
    CHECK(runs_until([&] { return session.settings().show == Show::nan; }));
}

TEST_CASE_METHOD(InProcess, "a dropped file opens") {
    const auto model = folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    SDL_Event event{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(model.c_str())}};
    SDL_PushEvent(&event);
    CHECK(comes_to_show(rendered(model, {"output.size=560x320"})));
}

TEST_CASE_METHOD(InProcess, "quitting asks about unsaved work") {
    session.set(viewer::light_controls("lights.sun")[2], 3.0);
    VirtualScreen::input("key ctrl+q");
    REQUIRE(runs_until([&] { return application.desk().asks_before_quitting; }));
    CHECK(running);
    VirtualScreen::input("key ctrl+q");
    CHECK(runs_until([&] { return !running; }));
}

TEST_CASE_METHOD(InProcess, "at rest after playing, nothing is due") {
    VirtualScreen::input("key space");
    REQUIRE(runs_until([&] { return session.shot()->settings.time > 0.05; }));
    VirtualScreen::input("key space");
    REQUIRE(runs_until([&] { return !session.playing() && session.at_rest(); }));
    CHECK(session.shot()->divisor == 1);
    CHECK(session.shot()->settings.time == session.settings().time);
}

}  // namespace bitsal::test
