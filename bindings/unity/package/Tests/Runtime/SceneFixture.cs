using System;
using System.Collections;
using System.Collections.Generic;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Wayfield.Unity.Tests
{
    /// <summary>Builds a test's scene and takes it down. Frames have a fixed length, however fast the machine is.</summary>
    public abstract class SceneFixture
    {
        private readonly List<Object> made = new List<Object>();

        [SetUp]
        public void FixFrameRate() => Time.captureDeltaTime = 0.04f;

        [TearDown]
        public void ClearScene()
        {
            (Time.captureDeltaTime, Time.timeScale) = (0, 1);
            made.FindAll(any => any != null).ForEach(Object.DestroyImmediate);
            made.Clear();
        }

        protected static IEnumerator Wait(float seconds, Action eachFrame = null)
        {
            for (float waited = 0; waited < seconds; waited += Time.captureDeltaTime)
            {
                yield return null;
                eachFrame?.Invoke();
            }
        }

        protected static IEnumerator WaitFor(WayfieldAgent agent, AgentState state, Action eachFrame = null)
        {
            for (float waited = 0; waited < 20 && agent.State != state; waited += Time.captureDeltaTime)
            {
                yield return null;
                eachFrame?.Invoke();
            }
            Assert.AreEqual(state, agent.State);
        }

        protected static void AssertNear(Vector3 expected, Vector3 actual, float within = 0.15f) =>
            Assert.Less(Vector3.Distance(expected, actual), within, $"It is {actual}, not {expected}.");

        protected static void ExpectLog(LogType type, string words) => LogAssert.Expect(type, new Regex(words));

        protected static Vector3 At(float x, float z) => new Vector3(x, 0, z);

        protected T Track<T>(T any)
            where T : Object
        {
            made.Add(any);
            return any;
        }

        protected GameObject Place(Vector3 position, string name = "Object")
        {
            GameObject placed = Track(new GameObject(name));
            placed.transform.position = position;
            return placed;
        }

        protected T Add<T>(Vector3 position = default)
            where T : Component => Place(position, typeof(T).Name).AddComponent<T>();

        protected Collider Box(Vector3 centre, Vector3 size, int layer = 0)
        {
            GameObject box = Track(GameObject.CreatePrimitive(PrimitiveType.Cube));
            (box.transform.position, box.transform.localScale, box.layer) = (centre, size, layer);
            return box.GetComponent<Collider>();
        }

        /// <summary>A floor with unit cells from (0, 0) to (20, 20) on the XZ plane.</summary>
        protected WayfieldGrid Yard()
        {
            Box(new Vector3(10, -0.5f, 10), new Vector3(40, 1, 40));
            var grid = Add<WayfieldGrid>(At(10, 10));
            (grid.Source, grid.Colliders.Size) = (GridSource.Colliders3D, new Vector2Int(20, 20));
            return grid;
        }

        /// <summary>
        /// A level of 20 by 20 at height 0. Between z = 8 and 12, stairs rise from x = 4 to 10, and a deck at height 3 goes
        /// on to 18.
        /// </summary>
        protected WayfieldGrid Bridge(bool hasDeck = true)
        {
            Box(new Vector3(10, -0.5f, 10), new Vector3(20, 1, 20));
            for (int step = 1; step <= 12; step++)
            {
                Box(new Vector3(3.75f + (step / 2f), step / 8f, 10), new Vector3(0.5f, step / 4f, 4));
            }
            if (hasDeck)
            {
                Deck();
            }
            return Level();
        }

        protected Collider Deck() => Box(new Vector3(14, 2.875f, 10), new Vector3(8, 0.25f, 4));

        protected WayfieldGrid Level()
        {
            var grid = Add<WayfieldGrid>();
            grid.Source = GridSource.Level3D;
            return grid;
        }

        /// <summary>Blocks the yard's column 10, from its first row to some length.</summary>
        protected Collider Wall(float length) => Box(new Vector3(10.5f, 1, length / 2), new Vector3(1, 2, length));
    }
}
