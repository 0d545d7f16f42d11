using System;
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfield.Unity.Tests
{
    public sealed class MovementTests : SceneFixture
    {
        [UnityTest]
        public IEnumerator EachBodyCrossesALinkAndArrives(
            [Values("Rigidbody", "Kinematic", "CharacterController", "Script")] string kind, [Values(25, 144)] int framesASecond)
        {
            Time.captureDeltaTime = 1f / framesASecond;
            Yard();
            Wall(20);
            Add<WayfieldLink>(At(9.5f, 5.5f));
            WayfieldAgent agent = Unit(kind, 7, 3);
            agent.Acceleration = framesASecond > 100 ? 0 : 16;
            agent.Blocked.AddListener(_ => Assert.IsTrue(false, "It was blocked."));
            agent.GoTo(At(14, 5));
            void Drive() => agent.transform.position += agent.DesiredVelocity * Time.deltaTime;
            Action eachFrame = kind == "Script" ? Drive : (Action)null;
            yield return WaitFor(agent, AgentState.Arrived, eachFrame);
            yield return Wait(0.5f, eachFrame);
            AssertNear(new Vector3(14, 0.5f, 5), agent.transform.position, 0.25f);
            Assert.Less(agent.Velocity.magnitude, 0.1);
        }

        [UnityTest]
        public IEnumerator ABodyStopsAtAColliderThatTheMapLacks([Values("Rigidbody", "CharacterController")] string kind)
        {
            Yard().Bake();
            Wall(20);
            WayfieldAgent agent = Unit(kind, 8, 5);
            agent.GoTo(At(14, 5));
            yield return WaitFor(agent, AgentState.Blocked);
            Assert.Less(agent.transform.position.x, 10);
        }

        [UnityTest]
        public IEnumerator ABodyFallsAndDoesNotCoastOnceDisabled([Values("Rigidbody", "CharacterController")] string kind)
        {
            Yard();
            WayfieldAgent agent = Unit(kind, 2, 5);
            agent.Warp(new Vector3(2, 3, 5));
            agent.GoTo(At(18, 5));
            yield return Wait(1.5f);
            Assert.AreEqual(0.5, agent.transform.position.y, 0.15);
            Assert.Greater(agent.Velocity.x, 3);
            agent.enabled = false;
            Vector3 left = agent.transform.position;
            yield return Wait(0.5f);
            AssertNear(left, agent.transform.position);
            agent.enabled = true;
            yield return Wait(0.2f);
            agent.Warp(new Vector3(16, 0.6f, 15));
            yield return Wait(0.1f);
            AssertNear(At(16, 15), agent.transform.position, 1.2f);
        }

        [UnityTest]
        public IEnumerator ARigidbody2DGoesRoundAWall(
            [Values(RigidbodyType2D.Dynamic, RigidbodyType2D.Kinematic)] RigidbodyType2D type)
        {
            Add<WayfieldGrid>().Source = GridSource.Colliders2D;
            Add<BoxCollider2D>(new Vector3(0.5f, 0, 0)).size = new Vector2(1, 4);
            var agent = Add<WayfieldAgent>(new Vector3(-3, 0, 0));
            agent.gameObject.AddComponent<BoxCollider2D>().size = new Vector2(0.3f, 0.3f);
            var body = agent.gameObject.AddComponent<Rigidbody2D>();
            (body.bodyType, body.gravityScale, body.freezeRotation) = (type, 0, true);
            (agent.Movement, agent.Facing) = (AgentMovement.Rigidbody2D, AgentFacing.Right);
            agent.GoTo(new Vector3(4, 0, 0));
            yield return WaitFor(agent, AgentState.Arrived);
            yield return Wait(0.3f);
            AssertNear(new Vector3(4, 0, 0), agent.transform.position, 0.25f);
            AssertNear(agent.Heading, agent.transform.rotation * new Vector3(1, 0, 0));
        }

        [UnityTest]
        public IEnumerator AnAgentClimbsOntoTheBridgeThatItIsUnder([Values("Transform", "Kinematic")] string kind)
        {
            Bridge();
            WayfieldAgent agent = Unit(kind, 14, 10);
            agent.BaseOffset = 0.5f;
            agent.GoTo(new Vector3(14, 3, 10));
            (int onStairs, int offGround) = (0, 0);
            void Watch()
            {
                Vector3 at = agent.transform.position;
                bool isOnStairs = at.x > 4.5f && at.x < 9.5f && Math.Abs(at.z - 10) < 1.9f;
                onStairs += isOnStairs ? 1 : 0;
                offGround += isOnStairs && Math.Abs(at.y - 0.5f - (((at.x - 4) / 2) + 0.125f)) > 0.3f ? 1 : 0;
            }
            yield return WaitFor(agent, AgentState.Arrived, Watch);
            yield return Wait(0.2f);
            AssertNear(new Vector3(14, 3.5f, 10), agent.transform.position, 0.25f);
            Assert.Greater(onStairs, 20);
            Assert.AreEqual(0, offGround);
        }

        [UnityTest]
        public IEnumerator EachBodyDropsOffABridgeAndWalksUnderIt(
            [Values("Transform", "Rigidbody", "Kinematic", "CharacterController", "Script")] string kind)
        {
            Bridge().Level3D.DropHeight = 4;
            WayfieldAgent agent = Unit(kind, 14, 10);
            agent.transform.position += new Vector3(0, 3, 0);
            agent.BaseOffset = kind is "Transform" or "Kinematic" ? 0.5f : 0;
            agent.GoTo(At(14, 10));
            float leastX = 14;
            void Drive()
            {
                agent.transform.position += agent.DesiredVelocity * (kind == "Script" ? Time.deltaTime : 0);
                leastX = Math.Min(leastX, agent.transform.position.x);
            }
            yield return WaitFor(agent, AgentState.Arrived, Drive);
            AssertNear(new Vector3(14, 0.5f, 10), agent.transform.position, 0.3f);
            Assert.Greater(leastX, 10);
        }

        [UnityTest]
        public IEnumerator AnAgentTurnsAtItsSpeedFromTheWayThatItFaced(
            [Values(AgentFacing.Forward, AgentFacing.Right)] AgentFacing facing)
        {
            Yard();
            var agent = Add<WayfieldAgent>(At(10, 10));
            Vector3 axis = facing == AgentFacing.Forward ? At(0, 1) : At(1, 0);
            agent.transform.rotation = Quaternion.Euler(0, facing == AgentFacing.Forward ? 180 : 90, 0);
            (agent.Facing, agent.TurnSpeed) = (facing, 90);
            yield return Wait(0.1f);
            AssertNear(At(0, -1), agent.transform.rotation * axis, 0.01f);
            agent.GoTo(At(2, 10));
            yield return Wait(0.5f);
            AssertNear(At(-0.71f, -0.71f), agent.transform.rotation * axis);
            yield return Wait(1.5f);
            AssertNear(At(-1, 0), agent.transform.rotation * axis);
        }

        [UnityTest]
        public IEnumerator WhoGivesWayFollowsTheSettings([Values("none", "holds", "team", "priority", "layers")] string setting)
        {
            Yard();
            Box(new Vector3(10, 1, 2.5f), new Vector3(20, 2, 5));
            Box(new Vector3(10, 1, 13), new Vector3(20, 2, 14));
            (WayfieldAgent mover, WayfieldAgent stander) = (Add<WayfieldAgent>(At(2, 5.5f)), Add<WayfieldAgent>(At(5, 5.5f)));
            (mover.Radius, stander.Radius) = (0.4f, 0.4f);
            yield return null;
            (stander.HoldsPosition, stander.Team, stander.Priority) =
                (setting == "holds", setting == "team" ? 1 : 0, setting == "priority" ? 1 : 0);
            if (setting == "layers")
            {
                (stander.AvoidanceLayers, mover.IgnoredLayers, stander.IgnoredLayers) = (1 << 4, 1 << 4, 1);
            }
            mover.GoTo(At(10, 5.5f));
            yield return Wait(6);
            Assert.AreEqual(setting == "none", Vector3.Distance(stander.transform.position, At(5, 5.5f)) > 0.3f);
            Assert.AreEqual(setting is "none" or "layers", mover.transform.position.x > 6);
        }

        /// <summary>A unit that stands on the floor, one high and half as wide.</summary>
        private WayfieldAgent Unit(string kind, float x, float z)
        {
            var (centre, movement) = (new Vector3(x, 0.5f, z), AgentMovement.CharacterController);
            GameObject unit;
            if (kind == "CharacterController")
            {
                var controller = Add<CharacterController>(new Vector3(x, 0.6f, z));
                (controller.radius, controller.height, unit) = (0.25f, 1, controller.gameObject);
            }
            else if (kind is "Rigidbody" or "Kinematic")
            {
                var body = Box(centre, new Vector3(0.4f, 1, 0.4f)).gameObject.AddComponent<Rigidbody>();
                (body.isKinematic, body.freezeRotation, unit, movement) =
                    (kind == "Kinematic", true, body.gameObject, AgentMovement.Rigidbody);
            }
            else
            {
                unit = Box(centre, new Vector3(0.4f, 1, 0.4f)).gameObject;
                movement = kind == "Script" ? AgentMovement.Script : AgentMovement.Transform;
            }
            var agent = unit.AddComponent<WayfieldAgent>();
            (agent.Movement, agent.Radius) = (movement, 0.4f);
            return agent;
        }
    }
}
