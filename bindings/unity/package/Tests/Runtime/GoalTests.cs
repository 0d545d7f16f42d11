using System;
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Wayfield.Unity.Tests
{
    public sealed class GoalTests : SceneFixture
    {
        [UnityTest]
        public IEnumerator AnAgentReportsItsPathAndArrivesOnce([Values(false, true)] bool isSentEachFrame)
        {
            Yard();
            Wall(16);
            var agent = Add<WayfieldAgent>(At(2, 2));
            int arrivals = 0;
            agent.Arrived.AddListener(_ => arrivals++);
            agent.GoTo(At(18, 2));
            yield return Wait(0.2f);
            var corners = new List<Vector3>();
            agent.GetPath(corners);
            AssertNear(agent.transform.position, corners[0]);
            AssertNear(At(18, 2), corners[corners.Count - 1]);
            float length = 0;
            for (int index = 1; index < corners.Count; index++)
            {
                length += Vector3.Distance(corners[index - 1], corners[index]);
            }
            Assert.Greater(length, 30);
            Assert.AreEqual(length, agent.RemainingDistance, 0.5);
            yield return Wait(12, isSentEachFrame ? () => agent.GoTo(At(18, 2)) : (Action)null);
            Assert.AreEqual(AgentState.Arrived, agent.State);
            Assert.AreEqual(1, arrivals);
            AssertNear(At(18, 2), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator ADestinationThatWaversEachFrameIsReached()
        {
            Yard();
            var agent = Add<WayfieldAgent>(At(2, 2));
            (int frame, int arrivals) = (0, 0);
            agent.Arrived.AddListener(_ => arrivals++);
            yield return Wait(4, () => agent.GoTo(At(8, 2 + (0.001f * (frame++ % 3)))));
            Assert.Greater(arrivals, 0);
            AssertNear(At(8, 2), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator TheStoppingDistanceCanChangeOnTheWay()
        {
            Yard();
            var agent = Add<WayfieldAgent>(At(2, 2));
            agent.GoTo(At(12, 2));
            yield return Wait(0.5f);
            ExpectLog(LogType.Exception, "stopping distance");
            agent.StoppingDistance = -1;
            yield return Wait(0.2f);
            Assert.AreEqual(AgentState.Moving, agent.State);
            agent.StoppingDistance = 3;
            yield return WaitFor(agent, AgentState.Arrived);
            AssertNear(At(9, 2), agent.transform.position, 0.3f);
            Assert.IsNull(agent.Problem);
        }

        [UnityTest]
        public IEnumerator ATargetIsFollowedUntilItIsDestroyed()
        {
            Yard();
            var agent = Add<WayfieldAgent>(At(2, 2));
            Transform target = Place(At(6, 2)).transform;
            (agent.Target, agent.StoppingDistance) = (target, 1);
            yield return WaitFor(agent, AgentState.Arrived);
            yield return Wait(3, () => target.position += At(0, 4 * Time.deltaTime));
            Assert.Less(Vector3.Distance(agent.transform.position, target.position), 4);
            yield return WaitFor(agent, AgentState.Arrived);
            Assert.AreEqual(1, Vector3.Distance(agent.transform.position, target.position), 0.3);
            target.position = At(18, 18);
            yield return Wait(0.5f);
            Object.Destroy(target.gameObject);
            yield return WaitFor(agent, AgentState.Idle);
            Assert.Greater(Vector3.Distance(agent.transform.position, At(18, 18)), 5);
        }

        [UnityTest]
        public IEnumerator AnotherAgentIsChasedToTheGapBetweenEdges()
        {
            WayfieldGrid grid = Yard();
            (WayfieldAgent hunter, WayfieldAgent quarry) = (Add<WayfieldAgent>(At(2, 2)), Add<WayfieldAgent>(At(8, 2)));
            (hunter.Radius, quarry.Radius, quarry.MaxSpeed) = (0.5f, 0.5f, 2);
            (hunter.Target, hunter.StoppingDistance) = (quarry.transform, 1);
            quarry.GoTo(At(8, 12));
            yield return Wait(1);
            grid.Colliders.Size = new Vector2Int(30, 30);
            yield return Wait(7);
            Assert.AreEqual(AgentState.Arrived, hunter.State);
            Assert.AreEqual(1.85, Vector3.Distance(hunter.transform.position, quarry.transform.position), 0.35);
            hunter.GoTo(At(2, 2));
            Assert.IsNull(hunter.Target);
            yield return WaitFor(hunter, AgentState.Arrived);
            AssertNear(At(2, 2), hunter.transform.position, 1.3f);
        }

        [UnityTest]
        public IEnumerator AnAgentThatTargetsItselfSaysSo()
        {
            Yard();
            var agent = Add<WayfieldAgent>(At(2, 2));
            agent.Target = agent.transform;
            ExpectLog(LogType.Exception, "chase itself");
            yield return Wait(0.2f);
            Assert.AreEqual(AgentState.Idle, agent.State);
            StringAssert.Contains("chase itself", agent.Problem);
        }

        [UnityTest]
        public IEnumerator UnreachableAndBlockedAreRaised()
        {
            Yard();
            Wall(20);
            (WayfieldAgent walled, WayfieldAgent stuck) = (Add<WayfieldAgent>(At(8, 2)), Add<WayfieldAgent>(At(2, 8)));
            var heard = new List<string>();
            walled.Unreachable.AddListener(_ => heard.Add("unreachable"));
            stuck.Blocked.AddListener(_ => heard.Add("blocked"));
            walled.GoTo(At(15, 2));
            stuck.Movement = AgentMovement.Script;
            stuck.GoTo(At(8, 8));
            yield return Wait(5);
            Assert.AreEqual("unreachable blocked", string.Join(" ", heard));
        }

        [UnityTest]
        public IEnumerator OrdersAndFieldsOutlastTheMap()
        {
            WayfieldGrid grid = Yard();
            WayfieldAgent[] agents =
                { Add<WayfieldAgent>(At(2, 2.5f)), Add<WayfieldAgent>(At(2, 6.5f)), Add<WayfieldAgent>(At(2, 10.5f)) };
            var there = Add<WayfieldAgent>(At(2, 18));
            int arrivals = 0;
            there.Arrived.AddListener(_ => arrivals++);
            there.GoTo(At(2.5f, 18));
            using GridField field = grid.CreateField(At(15.5f, 2.5f));
            FlowField first = field.Field;
            agents[0].Follow(field);
            agents[1].Order(AgentOrder.GoToGoal(new Goal(new Cell(15, 6))));
            using (var path = new WorldPath())
            {
                path.SetPositions(new[] { new WorldPoint(2, 10.5f), new WorldPoint(15.5f, 10.5f) });
                agents[2].Order(AgentOrder.Follow(path));
            }
            yield return Wait(1);
            grid.Colliders.Size = new Vector2Int(30, 30);
            yield return Wait(5);
            Assert.IsTrue(first.IsDisposed);
            for (int index = 0; index < agents.Length; index++)
            {
                AssertNear(At(15.5f, 2.5f + (4 * index)), agents[index].transform.position, 0.75f);
            }
            Assert.AreEqual(AgentState.Arrived, there.State);
            Assert.AreEqual(1, arrivals);
        }

        [UnityTest]
        public IEnumerator AnAgentThatIsRefusedDoesNotSeemToMove()
        {
            var agent = Add<WayfieldAgent>(At(2, 2));
            Assert.Throws<ArgumentException>(() => agent.GoTo(At(float.NaN, 0)));
            Yard();
            agent.Movement = AgentMovement.CharacterController;
            agent.GoTo(At(6, 2));
            ExpectLog(LogType.Exception, "has none");
            yield return Wait(0.2f);
            Assert.AreEqual(AgentState.Idle, agent.State);
            StringAssert.Contains("CharacterController", agent.Problem);
            agent.Movement = AgentMovement.Transform;
            yield return WaitFor(agent, AgentState.Arrived);
            Assert.IsNull(agent.Problem);
        }
    }
}
