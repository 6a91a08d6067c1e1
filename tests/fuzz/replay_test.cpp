#include "catch.h"
#include "fuzz/targets.h"
#include "io/files.h"

namespace bitsal::fuzz {
namespace {

TEST_CASE("each seed and finding is accepted, unless its name says that it is refused") {
    for (const auto& folder : std::filesystem::directory_iterator(seed_folder)) {
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
            const std::optional<std::string> refusal =
                run_target(folder.path().filename(), io::read_file(file));
            INFO(file << ": " << refusal.value_or("accepted"));
            CHECK(refusal.has_value() == file.filename().string().starts_with("refused_"));
        }
    }
}

}  // namespace
}  // namespace bitsal::fuzz
