#nullable enable

namespace Wayfield.Unity
{
    /// <summary>What is known of one agent of a crowd. It outlasts the crowd, and so a change of map.</summary>
    internal sealed class CrowdAgent
    {
        /// <summary>The simulation whose crowd it is in.</summary>
        public Simulation? Home { get; set; }

        /// <summary>Its place in the lists of that crowd.</summary>
        public int Index { get; set; }

        public AgentId Id { get; set; }

        /// <summary>The settings that the crowd last accepted, with no position or heading.</summary>
        public AgentOptions Settings { get; set; }

        public WorldPoint Position { get; set; }

        /// <summary>On a level, the height of its ground.</summary>
        public float Height { get; set; }

        public WorldPoint Velocity { get; set; }

        public WorldPoint Heading { get; set; }

        public AgentState State { get; private set; }

        /// <summary>Whether a step brought it to its state, and the game has yet to hear of it.</summary>
        public bool HasEvent { get; set; }

        /// <summary>Whether the crowd has forgotten its order, by being new or by changing its profile.</summary>
        public bool HasLostOrder { get; set; }

        /// <summary>Whether it had arrived when it lost its order. It stays so, though idle to the crowd.</summary>
        public bool IsDone { get; set; }

        public bool IsPlaced => Home is { IsDisposed: false };

        public void SetState(AgentState state, bool isEvent = false)
        {
            if (state != State && !IsDone)
            {
                (State, HasEvent) = (state, isEvent);
            }
        }

        public void LoseOrder()
        {
            (HasLostOrder, IsDone) = (true, State == AgentState.Arrived);
            SetState(State == AgentState.Idle ? AgentState.Idle : AgentState.Moving);
        }

        /// <summary>Takes the state that an order leads to, while there is no crowd to give it to.</summary>
        public void Await(OrderKind order)
        {
            (HasLostOrder, IsDone) = (true, false);
            SetState(order == OrderKind.Stop ? AgentState.Idle : AgentState.Moving);
        }
    }
}
