#nullable enable

namespace Wayfield.Unity
{
    /// <summary>How some colliders lie on a grid's cells.</summary>
    internal interface IColliderTest
    {
        /// <summary>False only if none covers one of the cells, or parts one from a neighbour ahead.</summary>
        bool AreNear(CellRect cells);

        bool Covers(Cell cell);

        /// <summary>Whether one lies between a cell and a neighbour ahead of it.</summary>
        bool Parts(Cell from, Cell to);
    }
}
