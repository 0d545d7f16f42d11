#nullable enable

namespace Wayfield.Unity
{
    /// <summary>What a grid is baked from. Settings that cannot be baked throw, and name the cause.</summary>
    internal interface ITerrainSource
    {
        /// <summary>A number that changes with the settings. It allocates nothing, as it is taken each frame.</summary>
        int Fingerprint();

        /// <summary>The plane to take if the grid names none.</summary>
        GroundPlane NaturalPlane(WayfieldGrid grid);

        GridGeometry Measure(WayfieldGrid grid, GroundPlane plane);

        TerrainPatch Read(WayfieldGrid grid, GroundPlane plane, GridGeometry geometry, CellRect cells);
    }
}
