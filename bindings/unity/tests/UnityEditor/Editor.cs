// Test-only declarations of the parts of the editor's API that the package uses.
using System;
using System.Runtime.CompilerServices;
using UnityEngine;

[assembly: InternalsVisibleTo("Checks")]

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public enum GizmoType { Selected = 4, NonSelected = 32 }

    public enum MessageType { Warning = 2, Error = 3 }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class InitializeOnLoadMethodAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class DrawGizmo : Attribute
    {
        public DrawGizmo(GizmoType gizmo) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType) { }
        public CustomEditor(Type inspectedType, bool editorForChildClasses) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CanEditMultipleObjects : Attribute { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Announce() => beforeAssemblyReload?.Invoke();
    }

    public static class EditorApplication
    {
        public static event Action quitting;
        public static event Action<PlayModeStateChange> playModeStateChanged;

        internal static void Quit() => quitting?.Invoke();
        internal static void Announce(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    }

    public class SceneView : ScriptableObject
    {
        public static SceneView lastActiveSceneView { get; internal set; }

        public Vector3 pivot { get; set; }

        public static void RepaintAll() { }
    }

    public class SerializedObject
    {
        public void Update() { }
        public bool ApplyModifiedProperties() => false;
    }

    public class Editor : ScriptableObject
    {
        public UnityEngine.Object target { get; set; }
        public SerializedObject serializedObject { get; } = new SerializedObject();

        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;

        protected internal static void DrawPropertiesExcluding(SerializedObject obj, params string[] propertyToExclude) { }
    }

    public static class EditorGUILayout
    {
        internal static string Help;

        public static void HelpBox(string message, MessageType type) => Help = message;
    }
}
