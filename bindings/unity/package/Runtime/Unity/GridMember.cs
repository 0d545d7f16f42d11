#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Wayfield.Unity
{
    /// <summary>
    /// An agent, obstacle, link or piece of scenery. It is on its grid while both are enabled, whichever was first. Games cannot derive
    /// from it or from them, since a subclass's own OnEnable would hide the one that joins the grid.
    /// </summary>
    public abstract class GridMember : MonoBehaviour
    {
        private const string NoGrid =
            "There is no enabled Wayfield Grid for it. Add one to its scene, set its Grid, or tick a grid's Serves Other Scenes.";

        private static readonly HashSet<GridMember> Enabled = new HashSet<GridMember>();

        // Unity sends no message when an object changes scene. These have no grid, or may need another.
        private static readonly HashSet<GridMember> Unsettled = new HashSet<GridMember>();

        [SerializeField]
        [Tooltip("Leave empty for the first enabled grid of its scene.")]
        private WayfieldGrid? grid;

        [NonSerialized]
        private WayfieldGrid? settledGrid;

        [NonSerialized]
        private Scene settledScene;

        [NonSerialized]
        private string? refusal;

        [NonSerialized]
        private bool hasWarned;

        private Simulation? placedOn;
        private int triedAtChange;

        private protected GridMember()
        {
        }

        /// <summary>
        /// Its grid. If none is set, or it is destroyed, that is the first enabled one of its scene, or else one that
        /// <see cref="WayfieldGrid.ServesOtherScenes"/>.
        /// </summary>
        public WayfieldGrid? Grid
        {
            get => grid != null ? grid : WayfieldGrid.For(gameObject.scene);
            set
            {
                grid = value;
                Settle();
                if (Enabled.Contains(this))
                {
                    Unsettled.Add(this);
                }
            }
        }

        /// <summary>Why it does not work as it is set, or null. A refusal is also logged, once.</summary>
        public virtual string? Problem => Host is null ? (Enabled.Contains(this) ? NoGrid : null)
            : refusal ?? (Host.Baked is null ? Host.Problem : null);

        /// <summary>The grid that it is on now.</summary>
        internal WayfieldGrid? Host { get; private set; }

        internal static void SettleAll()
        {
            foreach (GridMember member in Enabled)
            {
                member.Settle();
                if (member.Host is null)
                {
                    Unsettled.Add(member);
                }
            }
        }

        /// <summary>Finds a grid for each member that may need one. Running grids call it each frame.</summary>
        internal static void SettleStrays()
        {
            foreach (GridMember member in Unsettled)
            {
                member.Settle();
                if (member.Host is null && member.grid == null && !member.hasWarned)
                {
                    member.hasWarned = true;
                    Debug.LogWarning($"{member.name}: {NoGrid}", member);
                }
            }
            Unsettled.RemoveWhere(static member => member.Host is not null);
        }

        /// <summary>Sends the members of a grid that is being destroyed to another.</summary>
        internal static void Forget(WayfieldGrid gone)
        {
            foreach (GridMember member in Enabled)
            {
                if (ReferenceEquals(member.grid, gone))
                {
                    member.Grid = null;
                }
            }
        }

        /// <summary>
        /// Brings the map up to date with the component. A refusal is logged, and stops no other member.
        /// </summary>
        internal void TryPlace(Simulation simulation)
        {
            bool isDue = HasChanged() || simulation != placedOn || (refusal != null && triedAtChange != simulation.GroundChanges);
            if (!ReferenceEquals(grid, settledGrid) || (isDue && gameObject.scene != settledScene))
            {
                Unsettled.Add(this);
            }
            if (!isDue)
            {
                return;
            }
            (placedOn, triedAtChange) = (simulation, simulation.GroundChanges);
            try
            {
                Place(simulation);
                refusal = null;
            }
            catch (Exception error) when (error is WayfieldException or ArgumentException or InvalidOperationException)
            {
                LogOnce(error, ref refusal);
            }
        }

        /// <summary>Whether anything that <see cref="Place"/> reads may differ from when this was last asked.</summary>
        private protected abstract bool HasChanged();

        private protected abstract void Place(Simulation simulation);

        private protected abstract void Leave();

        private protected virtual void Deactivate()
        {
        }

        private protected void LogOnce(Exception error, ref string? last)
        {
            if (error.Message != last)
            {
                last = error.Message;
                Debug.LogException(error, this);
            }
        }

        private protected void OnEnable()
        {
            Enabled.Add(this);
            Unsettled.Add(this);
            Settle();
        }

        private protected void OnDisable()
        {
            Enabled.Remove(this);
            Unsettled.Remove(this);
            Settle();
            if (!gameObject.activeInHierarchy)
            {
                Deactivate();
            }
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ResetStatics()
        {
            Enabled.Clear();
            Unsettled.Clear();
        }

        private void Settle()
        {
            (settledGrid, settledScene) = (grid, gameObject.scene);
            WayfieldGrid? wanted = Grid;
            WayfieldGrid? host = Enabled.Contains(this) && wanted != null && wanted.IsRunning ? wanted : null;
            // Unity's == would take a destroyed host for none.
            if (ReferenceEquals(host, Host))
            {
                return;
            }
            if (Host is not null)
            {
                Host.Remove(this);
                Leave();
            }
            (Host, placedOn, refusal) = (host, null, null);
            host?.Add(this);
        }
    }
}
