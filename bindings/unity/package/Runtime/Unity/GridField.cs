#nullable enable
using System;

namespace Wayfield.Unity
{
    /// <summary>
    /// A flow field that its grid makes again for each new map, so that agents go on following it. It comes from
    /// <see cref="WayfieldGrid.CreateField(UnityEngine.Vector3, int)"/>.
    /// </summary>
    public sealed class GridField : IDisposable
    {
        private readonly WayfieldGrid grid;
        private readonly Func<Map, FlowField> make;

        internal GridField(WayfieldGrid grid, Func<Map, FlowField> make) => (this.grid, this.make) = (grid, make);

        /// <summary>The field of the grid's present map. It is the grid's, and goes with that map.</summary>
        public FlowField Field => On(grid.Ready());

        /// <summary>Whether it has been disposed of.</summary>
        public bool IsDisposed { get; private set; }

        /// <summary>Frees the field. Agents that follow it become idle.</summary>
        public void Dispose()
        {
            IsDisposed = true;
            if (grid.Baked is Simulation baked && baked.Fields.Remove(this, out FlowField? field))
            {
                field.Dispose();
            }
        }

        internal FlowField On(Simulation simulation)
        {
            if (IsDisposed)
            {
                throw new ObjectDisposedException(nameof(GridField));
            }
            if (simulation != grid.Baked)
            {
                throw new ArgumentException("The field is of another grid.");
            }
            if (!simulation.Fields.TryGetValue(this, out FlowField? field) || field.IsDisposed)
            {
                field = make(simulation.Map) ?? throw new InvalidOperationException("The field's function gave null.");
                simulation.Fields[this] = field;
            }
            return field;
        }
    }
}
