using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfield.Unity.Tests
{
    public sealed class LevelAgentTests : SceneFixture
    {
        private static readonly Vector3 Under = At(16, 10), Over = new Vector3(16, 3, 10);

        [Test]
        public void PathsLieOnTheGroundAndKeepToTheirProfile()
        {
            WayfieldGrid grid = Bridge();
            grid.Profiles.Add(new GridProfile());
            grid.Profiles.Add(new GridProfile { MaxStep = 0.1f });
            var corners = new List<Vector3>();
            Assert.IsTrue(grid.FindPath(Under, Over, corners, radius: 0.5f).HasPath);
            AssertNear(Under, corners[0]);
            AssertNear(Over, corners[corners.Count - 1]);
            Assert.IsTrue(corners.Exists(corner => corner.x < 5) && corners.Exists(corner => corner.y > 1 && corner.y < 2));
            Assert.IsFalse(grid.FindPath(Under, Over, corners, profile: 1).HasPath);
            Assert.AreEqual(4, grid.Map.GetProfile(1).BodySize);
        }

        [UnityTest]
        public IEnumerator EachKindOfGoalHasAStoreyThatOutlastsTheMap([Values("target", "field", "squad", "path", "goal")] string kind)
        {
            WayfieldGrid grid = Bridge();
            var agent = Add<WayfieldAgent>(Under);
            using var path = new WorldPath();
            if (kind == "target")
            {
                agent.Target = Place(Under).transform;
                yield return WaitFor(agent, AgentState.Arrived);
                agent.Target.position = Over;
            }
            else if (kind == "field")
            {
                agent.Follow(grid.CreateField(Over));
            }
            else if (kind == "squad")
            {
                grid.GoTo(new[] { agent }, Over, SquadFormation.Line);
            }
            else if (kind == "path")
            {
                using var query = new Query();
                query.FindSmoothPath(grid.Map, SmoothRequest.In3D(Under.ToPoint3(), Over.ToPoint3()), path);
                agent.Order(AgentOrder.Follow(path));
            }
            else
            {
                agent.Order(AgentOrder.GoToGoal(new Goal(grid.Map.Locate(Over.ToPoint3()).Cell)));
            }
            yield return Wait(1);
            grid.Clear();
            yield return WaitFor(agent, AgentState.Arrived);
            AssertNear(Over, agent.transform.position, 0.5f);
        }

        [UnityTest]
        public IEnumerator AWarpOrAMoveChangesStorey([Values(true, false)] bool warps)
        {
            Bridge();
            var agent = Add<WayfieldAgent>(At(12, 10));
            agent.GoTo(Over);
            yield return Wait(0.2f);
            Vector3 above = agent.transform.position + new Vector3(0, 3, 0);
            if (warps)
            {
                agent.Warp(above);
            }
            else
            {
                agent.transform.position = above;
            }
            yield return Wait(3);
            AssertNear(Over, agent.transform.position);
        }

        [UnityTest]
        public IEnumerator AnObstacleBlocksOnlyItsStorey()
        {
            WayfieldGrid grid = Bridge();
            var gate = Add<WayfieldObstacle>(new Vector3(13, 3.5f, 10));
            gate.Size = new Vector2(1, 5);
            bool Passes(float y) => !grid.Map.CastRay3D(new WorldPoint3(11, y, 10), new WorldPoint3(16, y, 10)).Hit;
            Assert.IsTrue(Passes(0) && !Passes(3));
            gate.transform.position = new Vector3(13, 0.5f, 10);
            yield return Wait(0.1f);
            Assert.IsTrue(!Passes(0) && Passes(3));
            gate.Height = 8;
            yield return Wait(0.1f);
            Assert.IsTrue(!Passes(0) && !Passes(3));
            ExpectLog(LogType.Exception, "Height");
            gate.Height = 0;
            yield return Wait(0.1f);
        }

        [UnityTest]
        public IEnumerator ALadderIsPlacedOnceItHasGroundAndLeadsUp()
        {
            WayfieldGrid grid = Bridge(hasDeck: false);
            var ladder = Add<WayfieldLink>(At(19, 10));
            ladder.To = new Vector3(-1, 3, 0);
            ExpectLog(LogType.Exception, "no ground");
            yield return Wait(0.1f);
            grid.Bake(Deck().bounds);
            var agent = Add<WayfieldAgent>(Under);
            agent.WaitsAtLinks = true;
            agent.GoTo(Over);
            yield return WaitFor(agent, AgentState.AtLink);
            Assert.AreSame(ladder, agent.Link);
            AssertNear(new Vector3(17.5f, 3, 10), agent.LinkEnd.Value, 0.3f);
            agent.TakeLink();
            yield return WaitFor(agent, AgentState.Arrived);
            AssertNear(Over, agent.transform.position);
        }

        [UnityTest]
        public IEnumerator AnAgentWaitsAtAJump()
        {
            Bridge().Level3D.JumpDistance = 2;
            Box(new Vector3(21.5f, 2.875f, 10), new Vector3(4, 0.25f, 4));
            var agent = Add<WayfieldAgent>(Over);
            agent.WaitsAtLinks = true;
            agent.GoTo(new Vector3(22, 3, 10));
            yield return WaitFor(agent, AgentState.AtLink);
            Assert.AreEqual(Map.JumpLinkId, agent.Info.Value.Link.LinkUserId);
            Assert.Greater(agent.LinkEnd.Value.x, 19.5);
            agent.TakeLink();
            yield return WaitFor(agent, AgentState.Arrived);
            AssertNear(new Vector3(22, 3, 10), agent.transform.position);
        }
    }
}
