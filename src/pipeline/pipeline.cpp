// The module's one object: it owns the bins and each worker's tile, and calls the stages in order.
#include "pipeline/pipeline.h"

#include <deque>
#include <utility>

#include "passes/atmosphere.h"
#include "passes/ray_grid.h"
#include "passes/screen_pass.h"
#include "pipeline/geometry.h"
#include "pipeline/queries.h"
#include "pipeline/tile_stages.h"

namespace bitsal::pipeline {
namespace {

constexpr Route every_route[] = {Route::solid, Route::cutout, Route::forward};
constexpr Route only_forward[] = {Route::forward};

class LanePipeline final : public Pipeline {
public:
    explicit LanePipeline(int workers) : work_(workers), blur_scratch_(workers) {}

    void begin_view(int slot, const View& view) override {
        while (slots_.size() <= static_cast<std::size_t>(slot)) {
            slots_.push_back({nullptr, std::vector<Bins>(work_.size())});
        }
        slots_[slot].view = &view;
        slots_[slot].kept.resize(view.is_shadow ? 0 : view.tile_count());
        for (Bins& bins : slots_[slot].bins) {
            bins.clear(view);
        }
    }

    void run_geometry(int slot, int first, int end, int worker) override {
        pipeline::run_geometry(*slots_[slot].view, first, end, slots_[slot].bins[worker]);
    }

    void draw_shadow_tile(int slot, int tile, float* rows, int worker) override {
        TileWork& work = begin_tile(slot, tile, worker);
        draw_shadow_depth(work, rows);
    }

    void march_tile(int slot, int tile, const Picture& picture, int worker) override {
        TileWork& work = begin_tile(slot, tile, worker);
        (work.tile.view->samples == 1 ? find_visible<1> : find_visible<4>)(work, false);
        march_cells(work.tile, picture);
        Kept& kept = slots_[slot].kept[tile];
        kept.visible = work.visible;
        const bool needs_depth = picture.keeps_distance || !work.entries_of(Route::forward).empty();
        kept.depth.assign(work.depth,
                          work.depth + (needs_depth ? work.tile.samples * tile_pixels : 0));
    }

    void blur_rays(const RayGrid& grid, int row, int worker) override {
        blur_scratch_[worker].resize(4 * static_cast<std::size_t>(grid.stride()));
        blur_row(grid, row, blur_scratch_[worker].data());
    }

    void draw_tile(int slot, int tile, const Picture& picture, int worker) override {
        TileWork& work = picture.visibility_is_known ? begin_tile(slot, tile, worker, only_forward)
                                                     : begin_tile(slot, tile, worker);
        if (picture.visibility_is_known) {
            const Kept& kept = slots_[slot].kept[tile];
            work.visible = kept.visible;
            std::ranges::copy(kept.depth, work.depth);
            prefetch_cells(picture.god_rays, work.tile.rect);
        }
        (work.tile.view->samples == 1 ? run_tile_stages<1> : run_tile_stages<4>)(work, picture);
        slots_[slot].bins[worker].counts.fragments += std::exchange(work.fragments_shaded, 0);
    }

    void draw_screen_tile(int slot, int tile, const Picture& picture, const BoundShader& shader,
                          const Screen& screen, int worker) override {
        TileWork& work = begin_tile(slot, tile, worker, {});
        shade_screen(work, picture, shader, screen);
        resolve<1>(work, picture);
    }

    std::vector<std::int32_t> triangles_over(int slot, int x, int y) override {
        const View& view = *slots_[slot].view;
        return list_triangles_over(begin_tile(slot, view.tile_at(x, y), 0), x, y);
    }

    std::vector<VisibleSample> visible_samples(int slot, int tile) override {
        return list_visible_samples(begin_tile(slot, tile, 0));
    }

    Counts counts(int slot) const override {
        Counts total;
        for (const Bins& bins : slots_[slot].bins) {
            for (const auto count :
                 {&Counts::vertices, &Counts::triangles, &Counts::outside, &Counts::clipped,
                  &Counts::facing_away, &Counts::binned, &Counts::fragments}) {
                total.*count += bins.counts.*count;
            }
        }
        return total;
    }

    int triangles_in_tile(int slot, int tile) const override {
        int count = 0;
        for (const Bins& bins : slots_[slot].bins) {
            for (const Route route : every_route) {
                for (const BinEntry& entry : bins.entries(tile, route)) {
                    count += std::popcount(entry.lanes);
                }
            }
        }
        return count;
    }

private:
    /// What a tile's color needs of `march_tile`.
    struct Kept {
        Visible visible;
        std::vector<float> depth;
    };

    struct Slot {
        const View* view;
        std::vector<Bins> bins;  ///< One for each worker.
        std::vector<Kept> kept;  ///< One for each tile.
    };

    template <int Samples>
    static void run_tile_stages(TileWork& work, const Picture& picture) {
        if (!picture.visibility_is_known) {
            const Targets& targets = picture.targets;
            const bool is_empty = std::ranges::all_of(work.entries, &std::vector<BinEntry>::empty);
            if (is_empty && background_is_plain(picture) && targets.distance == nullptr &&
                targets.ids == nullptr) {
                std::ranges::fill(work.visible.kept_samples, 0);
                resolve<Samples>(work, picture);
                return;
            }
            find_visible<Samples>(work, background_is_plain(picture));
        }
        shade_visible<Samples>(work, picture);
        draw_forward<Samples>(work, picture);
        resolve<Samples>(work, picture);
    }

    /// Only the triangles of `routes` are listed.
    TileWork& begin_tile(int slot, int tile, int worker,
                         std::span<const Route> routes = every_route) {
        if (!work_[worker]) {
            work_[worker] = std::make_unique<TileWork>();
        }
        TileWork& work = *work_[worker];
        const View& view = *slots_[slot].view;
        trace_to(view.tracer);
        work.tile = {&view,
                     view.tile_rect(tile),
                     static_cast<std::size_t>(view.samples),
                     work.depth,
                     work.ids,
                     work.color};
        for (std::vector<BinEntry>& entries : work.entries) {
            entries.clear();
        }
        for (const Route route : routes) {
            for (const Bins& bins : slots_[slot].bins) {
                const std::span<const BinEntry> entries = bins.entries(tile, route);
                std::vector<BinEntry>& all = work.entries_of(route);
                all.insert(all.end(), entries.begin(), entries.end());
            }
        }
        return work;
    }

    std::deque<Slot> slots_;
    std::vector<std::unique_ptr<TileWork>> work_;
    std::vector<std::vector<float>> blur_scratch_;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] const Module* bitsal_module() {
    static const Module module{[](int workers) -> std::unique_ptr<Pipeline> {
        return std::make_unique<LanePipeline>(workers);
    }};
    return &module;
}

}  // namespace bitsal::pipeline
