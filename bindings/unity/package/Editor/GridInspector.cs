#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Wayfield.Unity.Editor
{
    /// <summary>Shows the settings of the chosen source alone, and a button that bakes.</summary>
    [CustomEditor(typeof(WayfieldGrid))]
    internal sealed class GridInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            var grid = (WayfieldGrid)target;
            string used = grid.Source switch
            {
                GridSource.Tilemaps => nameof(grid.Tilemaps),
                GridSource.Level3D => nameof(grid.Level3D),
                _ => nameof(grid.Colliders),
            };
            string[] hidden = { "m_Script", nameof(grid.Tilemaps), nameof(grid.Colliders), nameof(grid.Level3D) };
            serializedObject.Update();
            DrawPropertiesExcluding(serializedObject, Array.FindAll(hidden, name => name != used));
            serializedObject.ApplyModifiedProperties();
            if (GUILayout.Button(Application.isPlaying ? "Bake" : "Preview"))
            {
                Bake(grid);
            }
            if (grid.Problem is string problem)
            {
                EditorGUILayout.HelpBox(problem, MessageType.Error);
            }
        }

        private static void Bake(WayfieldGrid grid)
        {
            try
            {
                grid.Bake();
                SceneView.RepaintAll();
            }
            catch (Exception error)
                when (error is InvalidOperationException or WayfieldException or WayfieldLoadException)
            {
                // The grid's Problem shows it.
            }
        }

        // Outside play the grid gets no message that would free its preview.
        private void OnDisable()
        {
            if (!Application.isPlaying && target is WayfieldGrid grid)
            {
                grid.Clear();
            }
        }
    }
}
