#include "cli/batch/manifest.h"

#include "cli/json.h"

namespace bitsal::cli {
namespace {

Json pictures_of(const Plan& plan, const InputResult& result) {
    const FrameShare share = plan.share_of(result.index);
    Json pictures = Json::array();
    for (const bool skipped : result.skipped) {
        const PictureId picture{plan.inputs[result.index], result.index,
                                share.frame(static_cast<int>(pictures.size()))};
        Json entry{{"frame", picture.frame}, {"skipped", skipped}};
        for (const Product& product : plan.products) {
            entry[product.flag.substr(2)] = product.file_for(picture).path().string();
        }
        pictures.push_back(std::move(entry));
    }
    return pictures;
}

}  // namespace

std::string manifest_text(const Plan& plan, const std::vector<InputResult>& results) {
    Json inputs = Json::array();
    for (const InputResult& result : results) {
        const bool failed = !result.error.empty();
        const char* const unless_failed = result.missing.empty() ? "done" : "missing-files";
        inputs.push_back({{"input", plan.inputs[result.index].string()},
                          {"status", failed ? "failed" : unless_failed},
                          {"error", failed ? Json(result.error) : Json()},
                          {"warnings", result.warnings},
                          {"missing", result.missing},
                          {"pictures", pictures_of(plan, result)}});
    }
    return json_text({{"inputs", std::move(inputs)}});
}

}  // namespace bitsal::cli
