using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfield;
using Wayfield.Unity;
using static Player;

internal static class LevelChecks
{
    public static void BakingBoxesOfALevelGivesWhatAFreshBakeGives()
    {
        var random = new Random(7);
        float Upto(float most) => (float)random.NextDouble() * most;
        (WayfieldGrid parts, WayfieldGrid whole) = (Storeys(), Add<WayfieldGrid>());
        (whole.Source, whole.Level3D, parts.Level3D.DropHeight) = (GridSource.Level3D, parts.Level3D, 2);
        Map map = parts.Map;
        var boxes = new List<Collider>();
        for (int round = 0; round < 12; round++)
        {
            Collider box = round % 3 == 2 ? boxes[random.Next(boxes.Count)] : round % 3 == 0 ? Add<BoxCollider>() : Add<CapsuleCollider>();
            box.transform.position = new Vector3(3 + Upto(10), Upto(3), 3 + Upto(10));
            box.transform.localScale = new Vector3(Upto(5), Upto(2), Upto(5));
            boxes.Add(box);
            parts.Bake(box.bounds);
            if (round % 4 == 3)
            {
                Collider gone = boxes[random.Next(boxes.Count)];
                gone.enabled = false;
                parts.Bake(parts.WorldToCell(gone.transform.position));
            }
            whole.Clear();
            Equal(whole.Map.ContentHash, map.ContentHash);
        }
        ulong revision = map.Revision;
        parts.Bake();
        Equal(revision, map.Revision);
    }

    public static void BadLevelsAreNamed()
    {
        void Bad(string words, Action<WayfieldGrid> spoil)
        {
            WayfieldGrid grid = Storeys();
            spoil(grid);
            Refuses(words, grid.Bake);
            ClearScene();
        }
        Bad("Plane to XZ", grid => grid.Plane = GroundPlane.XY);
        Bad("Size", grid => grid.Level3D.Size = new Vector2(4, 0));
        Bad("cell_size", grid => grid.Level3D.CellSize = float.NaN);
        Bad("nothing to bake", grid => grid.Level3D.Layers.Clear());
        Bad("SphereCollider cannot be baked", _ => Add<SphereCollider>(float.NaN));
        Bad("Batching Static", grid =>
        {
            grid.Level3D.Shapes = LevelShapes.Meshes;
            GameObject.CreatePrimitive(PrimitiveType.Cube).GetComponent<MeshRenderer>().isPartOfStaticBatch = true;
        });
    }

    public static void SceneryThatIsRefusedStopsNoOther()
    {
        WayfieldGrid grid = Storeys();
        Run(1);
        var sealedOff = Add<MeshCollider>();
        sealedOff.sharedMesh = new Mesh();
        sealedOff.sharedMesh.UploadMeshData(true);
        sealedOff.gameObject.AddComponent<WayfieldScenery>();
        var crate = Add<BoxCollider>(2, 0, 2);
        var scenery = crate.gameObject.AddComponent<WayfieldScenery>();
        Run(3);
        LoggedOnce(sealedOff);
        Equal(0.5f, grid.Map.GetGroundHeight(new WorldPoint3(2, 9, 2)));
        crate.size = new Vector3(2, 2, 2);
        scenery.MarkChanged();
        Run(1);
        Equal(1f, grid.Map.GetGroundHeight(new WorldPoint3(2, 9, 2)));
    }

    public static void WarmFramesOnALevelAllocateNothing()
    {
        Storeys();
        Add<BoxCollider>(2, 0, 14).gameObject.AddComponent<WayfieldScenery>();
        (Transform target, Transform crate) = (Add<WayfieldObstacle>(14, 9, 14).transform, Add<WayfieldObstacle>(8, 3.5f, 8).transform);
        WayfieldAgent[] agents = { Add<WayfieldAgent>(2, 0, 2), Add<WayfieldAgent>(4, 0, 2), Add<WayfieldAgent>(6, 0, 2) };
        (agents[1].Movement, agents[2].Movement) = (AgentMovement.Script, AgentMovement.Rigidbody);
        agents[2].gameObject.AddComponent<Rigidbody>().isKinematic = true;
        Array.ForEach(agents, agent => agent.Target = target);
        var corners = new List<Vector3>(256);
        Action move = () =>
        {
            target.position = new Vector3(14, 0.5f, 8 + (5 * MathF.Sin(Time.time)));
            crate.position = new Vector3(8, 3.5f + MathF.Sin(Time.time), 8);
            agents[1].transform.position += agents[1].DesiredVelocity * Time.deltaTime;
            agents[0].GetPath(corners);
        };
        Run(60, move);
        Equal(0, Run(40, move));
        Check(agents.All(agent => agent.transform.position.x > 10), "agents that follow their target");
    }

    public static void GizmosDrawEachStoreyAtItsHeight()
    {
        WayfieldGrid grid = Storeys();
        (grid.Level3D.DropHeight, grid.Draw) = (4, GridGizmos.Cells | GridGizmos.Sectors | GridGizmos.Field);
        grid.DrawnField = grid.CreateField(new Vector3(2, 0, 2)).Field;
        var obstacle = Add<WayfieldObstacle>(2, 0.5f, 14);
        EditorChecks.Draw(grid);
        string Heights(string colour) => string.Join(" ", Gizmos.Lines.Where(line => line.Colour == colour)
            .Select(line => $"{line.From.y}-{line.To.y}").Distinct().OrderBy(text => text));
        Equal(("0-0 3-3", "3-0", "0-0 3-3"), (Heights("white"), Heights("magenta"), Heights("cyan")));
        float[] across = Gizmos.Lines.Where(line => line.Colour == "white" && line.From.y == 3).SelectMany(line => new[] { line.From.x, line.To.x }).ToArray();
        Equal((6.5f, 9.5f), (across.Min(), across.Max()));
        EditorChecks.Draw(obstacle);
        Equal("0-0 0-1 1-1", Heights("white"));
    }

    /// <summary>A floor of 16 by 16, and over its middle a slab of 4 by 4 at height 3.</summary>
    private static WayfieldGrid Storeys()
    {
        Add<BoxCollider>(8, -0.5f, 8).size = new Vector3(16, 1, 16);
        Add<BoxCollider>(8, 2.875f, 8).size = new Vector3(4, 0.25f, 4);
        var grid = Add<WayfieldGrid>();
        grid.Source = GridSource.Level3D;
        return grid;
    }
}
