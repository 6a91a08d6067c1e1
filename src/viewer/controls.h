// A control is one value of a document that a panel can change. Every control comes from the
// declaration that scene files read: a `Field`, or a shader's parameter.
#pragma once

#include <bitsal/load.h>
#include <bitsal/shaders.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bitsal::viewer {

/// By the name or path that a pass uses.
using ShaderCatalog = std::map<std::string, ShaderInfo>;

struct Control {
    std::string key;  ///< As `--set` takes it.
    FieldInfo info;
    /// They work on any document. One that lacks the light or material gives an unset value.
    std::function<FieldValue(const Document&)> get;
    std::function<void(Document&, const FieldValue&)> set;
    bool can_be_saved = true;
};

using Controls = std::vector<Control>;

struct ControlGroup {
    std::string title;
    Controls controls;
};

/// In the order in which they must be set.
const Controls& settings_controls();
Controls light_controls(const std::string& key);

/// The material itself, each pass with its shader's parameters, each deformer and the sampler.
std::vector<ControlGroup> material_controls(const Material& material, const std::string& key,
                                            const Settings& settings, const ShaderCatalog& shaders);

/// The parameters of each screen pass.
std::vector<ControlGroup> screen_pass_controls(const Settings& settings,
                                               const ShaderCatalog& shaders);

/// Every built-in shader, and those that the document names. Throws `Error` if one is broken.
ShaderCatalog describe_shaders(const Document& document);

}  // namespace bitsal::viewer
