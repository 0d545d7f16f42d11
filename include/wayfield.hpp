// Wayfield for C++17 and later: a header-only layer over wayfield.h, whose comments are the reference.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// - A call that can fail returns a Result. Its value() throws wayfield::Error, or with exceptions off
//   prints the cause and aborts; ok() and error() do neither.
// - Map, Query and their kin own a handle and can be moved but not copied. An empty one gives errors.
// - Lists go into a container of the caller's, so a call that is warm allocates nothing.
// - A member is named after its C call: Map::fill_terrain is wf_map_fill_terrain. Profile and floor come
//   last, and default to 0.

#pragma once

#include "wayfield/cell_group.hpp"
#include "wayfield/crowd.hpp"
#include "wayfield/field.hpp"
#include "wayfield/fog.hpp"
#include "wayfield/follower.hpp"
#include "wayfield/geometry.hpp"
#include "wayfield/goal_set.hpp"
#include "wayfield/graph.hpp"
#include "wayfield/influence.hpp"
#include "wayfield/job.hpp"
#include "wayfield/library.hpp"
#include "wayfield/map.hpp"
#include "wayfield/path.hpp"
#include "wayfield/query.hpp"
