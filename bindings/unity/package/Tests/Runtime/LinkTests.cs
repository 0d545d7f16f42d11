using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfield.Unity.Tests
{
    public sealed class LinkTests : SceneFixture
    {
        [UnityTest]
        public IEnumerator AScriptPlaysTheCrossingOfALink()
        {
            Yard();
            Wall(20);
            var link = Add<WayfieldLink>(At(9.5f, 5.5f));
            link.Destination = Place(At(14.5f, 9.5f)).transform;
            var agent = Add<WayfieldAgent>(At(6, 5));
            var reached = new List<WayfieldLink>();
            agent.WaitsAtLinks = true;
            agent.LinkReached.AddListener(waiting => reached.Add(waiting.Link));
            agent.GoTo(At(16, 9));
            yield return WaitFor(agent, AgentState.AtLink);
            AssertNear(At(14.5f, 9.5f), agent.LinkEnd.Value);
            Vector3 start = agent.transform.position;
            int frames = 0;
            yield return Wait(0.5f, () =>
                (agent.transform.position, frames) = (agent.transform.position + At(0.2f, 0), frames + 1));
            AssertNear(start + At(0.2f * frames, 0), agent.transform.position, 0.01f);
            Assert.AreEqual(AgentState.AtLink, agent.State);
            agent.TakeLink();
            AssertNear(At(14.5f, 9.5f), agent.transform.position);
            Assert.IsNull(agent.Link);
            yield return WaitFor(agent, AgentState.Arrived);
            Assert.AreEqual(1, reached.Count);
            Assert.AreSame(link, reached[0]);
        }

        [UnityTest]
        public IEnumerator AnAgentThatIsWarpedFromALinkWaitsThereNoMore()
        {
            Yard();
            Wall(20);
            Add<WayfieldLink>(At(9.5f, 5.5f));
            var agent = Add<WayfieldAgent>(At(8, 5));
            agent.WaitsAtLinks = true;
            agent.GoTo(At(16, 9));
            yield return WaitFor(agent, AgentState.AtLink);
            agent.Warp(At(16, 15));
            yield return WaitFor(agent, AgentState.Arrived);
            AssertNear(At(16, 9), agent.transform.position);
        }

        [UnityTest]
        public IEnumerator ALinkFollowsItsSettings()
        {
            WayfieldGrid grid = Yard();
            Wall(20);
            grid.Profiles.AddRange(new[] { new GridProfile(), new GridProfile() });
            var link = Add<WayfieldLink>(At(9.5f, 5.5f));
            var corners = new List<Vector3>();
            bool Leads(float from, float to, int profile = 0) =>
                grid.FindPath(At(from, 2), At(to, 2), corners, profile: profile).HasPath;
            string Ways() => $"{Leads(2, 18)} {Leads(18, 2)} {Leads(2, 18, 1)}";
            Assert.AreEqual("True True True", Ways());
            link.TwoWay = false;
            link.Profiles.Add(0);
            yield return null;
            Assert.AreEqual("True False False", Ways());
            ExpectLog(LogType.Exception, "profile 64");
            link.Profiles[0] = 64;
            yield return Wait(0.2f);
            Assert.AreEqual("True False False", Ways());
            StringAssert.Contains("profile 64", link.Problem);
            link.Profiles.Clear();
            grid.Colliders.Size = new Vector2Int(22, 20);
            yield return null;
            Assert.AreEqual("True False True", Ways());
            link.transform.position = At(2.5f, 5.5f);
            yield return null;
            Assert.AreEqual("False False False", Ways());
            link.enabled = false;
            Assert.AreEqual(0, grid.Map.Links.Count);
        }
    }
}
