// A program may put any numbers into a scene and its settings. Here the input's bytes choose
// changes to a sound scene, so that most inputs get past the first validator and meet the next.
#include <bitsal/copies.h>
#include <bitsal/fields.h>
#include <bitsal/patterns.h>
#include <bitsal/shaders.h>
#include <bitsal/shapes.h>

#include <array>
#include <functional>
#include <limits>

#include "fuzz/targets.h"

namespace bitsal::fuzz {
namespace {

/// Values for a program to get wrong. Past the end of the input, every byte is 0.
class Choices {
public:
    explicit Choices(std::string_view input) : rest_(input) {}

    bool done() const { return rest_.empty(); }

    std::size_t below(std::size_t count) {
        const unsigned char byte = done() ? 0 : rest_.front();
        rest_.remove_prefix(done() ? 0 : 1);
        return byte % count;
    }

    auto& among(auto& values) { return values[below(std::size(values))]; }

    double number() {
        using Limits = std::numeric_limits<double>;
        static constexpr std::array edges{0.0,
                                          1.0,
                                          2.0,
                                          4.0,
                                          0.5,
                                          90.0,
                                          180.0,
                                          1e-320,
                                          1e-45,
                                          1e-30,
                                          1e-9,
                                          1e4,
                                          3e9,
                                          1e19,
                                          1e30,
                                          3e38,
                                          1e160,
                                          1e308,
                                          Limits::infinity(),
                                          Limits::quiet_NaN()};
        const std::size_t kind = below(4);
        return kind < 2 ? below(256) / 32.0 - 4 * kind : among(edges) * (kind == 2 ? 1 : -1);
    }

    template <class Value>
    Value changed(Value value) {
        for (std::size_t times = below(3); times > 0; --times) {
            change(value);
        }
        return value;
    }

    /// Each overload gives its argument a new value, or changes a part of it.
    void change(double& value) { value = number(); }
    void change(float& value) { value = static_cast<float>(number()); }
    static void change(bool& value) { value = !value; }
    void change(std::integral auto& value) {
        using Limits = std::numeric_limits<std::remove_reference_t<decltype(value)>>;
        const std::size_t small = below(12);
        value = small == 11 ? Limits::max() : small == 10 ? Limits::min() : small - 1;
    }
    template <int length, class Number>
    void change(glm::vec<length, Number>& vector) {
        change(vector[below(length)]);
    }
    template <int size, class Number>
    void change(glm::mat<size, size, Number>& matrix) {
        change(matrix[below(size)]);
    }
    void change(Bounds& box) { change_one(box.min, box.max); }
    void change(Intrinsics& lens) { change_one(lens.fx, lens.fy, lens.cx, lens.cy); }
    void change(Observer& observer) { change_one(observer.eye, observer.target, observer.fov); }
    void change(Lens& lens) { change_one(lens.fov, lens.ortho, lens.near, lens.far); }
    void change(Sky& sky) { change_one(sky.zenith, sky.horizon, sky.ground, sky.sun_glow); }
    void change(MorphTarget& to) { change_one(to.positions, to.normals, to.tangents); }
    void change(Ramp& ramp) { change_one(ramp.colors, ramp.stops); }
    void change(Checker& checker) { change_one(checker.colors, checker.cells); }
    void change(Noise& noise) { change_one(noise.ramp, noise.cells, noise.octaves); }
    void change(Tiles& tiles) { change_one(tiles.checker, tiles.gap, tiles.stagger, tiles.mottle); }
    void change(Ripples& ripples) { change_one(ripples.noise, ripples.strength); }
    void change(Variation& variation) { change_one(variation.turn, variation.scale); }
    void change(Grid& grid) { change_one(grid.count, grid.spacing, grid.variation); }
    void change(Scatter& scatter) { change_one(scatter.count, scatter.size, scatter.hollow); }
    void change(FloatImage& image) {
        change_one(image.width, image.height, image.channels, image.values);
    }
    void change(VertexGradient& gradient) {
        change_one(gradient.ramp, gradient.axis, gradient.start, gradient.end, gradient.power);
    }
    void change(Light& light) {
        light.type = static_cast<LightType>(below(3));
        change_one(light.color, light.intensity, light.range, light.inner_angle, light.outer_angle,
                   light.softness);
    }
    void change(Curve& curve) {
        curve.interpolation = static_cast<Interpolation>(below(3));
        change_one(curve.times, curve.values);
    }
    template <class Value>
    void change(std::optional<Value>& value) {
        change(value ? *value : value.emplace());
    }
    template <class Value>
    void change(std::vector<Value>& values) {
        if (values.empty() || below(4) == 0) {
            values.resize(below(13), values.empty() ? Value{} : Value(values.back()));
        } else {
            change(among(values));
        }
    }

    void change_one(auto&... values) {
        std::size_t skipped = below(sizeof...(values));
        ((skipped-- == 0 ? change(values) : void()), ...);
    }

    /// Sets one of the choices or switches of `owner`.
    template <class Owner>
    void set_field(Owner& owner, const std::vector<Field<Owner>>& fields) {
        const Field<Owner>& field = among(fields);
        if (!field.choices.empty()) {
            field.set(owner, parse_value(field, among(field.choices)));
        } else if (field.type == FieldType::boolean) {
            field.set(owner, below(2) == 0);
        }
    }

private:
    std::string_view rest_;
};

/// A skinned, morphed, animated and textured square, with a light and a camera.
struct Sample {
    Mesh mesh = make_quad();
    Image image{2, 1, {255, 0, 0, 255, 0, 255, 0, 100}};
    Texture texture;
    Material material;
    Skin skin{{0, 1}, {glm::dmat4(1), glm::dmat4(1)}};
    std::array<Node, 3> nodes{Node{.morph_weights = {0}}, Node{.light = Light{}}, Node{}};
    Track track{.position = {.times = {0, 1}, .values = {0, 0, 0, 1, 1, 1}},
                .rotation = {.times = {0, 1}, .values = {0, 0, 0, 1, 0, 0.6, 0, 0.8}},
                .morph_weights = {.times = {0, 1}, .values = {0, 1}}};
    Settings settings{.width = 6, .height = 4, .shadows = 0, .msaa = 1, .time = 0.5};
    Outputs outputs;
    bool is_skinned = false;
    bool is_animated = false;

    Sample() {
        mesh.joint_sets = {std::vector(4, glm::u16vec4(0, 1, 0, 0))};
        mesh.weight_sets = {std::vector(4, glm::vec4(0.5f, 0.5f, 0, 0))};
        mesh.morph_targets = {{.positions = mesh.normals}};
        nodes[2].parent_from_local[3].z = 3;
    }

    Scene scene() {
        texture.source = make_texture(image).source;
        material.base_map = texture;
        nodes[0].parts = {{std::make_shared<Mesh>(mesh), std::make_shared<Material>(material)}};
        nodes[0].skin = is_skinned ? std::make_shared<Skin>(skin) : nullptr;
        Scene result;
        for (const Node& node : nodes) {
            result.add(node);
        }
        result.animations.resize(is_animated ? 1 : 0, {"move", {track}});
        return result;
    }
};

void change_mesh(Choices& any, Sample& sample) {
    Mesh& mesh = sample.mesh;
    any.change_one(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs, mesh.second_uvs,
                   mesh.colors, mesh.joint_sets, mesh.weight_sets, mesh.morph_targets,
                   mesh.indices);
}

/// Any count of vertices, with only positions, in any topology.
void replace_mesh(Choices& any, Sample& sample) {
    sample.mesh = {.topology = static_cast<Topology>(any.below(3))};
    sample.mesh.positions.resize(any.below(100));
    for (glm::vec3& position : sample.mesh.positions) {
        any.change(position);
    }
}

void generate_mesh(Choices& any, Sample& sample) {
    const glm::dvec3 size = any.changed(glm::dvec3(0.5, 2, 1));
    const glm::ivec3 n = any.changed(glm::ivec3(3, 2, 1));
    const std::function<Mesh()> makers[]{
        [&] { return make_box(size, n); },
        [&] { return make_plane(size, n); },
        [&] { return make_arch(size, any.changed(glm::dvec2(0.25, 1)), any.number(), n.x); },
        [&] { return make_sphere(size.x, n); },
        [&] { return make_disk(size.x, n); },
        [&] { return make_cylinder(size.x, size.y, size.z, n); },
        [&] { return make_capsule(size.x, size.y, n); },
        [&] { return make_torus(size.y, size.x, n); },
        [&] {
            return make_lathe(any.changed(std::vector<glm::dvec2>{{1, 0}, {0, 1}}), n.x);
        },
        [&] { return with_topology(sample.mesh, static_cast<Topology>(any.below(3))); },
        [&] {
            Mesh joined = make_quad();
            append_mesh(joined, sample.mesh, any.changed(glm::dmat4(1)));
            return joined;
        },
        [&] {
            paint_vertices(sample.mesh, any.changed(VertexGradient{}));
            return sample.mesh;
        }};
    sample.mesh = any.among(makers)();
}

void generate_texture(Choices& any, Sample& sample) {
    const Pattern patterns[]{any.changed(Checker{}),        any.changed(Noise{}),
                             any.changed(Tiles{}),          any.changed(Ripples{}),
                             Gradient{any.changed(Ramp{})}, Leaf{any.changed(Ramp{})}};
    const glm::ivec2 size = any.changed(glm::ivec2(3, 2));
    sample.image = paint(any.among(patterns), size);
}

void generate_copies(Choices& any, Sample& sample) {
    std::vector<glm::dmat4>& copies = sample.nodes[0].instances;
    copies = any.below(2) == 0 ? place_copies(any.changed(any.changed(Grid{})))
                               : place_copies(any.changed(Scatter{.round = any.below(2) == 0}));
    copies.resize(std::min<std::size_t>(copies.size(), 4));
}

/// Preparing an environment takes as long as a thousand other inputs, so it is rare.
void change_environment(Choices& any, Sample& sample) {
    if (any.below(256) == 'E') {
        const FloatImage image = any.changed(FloatImage{2, 1, 3, {1, 1, 1, 0, 0, 0}});
        sample.settings.environment = std::make_shared<FloatImage>(image);
    }
}

void change_nodes(Choices& any, Sample& sample) {
    Node& node = any.among(sample.nodes);
    any.change_one(node.parent_from_local, node.instances, node.morph_weights, node.camera,
                   node.light);
}

void change_motion(Choices& any, Sample& sample) {
    Track& track = sample.track;
    any.change_one(sample.is_skinned, sample.is_animated, sample.skin.joints,
                   sample.skin.joint_from_mesh, track.node, track.position, track.rotation,
                   track.scale, track.morph_weights, sample.settings.time);
}

void change_material(Choices& any, Sample& sample) {
    Material& material = sample.material;
    Pass& pass = material.passes[0];
    any.change_one(sample.image.width, sample.image.height, sample.image.rgba,
                   sample.texture.uv_set, sample.texture.uv_transform, material.base_color,
                   material.alpha_cutoff, pass.line_width, pass.point_size);
}

void change_switches(Choices& any, Sample& sample) {
    any.set_field(sample.material, material_fields());
    any.set_field(sample.material.passes[0], pass_fields());
    any.set_field(sample.texture.sampler, sampler_fields());
    any.set_field(sample.settings, settings_fields());
}

/// A built-in shader in any role, with a value of any type for one of its parameters.
void change_shader(Choices& any, Sample& sample) {
    static const std::vector<std::string> names = built_in_shader_names();
    const ShaderInfo shader = describe_shader(any.among(names));
    if (shader.shades_screen) {
        sample.settings.screen_passes = {{shader.name}};
    } else if (any.below(4) == 0) {
        sample.material.deformers = {shader.name};
    } else {
        sample.material.passes[0].shader = shader.name;
    }
    if (!shader.parameters.empty()) {
        const std::array<ParameterValue, 3> values{
            static_cast<float>(any.number()), glm::vec3(any.number()), make_texture(sample.image)};
        sample.settings.parameters[any.among(shader.parameters).name] = any.among(values);
    }
}

void change_camera(Choices& any, Sample& sample) {
    CameraSettings& camera = sample.settings.camera;
    any.change_one(camera.eye, camera.target, camera.fov, camera.ortho, camera.near, camera.far,
                   camera.view_from_world, camera.intrinsics, camera.orbit, camera.frame_bounds);
}

void change_air(Choices& any, Sample& sample) {
    Settings& settings = sample.settings;
    GodRays& rays = settings.god_rays;
    any.change_one(settings.sun, settings.ambient, settings.shadows, settings.sky, rays.density,
                   rays.steps, rays.scale, rays.intensity, rays.anisotropy, rays.box,
                   settings.fog.start, settings.fog.end, settings.fog.density);
}

void change_picture(Choices& any, Sample& sample) {
    Settings& settings = sample.settings;
    Outputs& outputs = sample.outputs;
    any.change_one(settings.width, settings.height, settings.msaa, settings.supersample,
                   settings.exposure, settings.observer, settings.progress.triangles,
                   settings.progress.tiles, outputs.linear, outputs.display, outputs.depth,
                   outputs.normals, outputs.ids);
}

void change_stage(Choices& any, Sample& sample) {
    const std::span pictures = stage_pictures();
    const std::span mistakes = classic_mistakes();
    if (any.below(2) == 0) {
        sample.settings.show = any.among(pictures).value;
    } else {
        sample.settings.mistakes.insert(any.among(mistakes).value);
    }
}

}  // namespace

void edit_and_render(std::string_view input) {
    static constexpr std::array changes{
        change_mesh,        replace_mesh,  generate_mesh, generate_texture, generate_copies,
        change_environment, change_nodes,  change_motion, change_material,  change_switches,
        change_shader,      change_camera, change_air,    change_picture,   change_stage};
    Choices any(input);
    Sample sample;
    while (!any.done()) {
        any.among(changes)(any, sample);
    }
    render_small(sample.scene(), sample.settings, sample.outputs);
}

}  // namespace bitsal::fuzz
