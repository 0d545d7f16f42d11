using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum FindObjectsSortMode { None }

    public class Object
    {
        /// <summary>The components of all scenes.</summary>
        internal static readonly List<Component> Scene = new List<Component>();

        /// <summary>What is to be destroyed at the end of the frame.</summary>
        internal static readonly Queue<Object> Doomed = new Queue<Object>();

        internal bool IsDestroyed;

        public virtual string name { get; set; } = "";

        public static bool operator ==(Object x, Object y) => ReferenceEquals(Living(x), Living(y));
        public static bool operator !=(Object x, Object y) => !(x == y);

        /// <summary>Unity promises no order, so this gives the newest first.</summary>
        public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object =>
            Scene.Where(part => part.gameObject.activeInHierarchy).OfType<T>().Reverse().ToArray();

        public static void Destroy(Object obj) => Doomed.Enqueue(obj);

        public static void DestroyImmediate(Object obj)
        {
            if (obj == null)
            {
                return;
            }
            if (obj is GameObject whole)
            {
                whole.SetActive(false);
                whole.transform.Children.ToList().ForEach(child => DestroyImmediate(child.gameObject));
                whole.transform.parent?.Children.Remove(whole.transform);
                whole.Parts.ToList().ForEach(DestroyImmediate);
            }
            if (obj is Behaviour script)
            {
                script.enabled = false;
                script.Send("OnDestroy");
            }
            if (obj is Component part)
            {
                part.Owner.Parts.Remove(part);
                Scene.Remove(part);
            }
            obj.IsDestroyed = true;
        }

        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        private static Object Living(Object any) => any is null || any.IsDestroyed ? null : any;
    }

    public class MissingReferenceException : Exception { }

    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Parts = new List<Component>();
        private bool isActive = true;

        public GameObject(string name)
        {
            (this.name, transform) = (name, new Transform { Owner = this });
            Parts.Add(transform);
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public Scene scene { get; internal set; }
        public bool activeInHierarchy => isActive && (transform.parent is null || transform.parent.Owner.activeInHierarchy);

        /// <summary>Only a cube gets its mesh.</summary>
        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject($"{type}");
            made.AddComponent<MeshFilter>().sharedMesh = type == PrimitiveType.Cube ? Mesh.Cube : null;
            made.AddComponent<MeshRenderer>();
            _ = type switch
            {
                PrimitiveType.Cube => made.AddComponent<BoxCollider>(),
                PrimitiveType.Sphere => made.AddComponent<SphereCollider>(),
                _ => (Collider)made.AddComponent<CapsuleCollider>(),
            };
            return made;
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            Tree().Where(member => includeInactive || member.activeInHierarchy).SelectMany(member => member.Parts).OfType<T>().ToArray();

        public void SetActive(bool value)
        {
            isActive = value;
            Tree().SelectMany(member => member.Parts).OfType<Behaviour>().ToList().ForEach(script => script.Notify());
        }

        public T AddComponent<T>() where T : Component
        {
            T added = Activator.CreateInstance<T>();
            added.Owner = this;
            Parts.Add(added);
            Scene.Add(added);
            (added as Behaviour)?.Send("Awake");
            (added as Behaviour)?.Notify();
            return added;
        }

        public T GetComponent<T>()
        {
            foreach (Component part in Parts)
            {
                if (part is T found)
                {
                    return found;
                }
            }
            return default;
        }

        internal IEnumerable<GameObject> Tree() => transform.Children.SelectMany(child => child.Owner.Tree()).Prepend(this);
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => IsDestroyed ? throw new MissingReferenceException() : Owner;
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) is not null;
        public T GetComponentInParent<T>() => TryGetComponent(out T own) || transform.parent is null ? own : transform.parent.GetComponentInParent<T>();

        public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);
        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.GetComponentsInChildren<T>(includeInactive);
    }

    /// <summary>A child moves with its parent, but does not turn or scale with it.</summary>
    public class Transform : Component
    {
        /// <summary>How many times a point or vector has been transformed.</summary>
        internal static int Conversions;

        internal readonly List<Transform> Children = new List<Transform>();
        private Vector3 place;

        public Vector3 position
        {
            get => IsDestroyed ? throw new MissingReferenceException() : place;
            set
            {
                foreach (Transform child in Children)
                {
                    child.position = child.place + (value - place);
                }
                place = IsDestroyed ? throw new MissingReferenceException() : value;
            }
        }

        public Quaternion rotation { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Vector3 lossyScale => localScale;
        public Transform parent { get; private set; }
        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { Position = position, Degrees = rotation.degrees, Scale = localScale };

        public void SetParent(Transform p)
        {
            parent = p;
            p.Children.Add(this);
        }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);

        public Vector3 TransformVector(Vector3 vector)
        {
            Conversions++;
            return rotation * Vector3.Scale(vector, localScale);
        }

        public Vector3 TransformPoint(Vector3 position) => TransformVector(position) + this.position;
    }

    public class Behaviour : Component
    {
        private readonly Dictionary<string, Action> messages = new Dictionary<string, Action>();
        private bool isEnabled = true;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                isEnabled = value;
                Notify();
            }
        }

        public bool isActiveAndEnabled { get; private set; }

        internal void Notify()
        {
            if (isActiveAndEnabled != (isEnabled && Owner.activeInHierarchy))
            {
                isActiveAndEnabled = !isActiveAndEnabled;
                Send(isActiveAndEnabled ? "OnEnable" : "OnDisable");
            }
        }

        /// <summary>Calls a message method by name, and logs what it throws.</summary>
        internal void Send(string message)
        {
            if (!messages.TryGetValue(message, out Action call))
            {
                MethodInfo method = GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic);
                messages[message] = call = (Action)method?.CreateDelegate(typeof(Action), this);
            }
            try
            {
                call?.Invoke();
            }
            catch (Exception error)
            {
                Debug.LogException(error, this);
            }
        }
    }

    public sealed class Coroutine { }

    public class MonoBehaviour : Behaviour
    {
        internal System.Collections.IEnumerator Routine;

        /// <summary>A script has one at a time, which can wait only for the next frame.</summary>
        public Coroutine StartCoroutine(System.Collections.IEnumerator routine)
        {
            Routine = routine.MoveNext() ? routine : null;
            return new Coroutine();
        }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main => Scene.OfType<Camera>().FirstOrDefault();
    }

    public static class Time
    {
        public static float deltaTime { get; internal set; }
        public static float time { get; internal set; }
        public static float fixedDeltaTime => 0.02f;
        public static float timeScale { get; set; } = 1;
        public static float captureDeltaTime { get; set; }
    }

    public static class Application
    {
        public static bool isPlaying { get; internal set; } = true;
    }

    public enum LogType { Warning = 2, Exception = 4 }

    public static class Debug
    {
        internal static readonly List<(Exception Error, Object Context)> Logged = new List<(Exception, Object)>();
        internal static readonly List<string> Warnings = new List<string>();

        public static void LogWarning(object message, Object context) => Warnings.Add($"{message}");
        public static void LogException(Exception exception, Object context) => Logged.Add((exception, context));
    }

    public static class Gizmos
    {
        internal static readonly List<(string Colour, Vector3 From, Vector3 To)> Lines = new List<(string, Vector3, Vector3)>();

        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Lines.Add((color.Name, from, to));
    }

    public sealed class GUILayoutOption { }

    public static class GUILayout
    {
        internal static string Pressed;

        public static bool Button(string text, params GUILayoutOption[] options) => text == Pressed;
    }
}
