#nullable enable

namespace Wayfield.Unity
{
    /// <summary>What moves a <see cref="WayfieldAgent"/>.</summary>
    public enum AgentMovement
    {
        /// <summary>The grid sets its position. Only the map and other agents stop it.</summary>
        Transform,

        /// <summary>Its Rigidbody, at each physics step.</summary>
        Rigidbody,

        /// <summary>Its Rigidbody2D, at each physics step.</summary>
        Rigidbody2D,

        /// <summary>Its CharacterController, each frame.</summary>
        CharacterController,

        /// <summary>The game's own script, which reads <see cref="WayfieldAgent.DesiredVelocity"/>.</summary>
        Script,
    }
}
