// The same boids on nanoflann's kd-tree, in floats, with its results left unsorted. Each step leaves them in the
// order of its tree, so that neighbours are near in memory, and in the order of the searches.
#include "bench/engine.h"

#include <array>
#include <cmath>
#include <nanoflann.hpp>
#include <vector>

namespace {

using Vector = std::array<float, 3>;

struct Peer {
    Workload setup;
    std::vector<Vector> positions, velocities;
    std::vector<uint32_t> ids;

    size_t kdtree_get_point_count() const {
        return positions.size();
    }
    float kdtree_get_pt(size_t index, size_t axis) const {
        return positions[index][axis];
    }
    template <class Box> bool kdtree_get_bbox(Box & /*box*/) const {
        return false;
    }
};

using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Peer>, Peer, 3>;

// As a result set of nanoflann's, it sums the neighbours as they are found and stores none.
struct Sums {
    const Peer &peer;
    uint32_t self;
    float limit;
    Vector push{}, position{}, velocity{};
    size_t count = 0;

    bool addPoint(float squared, uint32_t other) {
        if (other == self || squared > limit || squared == 0)
            return true;
        float weight = 1 / (squared * std::sqrt(squared));
        for (int axis = 0; axis < 3; axis++) {
            push[axis] += (peer.positions[self][axis] - peer.positions[other][axis]) * weight;
            position[axis] += peer.positions[other][axis];
            velocity[axis] += peer.velocities[other][axis];
        }
        count++;
        return true;
    }
    float worstDist() const {
        return limit;
    }
    static void sort() {
    }
    static bool full() {
        return true;
    }
};

void swim(const Workload &setup, const Sums &sums, Vector &p, Vector &v) {
    const Vector half = {0.5F, 0.25F, 0.125F};
    const float dt = 1.0F / 60, count = float(sums.count);
    Vector to_centre{};
    for (int axis = 0; axis < 3 && sums.count > 0; axis++)
        to_centre[axis] = sums.position[axis] / count - p[axis];
    float distance = std::sqrt(to_centre[0] * to_centre[0] + to_centre[1] * to_centre[1] + to_centre[2] * to_centre[2]);
    for (int axis = 0; axis < 3; axis++) {
        float force = 0;
        if (distance > 0)
            force = float(setup.collision) * sums.push[axis] + float(setup.centering) * to_centre[axis] / distance +
                    float(setup.matching) * (sums.velocity[axis] / count - v[axis]);
        v[axis] = (v[axis] + dt * force / float(setup.mass)) * float(setup.damping);
        p[axis] += dt * v[axis];
        if (std::fabs(p[axis]) > half[axis]) {
            p[axis] = std::copysign(half[axis], p[axis]);
            v[axis] = -v[axis];
        }
    }
}

void *create(const Workload *setup) {
    auto *peer = new Peer{*setup, {}, {}, {}};
    for (size_t i = 0; i < setup->count; i++) {
        const State &state = setup->states[i];
        peer->ids.push_back(uint32_t(i));
        peer->positions.push_back({float(state.position[0]), float(state.position[1]), float(state.position[2])});
        peer->velocities.push_back({float(state.velocity[0]), float(state.velocity[1]), float(state.velocity[2])});
    }
    return peer;
}

void step(void *any) {
    auto *peer = static_cast<Peer *>(any);
    const Tree tree(3, *peer, {16});
#if NANOFLANN_VERSION >= 0x150
    const auto &order = tree.vAcc_;
#else
    const auto &order = tree.vAcc;
#endif
    std::vector<Vector> positions(order.size()), velocities(order.size());
    std::vector<uint32_t> ids(order.size());
    std::vector<uint32_t> nearest(size_t(peer->setup.num_neighbors));
    std::vector<float> distances(nearest.size());
    for (size_t slot = 0; slot < order.size(); slot++) {
        uint32_t i = order[slot];
        Sums sums{*peer, i, float(peer->setup.sight * peer->setup.sight)};
        if (nearest.empty()) {
            tree.findNeighbors(sums, peer->positions[i].data(), {});
        } else {
            size_t found = tree.knnSearch(peer->positions[i].data(), nearest.size(), nearest.data(), distances.data());
            for (size_t j = 0; j < found; j++)
                sums.addPoint(distances[j], nearest[j]);
        }
        positions[slot] = peer->positions[i];
        velocities[slot] = peer->velocities[i];
        ids[slot] = peer->ids[i];
        swim(peer->setup, sums, positions[slot], velocities[slot]);
    }
    peer->positions.swap(positions);
    peer->velocities.swap(velocities);
    peer->ids.swap(ids);
}

void read_states(void *any, State *states) {
    const auto *peer = static_cast<Peer *>(any);
    for (size_t i = 0; i < peer->positions.size(); i++) {
        const Vector &p = peer->positions[i], &v = peer->velocities[i];
        states[peer->ids[i]] = {{p[0], p[1], p[2]}, {v[0], v[1], v[2]}};
    }
}

void destroy(void *peer) {
    delete static_cast<Peer *>(peer);
}

void print_name() {
    printf("nanoflann %d.%d.%d", NANOFLANN_VERSION >> 8, NANOFLANN_VERSION >> 4 & 15, NANOFLANN_VERSION & 15);
}

} // namespace

const Engine nanoflann_boids = {print_name, create, step, read_states, destroy};
