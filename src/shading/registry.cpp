// Every module of shaders, built-in or a user's, exports its list under the same name.
#include <bitsal/shading/entry.h>

namespace bitsal::shading::entry {

const Program* registered_programs = nullptr;

extern "C" [[gnu::visibility("default")]] const Program* bitsal_programs() {
    return registered_programs;
}

}  // namespace bitsal::shading::entry
