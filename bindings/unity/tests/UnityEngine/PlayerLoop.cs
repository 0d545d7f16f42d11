using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.Tilemaps;

namespace UnityEngine
{
    /// <summary>Sends Unity's messages in their documented order. Only <see cref="StartScripts"/> allocates.</summary>
    internal static class PlayerLoop
    {
        private static readonly HashSet<Behaviour> Started = new HashSet<Behaviour>();
        private static MonoBehaviour[] scripts;
        private static float physicsOwed;

        /// <summary>Takes in the scripts that have been added.</summary>
        public static void StartScripts()
        {
            scripts = Object.Scene.OfType<MonoBehaviour>()
                .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToArray();
            scripts.Where(script => script.isActiveAndEnabled && Started.Add(script)).ToList().ForEach(script => script.Send("Start"));
        }

        /// <summary>Runs a frame as far as where coroutines go on.</summary>
        public static void Update()
        {
            Time.deltaTime = (Time.captureDeltaTime > 0 ? Time.captureDeltaTime : 0.05f) * Time.timeScale;
            Time.time += Time.deltaTime;
            for (physicsOwed += Time.deltaTime; physicsOwed >= Time.fixedDeltaTime; physicsOwed -= Time.fixedDeltaTime)
            {
                Broadcast("FixedUpdate");
                foreach (Component part in Object.Scene)
                {
                    (part as Rigidbody)?.Simulate();
                    (part as Rigidbody2D)?.Simulate();
                }
            }
            Broadcast("Update");
            foreach (MonoBehaviour script in scripts)
            {
                script.Routine = script.isActiveAndEnabled && script.Routine?.MoveNext() == true ? script.Routine : null;
            }
        }

        public static void EndFrame()
        {
            while (Object.Doomed.TryDequeue(out Object doomed))
            {
                Object.DestroyImmediate(doomed);
            }
            foreach (Component part in Object.Scene)
            {
                if (part is TilemapCollider2D { hasTilemapChanges: true } tiles)
                {
                    tiles.ProcessTilemapChanges();
                }
            }
        }

        private static void Broadcast(string message)
        {
            foreach (MonoBehaviour script in scripts)
            {
                if (script.isActiveAndEnabled)
                {
                    script.Send(message);
                }
            }
        }
    }
}
