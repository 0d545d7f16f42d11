// A guard walks to its post through the C++ wrapper, and plans again when a cart blocks the way.

#include <cstdio>
#include <string>
#include <wayfield.hpp>

namespace wf = wayfield;

int main() {
    std::string picture =
        "..........#.........\n"
        "....................\n"
        "..........#.........\n"
        "..........#.........\n"
        "....................\n"
        "..........#.........\n";
    constexpr int line_length = 21;
    constexpr wf::Point gate{0.5f, 1.5f}, post{19.5f, 1.5f};

    auto map = wf::Map::from_rows(picture).value();
    auto query = wf::Query::create().value();
    auto path = wf::Path::create().value();
    auto guard = wf::Follower::create().value();
    if (!path.find_smooth(query, map, {gate, post, 0.3f})->found()) return 1;
    guard.set_path(path).value();

    const auto draw = [&](wf::Point position, char letter) {
        const wf::Cell cell = map.world_to_cell(position).value();
        picture[static_cast<std::size_t>(cell.y * line_length + cell.x)] = letter;
    };
    wf::FollowerInfo state = guard.info().value();
    for (int frame = 0; !state.arrived; ++frame) {
        if (frame == 8) {
            constexpr wf::Point door{10.5f, 1.5f};
            map.add_obstacle(wf::Shape::circle(door, 0.45f)).value();
            draw(door, 'C');
        }
        if (guard.check_against(map)->broken) {
            std::printf("Frame %d: the door is blocked, so the guard plans again.\n", frame);
            if (!guard.replan(query, map, state.position)->found()) return 1;
        }
        state = guard.move(0.5f).value();
        draw(state.position, 'o');
    }
    std::fputs(picture.c_str(), stdout);
}
