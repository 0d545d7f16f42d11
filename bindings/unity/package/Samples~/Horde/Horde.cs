using System;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;
using Wayfield.Native;
using Wayfield.Unity;

namespace Wayfield.Samples
{
    /// <summary>
    /// Builds a yard with a wall and a turning gate. Capsules are agents that patrol it, and spheres are a swarm that
    /// a job steers. Add it to an empty object in a scene with a camera.
    /// </summary>
    public sealed class Horde : MonoBehaviour
    {
        private const int Patrols = 12;
        private const int SwarmSize = 200;
        private const float SwarmSpeed = 5;

        private readonly WayfieldAgent[] patrols = new WayfieldAgent[Patrols];
        private readonly Transform[] swarm = new Transform[SwarmSize];
        private WayfieldGrid grid;
        private Transform gate;
        private FlowField field;
        private SteerJob job;

        private static WorldPoint StartOf(int index) =>
            new WorldPoint(-18 + (index % 10 * 0.6f), -15 + (index / 10 * 1.5f));

        private static GameObject Make(PrimitiveType shape, Vector3 position, Vector3 scale, bool isBaked = false)
        {
            var made = GameObject.CreatePrimitive(shape);
            made.transform.position = position;
            made.transform.localScale = scale;
            made.GetComponent<Collider>().enabled = isBaked;
            return made;
        }

        private void Start()
        {
            Make(PrimitiveType.Cube, new Vector3(0, 0.5f, 12), new Vector3(2, 1, 16), isBaked: true);
            Make(PrimitiveType.Cube, new Vector3(0, 0.5f, -12), new Vector3(2, 1, 16), isBaked: true);
            GameObject bar = Make(PrimitiveType.Cube, new Vector3(0, 0.5f, 0), new Vector3(0.5f, 1, 4));
            bar.AddComponent<WayfieldObstacle>();
            gate = bar.transform;

            grid = new GameObject("Grid").AddComponent<WayfieldGrid>();
            grid.Source = GridSource.Colliders3D;
            grid.Plane = GroundPlane.XZ;
            grid.Colliders.Size = new Vector2Int(40, 40);
            field = new FlowField(grid.Map, grid.WorldToCell(new Vector3(16, 0, 12)));
            grid.DrawnField = field;

            for (int index = 0; index < Patrols; index++)
            {
                var position = new Vector3(-8, 0.5f, (2 * index) - Patrols);
                GameObject body = Make(PrimitiveType.Capsule, position, new Vector3(0.6f, 0.5f, 0.6f));
                patrols[index] = body.AddComponent<WayfieldAgent>();
                patrols[index].Radius = 0.3f;
            }

            job.Positions = new NativeArray<WorldPoint>(SwarmSize, Allocator.Persistent);
            job.Samples = new NativeArray<wf_flow_sample>(SwarmSize, Allocator.Persistent);
            job.Status = new NativeArray<int>(1, Allocator.Persistent);
            for (int index = 0; index < SwarmSize; index++)
            {
                job.Positions[index] = StartOf(index);
                swarm[index] = Make(PrimitiveType.Sphere, default, new Vector3(0.3f, 0.3f, 0.3f)).transform;
            }

            if (Camera.main != null)
            {
                Camera.main.transform.SetPositionAndRotation(new Vector3(0, 38, 0), Quaternion.Euler(90, 0, 0));
            }
        }

        private void Update()
        {
            // There is none if Start failed, or after scripts were reloaded during play.
            if (field == null || field.IsDisposed)
            {
                return;
            }
            field.Update(grid.Map);
            job.Field = field.Handle;
            job.Distance = Math.Min(SwarmSpeed * Time.deltaTime, 0.4f);
            JobHandle steering = job.Schedule();

            gate.rotation = Quaternion.Euler(0, 30 * Time.time, 0);
            for (int index = 0; index < Patrols; index++)
            {
                if (patrols[index].State is not (AgentState.Moving or AgentState.Blocked))
                {
                    float farSide = patrols[index].transform.position.x < 0 ? 8 : -8;
                    patrols[index].GoTo(new Vector3(farSide, 0, (2 * index) - Patrols));
                }
            }

            steering.Complete();
            if (job.Status[0] != NativeMethods.WF_OK)
            {
                throw new InvalidOperationException($"The swarm's job failed: {(ErrorCode)job.Status[0]}");
            }
            for (int index = 0; index < SwarmSize; index++)
            {
                if ((FlowAdvice)job.Samples[index].advice == FlowAdvice.Arrived)
                {
                    job.Positions[index] = StartOf(index);
                }
                swarm[index].position = grid.Plane.ToWorld(job.Positions[index], 0.15f);
            }
        }

        private void OnDestroy()
        {
            field?.Dispose();
            if (job.Status.IsCreated)
            {
                job.Positions.Dispose();
                job.Samples.Dispose();
                job.Status.Dispose();
            }
        }
    }
}
