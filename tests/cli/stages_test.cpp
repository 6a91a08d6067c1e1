#include "catch.h"
#include "cli/workspace.h"

namespace bitsal::test {

TEST_CASE_METHOD(Workspace, "stages writes what --show does, and a page that holds it all") {
    succeed("cp quads.gltf '<b>&.gltf' && bitsal stages '<b>&.gltf' -o walk" + front_view);
    CHECK(files("walk").size() == 16);
    succeed("bitsal render quads.gltf --show overdraw -o one.png" + front_view);
    CHECK(read("walk/05-overdraw.png") == read("one.png"));

    const std::string page = read("walk/index.html");
    CHECK(page.find(succeed("base64 -w0 one.png")) != std::string::npos);
    CHECK(page.find("<b>") == std::string::npos);
    CHECK(page.find("&#60;b&#62;&#38;.gltf") != std::string::npos);
    CHECK(page.find("Triangles in the scene<td>4<") != std::string::npos);

    refuse("bitsal stages quads.gltf -o one.png", {"must be a folder"});
    refuse("bitsal stages quads.gltf --mistake affine", {"--mistake", "affine"});
}

}  // namespace bitsal::test
