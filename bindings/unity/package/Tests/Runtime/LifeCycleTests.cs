using System;
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Wayfield.Unity.Tests
{
    public sealed class LifeCycleTests : SceneFixture
    {
        [UnityTest]
        public IEnumerator AHandlerMayDoAnythingWithoutStoppingTheOthers(
            [Values("destroy", "destroy now", "deactivate", "disable", "spawn", "throw", "new map", "disable grid")] string deed)
        {
            WayfieldGrid grid = Yard();
            List<WayfieldAgent> agents = ThreeThatArriveTogether();
            var heard = new List<WayfieldAgent>();
            agents.ForEach(agent => agent.Arrived.AddListener(heard.Add));
            var deeds = new Dictionary<string, Action<WayfieldAgent>>
            {
                ["destroy"] = agent => Object.Destroy(agent.gameObject),
                ["destroy now"] = agent => Object.DestroyImmediate(agent.gameObject),
                ["deactivate"] = agent => agent.gameObject.SetActive(false),
                ["disable"] = agent => agent.enabled = false,
                ["spawn"] = _ => Add<WayfieldAgent>(At(15, 15)).GoTo(At(16, 16)),
                ["throw"] = _ => throw new InvalidOperationException("A handler's fault."),
                ["new map"] = _ => grid.Clear(),
                ["disable grid"] = _ => grid.enabled = false,
            };
            if (deed == "throw")
            {
                ExpectLog(LogType.Exception, "A handler's fault");
            }
            agents[0].Arrived.AddListener(agent => deeds[deed](agent));
            yield return Wait(2);
            grid.enabled = true;
            yield return Wait(0.2f);
            Assert.AreEqual(3, heard.Count);
        }

        [UnityTest]
        public IEnumerator AHandlerMayDestroyTheGridOrTheOtherAgents([Values(false, true)] bool destroysGrid)
        {
            WayfieldGrid grid = Yard();
            Map map = grid.Map;
            List<WayfieldAgent> agents = ThreeThatArriveTogether();
            int heard = 0;
            List<GameObject> doomed =
                destroysGrid ? new List<GameObject> { grid.gameObject } : agents.ConvertAll(agent => agent.gameObject);
            agents.ForEach(agent => agent.Arrived.AddListener(_ =>
            {
                heard++;
                doomed.ForEach(Object.DestroyImmediate);
            }));
            yield return Wait(2);
            Assert.AreEqual(1, heard);
            Assert.AreEqual(destroysGrid, map.IsDisposed);
        }

        [Test]
        public void AMapHandlerThatThrowsStopsNoOther()
        {
            WayfieldGrid grid = Yard();
            grid.MapCreated += _ => throw new InvalidOperationException("A handler's fault.");
            grid.MapCreated += map => map[1, 1] = 5;
            ExpectLog(LogType.Exception, "A handler's fault");
            Assert.AreEqual(5, grid.Map[1, 1]);
        }

        [UnityTest]
        public IEnumerator AnAgentPausesAndGoesOn([Values("Paused", "timeScale", "agent", "grid")] string by)
        {
            WayfieldGrid grid = Yard();
            var agent = Add<WayfieldAgent>(At(2, 2.5f));
            using var field = new FlowField(grid.Map, new Cell(12, 2));
            agent.Follow(field);
            void Pause(bool isPaused)
            {
                (agent.Paused, Time.timeScale) = (isPaused && by == "Paused", isPaused && by == "timeScale" ? 0 : 1);
                (agent.enabled, grid.enabled) = (!(isPaused && by == "agent"), !(isPaused && by == "grid"));
            }
            yield return Wait(1);
            Pause(true);
            Vector3 stood = agent.transform.position;
            yield return Wait(1);
            AssertNear(stood, agent.transform.position, 0.001f);
            Pause(false);
            yield return WaitFor(agent, AgentState.Arrived);
            Assert.AreEqual(new Cell(12, 2), grid.WorldToCell(agent.transform.position));
        }

        [UnityTest]
        public IEnumerator APooledUnitComesBackWithNoOrder()
        {
            Yard();
            var agent = Add<WayfieldAgent>(At(2, 2));
            agent.GoTo(At(18, 2));
            yield return Wait(0.5f);
            agent.gameObject.SetActive(false);
            agent.transform.position = At(5, 15);
            agent.gameObject.SetActive(true);
            yield return Wait(0.5f);
            Assert.AreEqual(AgentState.Idle, agent.State);
            AssertNear(At(5, 15), agent.transform.position, 0.001f);
        }

        [UnityTest]
        public IEnumerator AMemberKeepsToTheGridOfItsOwnScene()
        {
            WayfieldGrid first = Yard();
            Scene other = SceneManager.CreateScene("Wayfield's other scene");
            try
            {
                var agent = Add<WayfieldAgent>(At(2, 2));
                var obstacle = Add<WayfieldObstacle>(At(9, 9));
                SceneManager.MoveGameObjectToScene(agent.gameObject, other);
                agent.GoTo(At(18, 2));
                ExpectLog(LogType.Warning, "no enabled Wayfield Grid");
                yield return Wait(0.5f);
                AssertNear(At(2, 2), agent.transform.position, 0.001f);
                Assert.AreEqual(AgentState.Idle, agent.State);

                first.ServesOtherScenes = true;
                yield return Wait(0.5f);
                Assert.Greater(agent.transform.position.x, 3);
                WayfieldGrid second = Yard();
                SceneManager.MoveGameObjectToScene(second.gameObject, other);
                yield return Wait(0.1f);
                Assert.AreSame(second, agent.Grid);
                Assert.AreSame(first, obstacle.Grid);
                Assert.AreEqual(0, second.Map.Obstacles.Count);
                first.enabled = false;
                obstacle.enabled = false;
                yield return WaitFor(agent, AgentState.Arrived);
            }
            finally
            {
                SceneManager.UnloadSceneAsync(other);
            }
        }

        private List<WayfieldAgent> ThreeThatArriveTogether()
        {
            List<WayfieldAgent> agents = new List<float> { 2, 6, 10 }.ConvertAll(z => Add<WayfieldAgent>(At(2, z)));
            agents.ForEach(agent => agent.GoTo(agent.transform.position + At(2, 0)));
            return agents;
        }
    }
}
