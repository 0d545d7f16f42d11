namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    /// <summary>As in Unity, what a listener throws skips the later ones and goes to the caller.</summary>
    [System.Serializable]
    public class UnityEvent<T0>
    {
        private UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}
