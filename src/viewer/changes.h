// What the user has changed is never logged. It is the difference between two documents: the one
// that was loaded, and the one on screen.
#pragma once

#include "viewer/controls.h"

namespace bitsal::viewer {

struct Change {
    Control control;
    FieldValue value;
};

struct Changes {
    std::vector<Change> values;       ///< In the order to set them.
    std::vector<NodeId> moved_nodes;  ///< With another transform or parent.
    /// The overrides for as many of those as a scene file can express.
    std::vector<std::string> placements;
    bool every_move_placed = true;
};

/// Whether an animation, and so not its transform, says where the node is.
bool has_track(const Scene& scene, NodeId id);

Changes find_changes(const Document& loaded, const Document& shown, const ShaderCatalog& shaders);

/// `reloaded` with the changes that `shown` has. Where the file has changed too, the file wins.
Document carry_changes(const Document& loaded, const Document& shown, const ShaderCatalog& shaders,
                       Document reloaded);

/// "KEY=VALUE" for all that makes `shown` differ from its file, the command line included.
std::vector<std::string> as_overrides(const Changes& changes, const Document& shown,
                                      const LoadOptions& options);

/// What `as_overrides` has no key for, in words. Empty if it is complete.
std::string left_out_of_overrides(const Changes& changes);

}  // namespace bitsal::viewer
