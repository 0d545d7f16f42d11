namespace UnityEngine
{
    public class AsyncOperation { }
}

namespace UnityEngine.SceneManagement
{
    /// <summary>All scenes share their physics, as they do by default.</summary>
    public struct Scene
    {
        internal int Number;

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Number == rhs.Number;
        public static bool operator !=(Scene lhs, Scene rhs) => lhs.Number != rhs.Number;

        public override bool Equals(object other) => other is Scene scene && scene == this;
        public override int GetHashCode() => Number;
    }

    public class SceneManager
    {
        private static int made;

        public static Scene CreateScene(string sceneName) => new Scene { Number = ++made };

        public static void MoveGameObjectToScene(GameObject go, Scene scene)
        {
            foreach (GameObject member in go.Tree())
            {
                member.scene = scene;
            }
        }

        public static AsyncOperation UnloadSceneAsync(Scene scene)
        {
            Object.Scene.FindAll(part => part.gameObject.scene == scene).ForEach(part => Object.Destroy(part.gameObject));
            return new AsyncOperation();
        }
    }
}
