// Recast and Detour behind a pipe. It reads a scene, and then answers each command with one line of numbers.
// Settings that a level of ours does not have are those of Recast's demo.
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

#define REQUIRE(condition) ((condition) ? void() : (std::fputs("failed: " #condition "\n", stderr), std::exit(1)))

namespace {

constexpr int MAX_PATH_POLYGONS = 8192, MAX_NODES = 65535;

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

float number() {
    float value;
    REQUIRE(std::scanf("%f", &value) == 1);
    return value;
}

// A count, and then so many numbers.
std::vector<float> numbers() {
    size_t count;
    REQUIRE(std::scanf("%zu", &count) == 1);
    std::vector<float> values(count);
    for (float &value : values) value = number();
    return values;
}

template <class Work> void print_time(Work work) {
    auto began = std::chrono::steady_clock::now();
    work();
    std::printf("%.9f ", std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
}

struct Peer {
    float cell = number(), layer = number(), height = number(), radius = number(), climb = number(), slope = number();
    std::vector<float> corners = numbers(), terrains = numbers();
    Owned<dtNavMesh> mesh{nullptr, dtFreeNavMesh};
    dtNavMeshQuery query;
    dtQueryFilter filter;
    int polygons = 0;

    void build() {
        rcContext context(false);
        int count = int(terrains.size()), columns, rows, size;
        int headroom = int(std::ceil(height / layer - 1e-4f)), step = int(climb / layer + 1e-4f);
        float low[3], high[3];
        std::vector<int> indexes(3 * terrains.size());
        std::vector<unsigned char> areas(terrains.size());
        std::iota(indexes.begin(), indexes.end(), 0);
        rcCalcBounds(corners.data(), 3 * count, low, high);
        rcCalcGridSize(low, high, cell, &columns, &rows);
        rcMarkWalkableTriangles(&context, slope, corners.data(), 3 * count, indexes.data(), count, areas.data());
        for (int at = 0; at < count; at++) areas[at] = terrains[at] == 0 ? RC_NULL_AREA : areas[at];

        Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
        REQUIRE(rcCreateHeightfield(&context, *solid, columns, rows, low, high, cell, layer));
        REQUIRE(rcRasterizeTriangles(&context, corners.data(), areas.data(), count, *solid, step));
        rcFilterLowHangingWalkableObstacles(&context, step, *solid);
        rcFilterLedgeSpans(&context, headroom, step, *solid);
        rcFilterWalkableLowHeightSpans(&context, headroom, *solid);
        Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        REQUIRE(rcBuildCompactHeightfield(&context, headroom, step, *solid, *open));
        REQUIRE(rcErodeWalkableArea(&context, int(std::ceil(radius / cell - 1e-4f)), *open));
        REQUIRE(rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 8 * 8, 20 * 20));
        Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        Owned<rcPolyMesh> coarse(rcAllocPolyMesh(), rcFreePolyMesh);
        Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        REQUIRE(rcBuildContours(&context, *open, 1.3f, int(12 / cell), *contours));
        REQUIRE(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *coarse));
        REQUIRE(rcBuildPolyMeshDetail(&context, *coarse, *open, 6 * cell, layer, *detail));

        std::fill_n(coarse->flags, polygons = coarse->npolys, 1);
        dtNavMeshCreateParams tile{};
        tile.verts = coarse->verts, tile.vertCount = coarse->nverts, tile.nvp = coarse->nvp;
        tile.polys = coarse->polys, tile.polyCount = polygons, tile.polyAreas = coarse->areas, tile.polyFlags = coarse->flags;
        tile.detailMeshes = detail->meshes, tile.detailVerts = detail->verts, tile.detailVertsCount = detail->nverts;
        tile.detailTris = detail->tris, tile.detailTriCount = detail->ntris;
        tile.walkableHeight = height, tile.walkableRadius = radius, tile.walkableClimb = climb;
        tile.cs = cell, tile.ch = layer, tile.buildBvTree = true;
        rcVcopy(tile.bmin, coarse->bmin), rcVcopy(tile.bmax, coarse->bmax);
        unsigned char *data;
        REQUIRE(dtCreateNavMeshData(&tile, &data, &size));
        mesh.reset(dtAllocNavMesh());
        REQUIRE(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)));
    }

    dtPolyRef nearest(const float *point, float *found) {
        const float reach[3] = {cell, height / 2, cell};
        dtPolyRef polygon = 0;
        query.findNearestPoly(point, reach, &filter, &polygon, found);
        return polygon;
    }

    // How far a point is from the edge of the mesh, up to the agent's height, or -1 if it is off the mesh.
    float clearance(const float *point) {
        float found[3], wall[3], normal[3], distance = -1;
        dtPolyRef polygon = nearest(point, found);
        if (polygon && std::fabs(found[1] - point[1]) < height / 4 && std::hypot(found[0] - point[0], found[2] - point[2]) < 1e-3f) {
            query.findDistanceToWall(polygon, found, height, &filter, &distance, wall, normal);
        }
        return distance;
    }

    // The length on the ground plane of the straight path between two points, or -1 if there is none.
    float length(const float *ends) {
        static dtPolyRef corridor[MAX_PATH_POLYGONS];
        static float line[3 * MAX_PATH_POLYGONS];
        float start[3], goal[3], sum = 0;
        dtPolyRef first = nearest(ends, start), last = nearest(ends + 3, goal);
        int count = 0, points = 0;
        dtStatus status = query.findPath(first, last, start, goal, &filter, corridor, &count, MAX_PATH_POLYGONS);
        REQUIRE(!dtStatusDetail(status, DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL));
        if (count == 0 || corridor[count - 1] != last) return -1;
        query.findStraightPath(start, goal, corridor, count, line, nullptr, nullptr, &points, MAX_PATH_POLYGONS);
        for (float *at = line + 3; at < line + 3 * points; at += 3) sum += std::sqrt(rcSqr(at[0] - at[-3]) + rcSqr(at[2] - at[-1]));
        return sum;
    }
};

} // namespace

int main() {
    Peer peer;
    for (char command; std::scanf(" %c", &command) == 1; std::puts(""), std::fflush(stdout)) {
        std::vector<float> given = numbers(), answers;
        if (command == 'b') {
            print_time([&] { peer.build(); });
            REQUIRE(dtStatusSucceed(peer.query.init(peer.mesh.get(), MAX_NODES)));
            answers.push_back(float(peer.polygons));
        } else {
            print_time([&] {
                for (size_t at = 0; at < given.size(); at += command == 'c' ? 3 : 6) {
                    answers.push_back(command == 'c' ? peer.clearance(&given[at]) : peer.length(&given[at]));
                }
            });
        }
        for (float answer : answers) std::printf("%.9g ", answer);
    }
}
