#pragma once

#include <bitsal/explain.h>

#include <chrono>
#include <thread>

#include "viewer/inbox.h"

namespace bitsal::viewer {

using Clock = std::chrono::steady_clock;

/// A finished frame, and what it was drawn from.
struct Shot {
    Frame frame;
    std::optional<Image> without_mistakes;
    std::shared_ptr<const Scene> scene;
    Settings settings;  ///< As asked for, before any draft.
    int divisor = 1;    ///< Above 1, a draft: its pixels are this many times as wide.
    double milliseconds = 0;
};

struct Inspection {
    PixelExplanation explanation;
    std::optional<std::size_t> mapped_march;  ///< The first that has a shadow map,
    Image shadow_map;                         ///< and that map.
};

/// Does one job at a time with the renderer, away from the window's thread. There is no queue: its
/// owner waits until it is free and then asks for the newest state, so it never falls behind.
class RenderThread {
public:
    template <class Result>
    using Receiver = std::function<void(std::shared_ptr<const Result>)>;

    /// Receivers and `on_error` are called through the inbox.
    RenderThread(Renderer& renderer, Inbox& inbox, std::function<void(std::string)> on_error)
        : renderer_(renderer), inbox_(inbox), on_error_(std::move(on_error)) {}

    bool busy() const { return busy_; }

    /// `order` has its scene, settings and divisor set.
    void draw(Shot order, bool also_without_mistakes, Receiver<Shot> receiver);
    void inspect(std::shared_ptr<const Shot> shot, glm::ivec2 pixel, Receiver<Inspection> receiver);
    /// The box around a node and its descendants as they are posed, or around everything.
    void measure(std::shared_ptr<const Shot> shot, std::optional<NodeId> root,
                 Receiver<Bounds> receiver);

private:
    template <class Result>
    void start(std::function<Result()> job, Receiver<Result> receiver);
    /// For any use but the explainer's, which that ends.
    Renderer& take_renderer();

    Renderer& renderer_;
    Inbox& inbox_;
    std::function<void(std::string)> on_error_;
    bool busy_ = false;

    // Kept so that a second pixel of the same shot is explained without drawing again.
    std::shared_ptr<const Shot> explained_shot_;
    std::optional<Explainer> explainer_;
    std::optional<Image> shadow_map_;

    std::jthread thread_;
};

}  // namespace bitsal::viewer
