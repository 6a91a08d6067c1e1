#include "pipeline/bin.h"

#include "pipeline/screen_triangles.h"

namespace bitsal::pipeline {
namespace {

std::vector<int> binned_ids(const Bins& bins, int tile, Route route) {
    std::vector<int> ids;
    for (const BinEntry& entry : bins.entries(tile, route)) {
        ids.push_back(entry.group->id(0));
    }
    return ids;
}

TEST_CASE("A tile lists, once each and in order, the triangles whose box holds one of its pixels") {
    const View view = view_of_size(300, 200);
    Bins bins;
    bins.clear(view);
    std::vector<std::vector<int>> expected(view.tile_count());
    Seeded random(4);
    for (int id = 0; id < 200; ++id) {
        const int left = random.whole(-50, 299);
        const int top = random.whole(-50, 199);
        const int right = std::max(left, 0) + random.whole(1, 150);
        const int bottom = std::max(top, 0) + random.whole(1, 150);
        bins.add({at_pixel(left, top), at_pixel(left, bottom), at_pixel(right, top), id},
                 id % 7 != 0, Route::cutout);
        for (int tile = 0; tile < view.tile_count() && id % 7 != 0; ++tile) {
            const int x = tile % view.tiles_across() * tile_size;
            const int y = tile / view.tiles_across() * tile_size;
            if (left < x + tile_size && right > x && top < y + tile_size && bottom > y) {
                expected[tile].push_back(id);
            }
        }
    }
    bins.flush();
    for (int tile = 0; tile < view.tile_count(); ++tile) {
        CAPTURE(tile);
        CHECK(binned_ids(bins, tile, Route::cutout) == expected[tile]);
        CHECK(binned_ids(bins, tile, Route::solid).empty());
    }
    bins.clear(view);
    CHECK(binned_ids(bins, 0, Route::cutout).empty());
}

}  // namespace
}  // namespace bitsal::pipeline
