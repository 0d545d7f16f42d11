#nullable enable
using UnityEditor;
using UnityEngine;

namespace Wayfield.Unity.Editor
{
    /// <summary>Shows why an agent, obstacle or link does not work, above its settings.</summary>
    [CustomEditor(typeof(GridMember), true)]
    [CanEditMultipleObjects]
    internal sealed class MemberInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            var member = (GridMember)target;
            if (member.Problem is string problem)
            {
                EditorGUILayout.HelpBox(problem, MessageType.Error);
            }
            else if (member is WayfieldAgent agent && WarningFor(agent) is string warning)
            {
                EditorGUILayout.HelpBox(warning, MessageType.Warning);
            }
            DrawDefaultInspector();
        }

        private static string? WarningFor(WayfieldAgent agent) => agent.Movement switch
        {
            AgentMovement.Transform when HasDynamicBody(agent) =>
                "Its dynamic body and the grid will both move it. Set Movement to that body, or make the body kinematic.",
            AgentMovement.Rigidbody when agent.TryGetComponent(out Rigidbody body) && !body.isKinematic && !body.freezeRotation =>
                "Its Rigidbody can tip over. Freeze its rotation.",
            AgentMovement.Rigidbody2D when HasDynamicBody(agent)
                && agent.TryGetComponent(out Rigidbody2D flat) && flat.gravityScale != 0 =>
                "Gravity will drag it down the map. Set the Gravity Scale of its Rigidbody2D to 0.",
            _ => null,
        };

        private static bool HasDynamicBody(WayfieldAgent agent) =>
            (agent.TryGetComponent(out Rigidbody body) && !body.isKinematic)
            || (agent.TryGetComponent(out Rigidbody2D flat) && flat.bodyType == RigidbodyType2D.Dynamic);
    }
}
