// The particles' transfers against a plain statement of APIC.
#include "method/liquid/transfer.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <random>

namespace whorl::test {
namespace {

constexpr Grid transfer_grid{11, 9, 1};
constexpr float cells_per_speed = 0.7F;

Vec2 face_position(int axis, glm::ivec2 face) {
    return Vec2(face) + 0.5 * Vec2(axis, 1 - axis);
}

double hat_weight(Vec2 offset) {
    return std::max(1 - std::abs(offset.x), 0.0) * std::max(1 - std::abs(offset.y), 0.0);
}

liquid::Transfer::Node node_at(int axis, glm::ivec2 face) {
    const auto phase = static_cast<float>(7 * face.x + 13 * face.y * face.y + 5 * axis);
    return {std::sin(phase), 0.2F * std::cos(phase)};
}

struct PlainParticle {
    Vec2 at;
    double volume;
    Vec2 velocity{0};
    std::array<Vec2, 2> gradients{};
};

PlainParticle moved_plainly(PlainParticle particle, double affine_share) {
    Vec2 shift(0);
    for (const int axis : {0, 1})
        for_cells({-1, -1, 0}, {11, 9, 0}, [&](glm::ivec3 face) {
            const Vec2 offset = particle.at - face_position(axis, face);
            if (hat_weight(offset) == 0) return;
            const auto [speed, own_shift] = node_at(axis, face);
            particle.velocity[axis] += hat_weight(offset) * speed;
            shift[axis] += hat_weight(offset) * own_shift;
            particle.gradients.at(axis) -= affine_share * speed * glm::sign(offset) *
                                           (1.0 - glm::abs(Vec2(offset.y, offset.x)));
        });
    particle.at += double{cells_per_speed} * particle.velocity + shift;
    return particle;
}

TEST(LiquidTransfer, ItIsTheAffineParticleInCellMethod) {
    constexpr float affine_share = 0.75F;
    std::mt19937 random(1);
    const auto between = [&](double low, double high) {
        return static_cast<float>(std::lerp(low, high, static_cast<double>(random()) / 0x1p32));
    };
    liquid::Transfer transfer(transfer_grid);
    for (const int axis : {0, 1})
        for_cells({-1, -1, 0}, {11, 9, 0}, [&](glm::ivec3 face) {
            transfer.nodes(axis, face.y)[face.x] = node_at(axis, face);
        });
    liquid::Particles particles(0);
    std::vector<PlainParticle> plain;
    for (int k = 0; k < 150; ++k) {
        const glm::vec2 at(between(1.2, 9.8), between(1.2, 7.8));
        const float volume = between(0.1, 0.3);
        particles.add(at, volume), plain.push_back(moved_plainly({at, volume}, affine_share));
    }
    std::vector<Field> fields = make_fields(4, transfer_grid, {});
    Velocity velocity = make_fields(2, transfer_grid, {});
    fields[3].add(affine_share);
    const auto unexpected = [](std::size_t, glm::vec2) {
        return std::optional<liquid::Transfer::Landing>();
    };
    transfer.move(particles, {cells_per_speed, fields[3], nullptr, 0, unexpected});
    transfer.finish(velocity, std::span(fields).first<2>(), fields[2]);

    for (std::size_t k = 0; k < plain.size(); ++k)
        ASSERT_LT(glm::distance(Vec2(particles.position(k)), plain[k].at), 1e-5) << k;
    for_cells({0, 0, 0}, {10, 8, 0}, [&](glm::ivec3 cell) {
        double around_centre = 0;
        for (const PlainParticle& one : plain)
            around_centre += one.volume * hat_weight(Vec2(cell) + 0.5 - one.at);
        EXPECT_NEAR(fields[2][cell], around_centre, 1e-5);
        for (const int axis : {0, 1}) {
            double volume = 0;
            double momentum = 0;
            for (const PlainParticle& one : plain) {
                const Vec2 offset = face_position(axis, cell) - one.at;
                volume += one.volume * hat_weight(offset);
                momentum += one.volume * hat_weight(offset) *
                            (one.velocity[axis] + glm::dot(one.gradients.at(axis), offset));
            }
            EXPECT_NEAR(fields[axis][cell], volume, 1e-5);
            EXPECT_NEAR(velocity[axis][cell] * volume, momentum, 1e-5);
        }
    });
}

} // namespace
} // namespace whorl::test
