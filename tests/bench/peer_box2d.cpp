// Box2D, in units where a disc is a metre across, with the iteration counts that its manual suggests.
#include "bench/engine.h"

#include <box2d/box2d.h>
#include <vector>

namespace {

struct Peer {
    b2World world{b2Vec2(0, 0)};
    std::vector<b2Body *> bodies;
    float scale = 1;
};

void attach(b2Body *body, const b2Shape &shape, const Workload *setup) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.restitution = float(setup->restitution);
    if (setup->restitution == 1) // a pile needs the usual one, to come to rest
        fixture.restitutionThreshold = 0;
    body->CreateFixture(&fixture);
}

void tie(Peer *peer, b2Body *holder, b2Body *disc, const Workload *setup) {
    b2DistanceJointDef string;
    b2Vec2 link = peer->scale * b2Vec2(float(setup->link[0]), float(setup->link[1]));
    string.Initialize(holder, disc, disc->GetPosition() - link, disc->GetPosition());
    string.minLength = 0;
    string.collideConnected = true;
    peer->world.CreateJoint(&string);
}

void *create(const Workload *setup) {
    auto *peer = new Peer;
    b2CircleShape disc;
    disc.m_radius = 0.5F;
    float scale = peer->scale = disc.m_radius / float(setup->radius);
    peer->world.SetAllowSleeping(setup->restitution < 1);
    peer->world.SetGravity(b2Vec2(0, -scale * float(setup->gravity)));
    b2BodyDef definition;
    b2Body *walls = peer->world.CreateBody(&definition);
    // Thick sides need no continuous collisions, with which a pile takes over a second a step.
    const float half = 2 * scale, middle = scale + half;
    peer->world.SetContinuousPhysics(false);
    for (b2Vec2 centre : {b2Vec2(-middle, 0), b2Vec2(middle, 0), b2Vec2(0, -middle), b2Vec2(0, middle)}) {
        b2PolygonShape side;
        side.SetAsBox(half, half, centre, 0);
        attach(walls, side, setup);
    }
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    for (size_t i = 0; i < setup->count; i++) {
        const State &state = setup->states[i];
        definition.position = scale * b2Vec2(float(state.position[0]), float(state.position[1]));
        definition.linearVelocity = scale * b2Vec2(float(state.velocity[0]), float(state.velocity[1]));
        peer->bodies.push_back(peer->world.CreateBody(&definition));
        attach(peer->bodies.back(), disc, setup);
        if (setup->links > 0)
            tie(peer, i % setup->links > 0 ? peer->bodies[i - 1] : walls, peer->bodies[i], setup);
    }
    return peer;
}

void step(void *peer) {
    static_cast<Peer *>(peer)->world.Step(1.0F / 60, 8, 3);
}

void read_states(void *any, State *states) {
    const auto *peer = static_cast<Peer *>(any);
    for (const b2Body *body : peer->bodies) {
        b2Vec2 p = 1 / peer->scale * body->GetPosition(), v = 1 / peer->scale * body->GetLinearVelocity();
        *states++ = {{p.x, p.y, 0}, {v.x, v.y, 0}};
    }
}

void destroy(void *peer) {
    delete static_cast<Peer *>(peer);
}

void print_name() {
    printf("Box2D %d.%d.%d", b2_version.major, b2_version.minor, b2_version.revision);
}

} // namespace

const Engine box2d_discs = {print_name, create, step, read_states, destroy};
