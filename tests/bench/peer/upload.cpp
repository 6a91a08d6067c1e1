#include "upload.h"

#include <meshoptimizer.h>

#include <glm/matrix.hpp>
#include <map>
#include <numeric>

namespace peer {
namespace {

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
};

void require_support(const bitsal::Node& node, const bitsal::Mesh& mesh,
                     const bitsal::Material& material) {
    const std::pair<bool, const char*> features[] = {
        {!node.instances.empty(), "instances"},
        {node.skin || !mesh.morph_targets.empty(), "skins and morphs"},
        {mesh.topology != bitsal::Topology::triangles, "lines and points"},
        {mesh.normals.empty(), "meshes without normals"},
        {!mesh.colors.empty(), "vertex colors"},
        {material.alpha_mode == bitsal::AlphaMode::blend, "blending"},
    };
    for (const auto& [used, name] : features) {
        if (used) {
            throw Unsupported(name);
        }
    }
}

GLuint upload_texture(const bitsal::Texture& texture) {
    // In the order of bitsal's enumerations.
    constexpr GLint filters[3][2] = {{GL_NEAREST, GL_LINEAR},
                                     {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                     {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    constexpr GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const auto number = [](auto enumerator) { return static_cast<int>(enumerator); };

    const bitsal::Image image = texture.source->decode();
    const bitsal::Sampler& sampler = texture.sampler;
    GLuint id = 0;
    glGenTextures(1, &id);
    glBindTexture(GL_TEXTURE_2D, id);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    filters[number(sampler.mip)][number(sampler.minify)]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filters[0][number(sampler.magnify)]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[number(sampler.wrap_u)]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[number(sampler.wrap_v)]);
    return id;
}

GLuint upload_buffers(std::vector<Vertex>& vertices, std::vector<unsigned>& indices) {
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
    meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(),
                                vertices.size(), sizeof(Vertex));
    GLuint array = 0;
    GLuint buffers[2];
    glCreateVertexArrays(1, &array);
    glCreateBuffers(2, buffers);
    glNamedBufferData(buffers[0], vertices.size() * sizeof(Vertex), vertices.data(),
                      GL_STATIC_DRAW);
    glNamedBufferData(buffers[1], indices.size() * sizeof(unsigned), indices.data(),
                      GL_STATIC_DRAW);
    glVertexArrayVertexBuffer(array, 0, buffers[0], 0, sizeof(Vertex));
    glVertexArrayElementBuffer(array, buffers[1]);
    for (GLuint attribute = 0; attribute < 3; ++attribute) {
        glEnableVertexArrayAttrib(array, attribute);
        glVertexArrayAttribFormat(array, attribute, attribute < 2 ? 3 : 2, GL_FLOAT, GL_FALSE,
                                  attribute * sizeof(glm::vec3));
        glVertexArrayAttribBinding(array, attribute, 0);
    }
    return array;
}

Draw upload_mesh(const bitsal::Mesh& mesh, const glm::dmat4& world_from_local,
                 const bitsal::Texture& map, bitsal::Bounds& scene_bounds) {
    const glm::mat3 normal_matrix(glm::transpose(glm::inverse(glm::dmat3(world_from_local))));
    const std::vector<glm::vec2>& uvs = map.uv_set == 0 ? mesh.uvs : mesh.second_uvs;
    bitsal::Bounds bounds;
    std::vector<Vertex> vertices(mesh.positions.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i] = {world_from_local * glm::dvec4(mesh.positions[i], 1),
                       glm::normalize(normal_matrix * mesh.normals[i]),
                       map.uv_transform * glm::vec3(uvs.empty() ? glm::vec2(0) : uvs[i], 1)};
        bounds.add(vertices[i].position);
    }
    scene_bounds.add(bounds);

    std::vector<unsigned> indices = mesh.indices;
    if (indices.empty()) {
        indices.resize(3 * mesh.primitive_count());
        std::iota(indices.begin(), indices.end(), 0);
    }
    if (glm::determinant(world_from_local) < 0) {
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            std::swap(indices[i + 1], indices[i + 2]);
        }
    }
    return {.vertex_array = upload_buffers(vertices, indices),
            .index_count = static_cast<GLsizei>(indices.size()),
            .center = bounds.center(),
            .half_size = bounds.size() * 0.5};
}

}  // namespace

Uploaded upload(const bitsal::Scene& scene) {
    const bitsal::Pose pose = bitsal::pose_scene(scene);
    const bitsal::Material plain;
    std::map<const bitsal::TextureSource*, GLuint> textures;
    Uploaded uploaded;
    for (bitsal::NodeId id = 0; id < scene.size(); ++id) {
        for (const bitsal::Part& part : scene.node(id).parts) {
            const bitsal::Material& material = part.material ? *part.material : plain;
            require_support(scene.node(id), *part.mesh, material);
            const bitsal::Texture& map = material.base_map;
            Draw draw = upload_mesh(*part.mesh, pose.world_from_local[id], map, uploaded.bounds);
            if (map.source) {
                GLuint& texture = textures[map.source.get()];
                draw.texture = texture = texture != 0 ? texture : upload_texture(map);
            }
            draw.base_color = material.base_color;
            draw.cutoff = material.alpha_cutoff;
            draw.masked = material.alpha_mode == bitsal::AlphaMode::mask;
            draw.double_sided = material.double_sided;
            uploaded.draws.push_back(draw);
        }
    }
    return uploaded;
}

}  // namespace peer
