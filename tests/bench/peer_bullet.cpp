// Bullet with its default solver and broad phase, one step a tick, in units where a sphere is a metre across.
#include "bench/engine.h"

#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

namespace {

struct Peer {
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies; // the six walls, then the spheres
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    float scale = 1;
};

btVector3 vector_of(const double *values) {
    return {float(values[0]), float(values[1]), float(values[2])};
}

btRigidBody *add_body(Peer *peer, float mass, const btVector3 &position, double restitution) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, peer->shapes.back().get());
    info.m_startWorldTransform.setOrigin(position);
    info.m_friction = 0;
    info.m_restitution = float(sqrt(restitution)); // Bullet multiplies the two bodies' values
    peer->bodies.push_back(std::make_unique<btRigidBody>(info));
    peer->world.addRigidBody(peer->bodies.back().get());
    return peer->bodies.back().get();
}

void *create(const Workload *setup) {
    auto *peer = new Peer;
    float scale = peer->scale = 0.5F / float(setup->radius);
    peer->world.setGravity({0, -scale * float(setup->gravity), 0});
    for (int side = 0; side < 6; side++) {
        btVector3 inward(0, 0, 0);
        inward[side / 2] = side % 2 ? 1 : -1;
        peer->shapes.push_back(std::make_unique<btBoxShape>(btVector3(scale, scale, scale)));
        add_body(peer, 0, -2 * scale * inward, setup->restitution);
    }
    peer->shapes.push_back(std::make_unique<btSphereShape>(0.5F));
    for (size_t i = 0; i < setup->count; i++)
        add_body(peer, 1, scale * vector_of(setup->states[i].position), setup->restitution)
            ->setLinearVelocity(scale * vector_of(setup->states[i].velocity));
    return peer;
}

void step(void *peer) {
    static_cast<Peer *>(peer)->world.stepSimulation(1.0F / 60, 0);
}

void read_states(void *any, State *states) {
    const auto *peer = static_cast<Peer *>(any);
    for (size_t i = 6; i < peer->bodies.size(); i++) {
        btVector3 p = peer->bodies[i]->getCenterOfMassPosition() / peer->scale,
                  v = peer->bodies[i]->getLinearVelocity() / peer->scale;
        *states++ = {{p.x(), p.y(), p.z()}, {v.x(), v.y(), v.z()}};
    }
}

void destroy(void *peer) {
    delete static_cast<Peer *>(peer);
}

void print_name() {
    printf("Bullet %d.%d", btGetVersion() / 100, btGetVersion() % 100);
}

} // namespace

const Engine bullet_spheres = {print_name, create, step, read_states, destroy};
