using System;
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using UnityEngine.Tilemaps;

namespace Wayfield.Unity.Tests
{
    public sealed class TilemapTests : SceneFixture
    {
        [UnityTest]
        public IEnumerator ANewGridTakesTilesAsGroundAndTheirCollidersAsWalls()
        {
            (Tilemap ground, Tilemap walls) = (NewTilemap(), NewTilemap());
            walls.gameObject.AddComponent<TilemapCollider2D>();
            Fill(ground, new CellRect(0, 0, 10, 6));
            Fill(walls, new CellRect(5, 0, 1, 5));
            var grid = Add<WayfieldGrid>();
            var agent = Add<WayfieldAgent>(new Vector3(1.5f, 1.5f, 0));
            agent.gameObject.AddComponent<BoxCollider2D>();
            agent.GoTo(new Vector3(8.5f, 1.5f, 0));
            float highest = 0;
            yield return WaitFor(agent, AgentState.Arrived, () => highest = Math.Max(highest, agent.transform.position.y));
            AssertNear(new Vector3(8.5f, 1.5f, 0), agent.transform.position);
            Assert.Greater(highest, 5);
            Assert.AreEqual(0, grid.Map[5, 2]);
            Assert.AreEqual(1, grid.Map[1, 1]);
        }

        [Test]
        public void OneTilemapOfWallsLeavesTheRestOpen([Values(false, true)] bool isListed)
        {
            Tilemap walls = NewTilemap();
            Fill(walls, new Cell(0, 0));
            Fill(walls, new Cell(4, 4));
            var grid = Add<WayfieldGrid>();
            if (isListed)
            {
                grid.Tilemaps.Layers.Add(new TilemapTerrain { Tilemap = walls });
            }
            else
            {
                walls.gameObject.AddComponent<TilemapCollider2D>();
            }
            Assert.AreEqual(0, grid.Map[4, 4]);
            Assert.AreEqual(1, grid.Map[2, 2]);
        }

        [Test]
        public void AMapOfNothingButWallsIsReported()
        {
            Tilemap ground = NewTilemap();
            Fill(ground, new CellRect(0, 0, 3, 3));
            var grid = Add<WayfieldGrid>();
            grid.Tilemaps.Layers.Add(new TilemapTerrain { Tilemap = ground });
            ExpectLog(LogType.Warning, "Every cell");
            Assert.AreEqual(0, grid.Map[1, 1]);
        }

        [Test]
        public void ATilemapThatLiesFlatGivesTheXZPlane()
        {
            Tilemap ground = NewTilemap();
            Fill(ground, new CellRect(0, 0, 4, 4));
            ground.transform.rotation = Quaternion.Euler(90, 0, 0);
            var grid = Add<WayfieldGrid>();
            Assert.AreEqual(GroundPlane.XZ, grid.Plane);
            AssertNear(At(1.5f, 2.5f), grid.CellToWorld(new Cell(1, 2)));
        }

        [Test]
        public void OnlyCollidersOnTheWallLayersBlock([Values(GridSource.Tilemaps, GridSource.Colliders2D)] GridSource source)
        {
            (Tilemap ground, Tilemap walls, Tilemap water) = (NewTilemap(), NewTilemap(), NewTilemap());
            (walls.gameObject.AddComponent<TilemapCollider2D>().gameObject.layer, water.gameObject.layer) = (1, 4);
            water.gameObject.AddComponent<TilemapCollider2D>();
            Fill(ground, new CellRect(0, 0, 6, 6));
            Fill(water, new Cell(1, 1));
            var grid = Add<WayfieldGrid>(new Vector3(3, 3, 0));
            (grid.Source, grid.Tilemaps.Walls, grid.Colliders.Size) = (source, 1 << 1, new Vector2Int(6, 6));
            grid.Tilemaps.Layers.Add(new TilemapTerrain { Tilemap = ground, Terrain = 1 });
            grid.Colliders.Layers[0] = new ColliderTerrain { Mask = 1 << 1 };
            Assert.AreEqual(1, grid.Map[1, 1]);

            // The tile is baked in the frame that it is set, before its collider would have caught up.
            Fill(walls, new Cell(3, 3));
            grid.Bake(new Cell(3, 3));
            Assert.AreEqual(0, grid.Map[3, 3]);
        }

        [Test]
        public void ErasedTilesDoNotWidenTheMapOrReplaceIt()
        {
            Tilemap ground = NewTilemap();
            Fill(ground, new CellRect(0, 0, 4, 4));
            Fill(ground, new Cell(4, 0));
            Fill(ground, new Cell(300, 300));
            ground.SetTile(new Vector3Int(300, 300, 0), null);
            var grid = Add<WayfieldGrid>();
            Map map = grid.Map;
            Assert.AreEqual(new CellRect(0, 0, 5, 4), map.Bounds);
            ground.SetTile(new Vector3Int(4, 0, 0), null);
            grid.Bake();
            Assert.AreSame(map, grid.Map);
            Assert.AreEqual(0, map[4, 0]);
        }

        [Test]
        public void NewTilesGrowTheMapWithAllThatScriptsSet()
        {
            Tilemap ground = NewTilemap();
            Fill(ground, new CellRect(0, 0, 4, 4));
            var grid = Add<WayfieldGrid>();
            Map map = grid.Map;
            map[1, 1] = 7;
            LinkId link = map.AddLink(new Link(new Cell(0, 0), new Cell(3, 3)));
            Fill(ground, new CellRect(-3, -2, 3, 3));
            grid.Profiles.Add(new GridProfile { BodySize = 99 });
            Assert.Throws<System.InvalidOperationException>(() => grid.Bake());
            Assert.AreEqual(new CellRect(0, 0, 4, 4), map.Bounds);
            grid.Profiles.Clear();
            grid.Bake();
            Assert.AreSame(map, grid.Map);
            Assert.AreEqual("7x6 at (-3, -2) 7 1 0 (3, 3)", $"{map.Bounds} {map[1, 1]} {map[-3, -2]} {map[-3, 3]} {map.GetLink(link).To}");
        }

        [Test]
        public void AGridTakesItsOwnTilemapsBeforeThoseOfItsScene()
        {
            (Tilemap own, Tilemap other) = (NewTilemap(), NewTilemap());
            Fill(own, new CellRect(0, 0, 2, 2));
            Fill(other, new CellRect(5, 5, 2, 2));
            Assert.AreEqual(new CellRect(0, 0, 2, 2), own.transform.parent.gameObject.AddComponent<WayfieldGrid>().Map.Bounds);
            Assert.AreEqual(new CellRect(0, 0, 7, 7), Add<WayfieldGrid>().Map.Bounds);
        }

        private Tilemap NewTilemap()
        {
            GameObject holder = Place(default, "Tilemap");
            holder.transform.SetParent(Add<Grid>().transform);
            return holder.AddComponent<Tilemap>();
        }

        private void Fill(Tilemap tilemap, CellRect cells)
        {
            Tile tile = Track(ScriptableObject.CreateInstance<Tile>());
            tile.colliderType = Tile.ColliderType.Grid;
            for (int index = 0; index < cells.Area; index++)
            {
                tilemap.SetTile(new Vector3Int(cells.X + (index % cells.Width), cells.Y + (index / cells.Width), 0), tile);
            }
        }
    }
}
