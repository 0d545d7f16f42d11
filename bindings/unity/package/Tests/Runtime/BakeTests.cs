using System;
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Wayfield.Unity.Tests
{
    public sealed class BakeTests : SceneFixture
    {
        [Test]
        public void CollidersIn3DLieOnXZAndWhatMovesIsNoWall()
        {
            WayfieldGrid grid = Yard();
            var size = new Vector3(0.8f, 1, 0.8f);
            WayfieldAgent agent = Add<WayfieldAgent>(At(2.5f, 2.5f));
            // More than a query first has room for.
            for (int part = 0; part < 12; part++)
            {
                Box(new Vector3(2.5f, 0.5f, 2.5f), size).transform.SetParent(agent.transform);
            }
            Box(new Vector3(4.5f, 0.5f, 2.5f), size).gameObject.AddComponent<WayfieldObstacle>();
            Box(new Vector3(6.5f, 0.5f, 2.5f), size).gameObject.AddComponent<Rigidbody>();
            Add<CharacterController>(new Vector3(8.5f, 1, 2.5f));
            Box(new Vector3(12.5f, 0.5f, 2.5f), size);
            Assert.AreEqual(GroundPlane.XZ, grid.Plane);
            for (int x = 0; x < 20; x++)
            {
                Assert.AreEqual(x == 12 ? 0 : 1, grid.Map[x, 2]);
            }
        }

        [Test]
        public void AFenceAlongAnEdgeIsAThinWall()
        {
            WayfieldGrid grid = Yard();
            Collider fence = Box(new Vector3(10, 0.5f, 10), new Vector3(0.05f, 1, 20));
            Assert.AreEqual(1, grid.Map[9, 4]);
            Assert.AreEqual(1, grid.Map[10, 4]);
            Assert.AreEqual(EdgeKind.Open, grid.Map.GetEdge(new Cell(9, 4), new Cell(9, 5)));
            Assert.IsFalse(grid.Map.IsReachable(new Cell(9, 4), new Cell(10, 4)));
            Bounds was = fence.bounds;
            Object.DestroyImmediate(fence.gameObject);
            grid.Bake(was);
            Assert.AreEqual(EdgeKind.Open, grid.Map.GetEdge(new Cell(9, 4), new Cell(10, 4)));
        }

        [Test]
        public void ABakeChangesOnlyWhatTheSceneHasChanged()
        {
            WayfieldGrid grid = Yard();
            Wall(2);
            (grid.Map[3, 3], grid.Map[10, 0], grid.Map[10, 5]) = (7, 2, 7);
            ulong revision = grid.Map.Revision;
            grid.Bake();
            Assert.AreEqual(revision, grid.Map.Revision);
            Wall(8);
            grid.Bake();
            Assert.AreEqual("7 2 0", $"{grid.Map[3, 3]} {grid.Map[10, 0]} {grid.Map[10, 5]}");
            grid.Colliders.Size = new Vector2Int(30, 30);
            grid.Bake();
            Assert.AreEqual("7 2 1", $"{grid.Map[8, 8]} {grid.Map[15, 5]} {grid.Map[3, 3]}");
            grid.Clear();
            Assert.AreEqual("1 0", $"{grid.Map[8, 8]} {grid.Map[15, 5]}");
        }

        [Test]
        public void BakingABoxLeavesTheRest()
        {
            WayfieldGrid grid = Yard();
            grid.Bake();
            Wall(20);
            grid.Bake(new Bounds(At(10.5f, 3), new Vector3(1, 0, 2)));
            Assert.AreEqual("0 1", $"{grid.Map[10, 3]} {grid.Map[10, 12]}");
            Assert.Throws<ArgumentException>(() => grid.Bake(new Bounds(At(float.NaN, 0), default)));
            grid.Bake(new Bounds(default, new Vector3(1e30f, 1, 1e30f)));
            Assert.AreEqual(0, grid.Map[10, 12]);
        }

        [UnityTest]
        public IEnumerator SettingsAndProfilesTakeEffectByThemselves()
        {
            WayfieldGrid grid = Yard();
            Wall(19);
            Map map = grid.Map;
            grid.Profiles.Add(new GridProfile());
            grid.Profiles.Add(new GridProfile { BodySize = 2 });
            grid.Profiles.Add(new GridProfile { Costs = { new TerrainCost { Terrain = 0, Cost = 3 } } });
            yield return null;
            Assert.IsTrue(map.IsReachable(new Cell(2, 2), new Cell(15, 2), 0));
            Assert.IsFalse(map.IsReachable(new Cell(2, 2), new Cell(15, 2), 1));
            Assert.IsTrue(map.IsReachable(new Cell(2, 2), new Cell(10, 2), 2));

            ExpectLog(LogType.Exception, "profile 2");
            (grid.Profiles[1].BodySize, grid.Profiles[2].BodySize) = (1, 99);
            grid.Colliders.Layers[0] = new ColliderTerrain { Mask = 1, Terrain = 4 };
            yield return Wait(0.2f);
            StringAssert.Contains("profile 2", grid.Problem);
            Assert.AreEqual("2 0", $"{map.GetProfile(1).BodySize} {map[10, 2]}");
            grid.Profiles[2].BodySize = 1;
            yield return null;
            Assert.IsNull(grid.Problem);
            Assert.AreEqual("1 4", $"{map.GetProfile(1).BodySize} {map[10, 2]}");
        }

        [Test]
        public void ARefusedRequestLeavesNoPath()
        {
            WayfieldGrid grid = Yard();
            var corners = new List<Vector3>();
            Assert.IsTrue(grid.FindPath(At(2, 2), At(8, 8), corners).HasPath);
            Assert.Throws<WayfieldException>(() => grid.FindPath(At(2, 2), At(8, 8), corners, profile: 9));
            Assert.AreEqual(0, corners.Count);
        }
    }
}
