#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.Serialization;
using UnityEngine.Tilemaps;

namespace Wayfield.Unity
{
    /// <summary>What a <see cref="WayfieldGrid"/> is baked from.</summary>
    public enum GridSource
    {
        /// <summary>Rectangular, isometric or hexagonal tilemaps.</summary>
        Tilemaps,

        /// <summary>2D colliders, on the XY plane.</summary>
        Colliders2D,

        /// <summary>3D colliders, as walls on flat ground.</summary>
        Colliders3D,

        /// <summary>Colliders, meshes and terrains, as ground with slopes, stairs and bridges.</summary>
        Level3D,
    }

    /// <summary>What the scene view draws for a selected <see cref="WayfieldGrid"/>.</summary>
    [Flags]
    public enum GridGizmos
    {
        /// <summary>Nothing.</summary>
        None = 0,

        /// <summary>Blocked cells and thin walls in red, or a level's ground in white. Terrain above 1 in yellow.</summary>
        Cells = 1,

        /// <summary>Sectors and the portals between them, in blue.</summary>
        Sectors = 2,

        /// <summary>The path of each agent, in green.</summary>
        Paths = 4,

        /// <summary>A flow field, in cyan.</summary>
        Field = 8,
    }

    /// <summary>
    /// A map that is baked from the scene when first needed. Each frame, after other scripts' Update, it moves its
    /// obstacles and links to their transforms, and steps its agents.
    /// </summary>
    [AddComponentMenu("Wayfield/Wayfield Grid")]
    [DefaultExecutionOrder(100)]
    [DisallowMultipleComponent]
    public sealed class WayfieldGrid : MonoBehaviour
    {
        /// <summary>What it is baked from. Adding the component in the editor picks what its scene has.</summary>
        public GridSource Source;

        [SerializeField]
        [FormerlySerializedAs("Plane")]
        [Tooltip("Automatic is XZ for levels and 3D colliders, XY for 2D ones, and for tilemaps the plane that they lie on.")]
        private PlaneChoice plane = PlaneChoice.Automatic;

        /// <summary>When profile 0, and any other of <see cref="Profiles"/>, may step diagonally.</summary>
        public Diagonals Diagonals;

        /// <summary>The settings for <see cref="GridSource.Tilemaps"/>.</summary>
        public TilemapSource Tilemaps = new TilemapSource();

        /// <summary>The settings for either kind of collider.</summary>
        public ColliderSource Colliders = new ColliderSource();

        /// <summary>The settings for <see cref="GridSource.Level3D"/>.</summary>
        public LevelSource Level3D = new LevelSource();

        /// <summary>Kinds of unit. Each one's place in the list is its number, so the first is the default.</summary>
        [Tooltip("Kinds of unit. Each one's place in the list is its number, so the first is the default.")]
        public List<GridProfile> Profiles = new List<GridProfile>();

        /// <summary>It also takes the agents, obstacles and links of scenes that have no enabled grid.</summary>
        [Tooltip("It also takes the agents, obstacles and links of scenes that have no enabled grid.")]
        public bool ServesOtherScenes;

        /// <summary>What the scene view draws while it is selected.</summary>
        public GridGizmos Draw = GridGizmos.Cells | GridGizmos.Field;

        private static readonly List<WayfieldGrid> Running = new List<WayfieldGrid>();

        // Obstacles, links and scenery.
        private readonly HashSet<GridMember> fixtures = new HashSet<GridMember>();
        private readonly HashSet<GridMember> newFixtures = new HashSet<GridMember>();
        private readonly Dictionary<ulong, WayfieldLink> links = new Dictionary<ulong, WayfieldLink>();

        // The game's code runs during a frame, and may add or remove agents.
        private readonly List<WayfieldAgent> agentsOfFrame = new List<WayfieldAgent>();
        private readonly List<WayfieldAgent> squad = new List<WayfieldAgent>();
        private Simulation? simulation;

        // The fingerprints of the settings that the map shows, and of those that were last tried.
        private int? bakedWith;
        private int? triedWith;
        private (bool ServesOthers, Scene Scene) settledWith;

        /// <summary>Raised for each new map, before any agent is on it. Set profiles and add links here.</summary>
        public event Action<Map>? MapCreated;

        private enum PlaneChoice
        {
            XY = GroundPlane.XY,
            XZ = GroundPlane.XZ,
            Automatic,
        }

        /// <summary>The enabled grid that has been so the longest, in any scene.</summary>
        public static WayfieldGrid? Main => Running.Count > 0 ? Running[0] : null;

        /// <summary>The world axes that it lies along. Until this is set, they follow from the source.</summary>
        public GroundPlane Plane
        {
            get => plane == PlaneChoice.Automatic && Baked is Simulation baked ? baked.Plane : ChoosePlane();
            set => plane = value is GroundPlane.XY or GroundPlane.XZ
                ? (PlaneChoice)value
                : throw new ArgumentOutOfRangeException(nameof(value), value, "A grid's Plane is XY or XZ.");
        }

        /// <summary>The map, baked if need be. It is the grid's, which disposes of it when destroyed.</summary>
        public Map Map => Ready().Map;

        /// <summary>The coordinate of the grid's object that is off its plane.</summary>
        public float Level => Plane.LevelOf(transform.position);

        /// <summary>Why the last bake of the whole grid failed, or null.</summary>
        [field: NonSerialized]
        public string? Problem { get; private set; }

        /// <summary>A field for the gizmos to draw, in place of one that agents follow.</summary>
        public FlowField? DrawnField { get; set; }

        internal HashSet<WayfieldAgent> Agents { get; } = new HashSet<WayfieldAgent>();

        internal Simulation? Baked => simulation is { IsDisposed: false } ? simulation : null;

        internal bool IsRunning => Running.Contains(this);

        private ITerrainSource Terrain => Source == GridSource.Tilemaps ? Tilemaps : (ITerrainSource)Colliders;

        /// <summary>
        /// Reads the scene again, and changes only the cells for which it gives something new. The map is kept, and
        /// grows, unless it needs another kind of cell or diagonals. If it throws, the grid is as it was.
        /// </summary>
        public void Bake()
        {
            Simulation baked;
            try
            {
                baked = Source == GridSource.Level3D ? BakeLevel() : BakeMap();
            }
            catch (Exception error)
            {
                Problem = error.Message;
                throw;
            }
            (bakedWith, triedWith, Problem) = (Fingerprint(), Fingerprint(), null);
            if (baked != simulation)
            {
                Adopt(baked);
            }
        }

        /// <summary>Reads the scene again for those of some cells that are on the map.</summary>
        public void Bake(CellRect cells)
        {
            Simulation baked = UpToDate();
            cells = TerrainPatch.Overlap(cells, baked.Map.Bounds);
            if (cells.Area > 0 && baked.Level is BakedLevel level)
            {
                BakeLevelWithin(baked, level.BoxOver(cells));
            }
            else if (cells.Area > 0)
            {
                CellRect read = TerrainPatch.Overlap(TerrainPatch.Grown(cells), baked.Geometry.Bounds);
                baked.Terrain!.Apply(Terrain.Read(this, baked.Plane, baked.Geometry, read), cells);
            }
        }

        /// <summary>Reads the scene again for the cells in and beside a box, such as a collider's bounds.</summary>
        public void Bake(Bounds bounds)
        {
            Simulation baked = UpToDate();
            (WorldPoint low, WorldPoint high) = (baked.Plane.ToPoint(bounds.min), baked.Plane.ToPoint(bounds.max));
            if (!(low.X <= high.X && low.Y <= high.Y))
            {
                throw new ArgumentException("The bounds have a negative size, or are not numbers.", nameof(bounds));
            }
            if (baked.Level != null)
            {
                BakeLevelWithin(baked, Boxes.Of(bounds));
                return;
            }
            // A corner far off the map may have no cell.
            (WorldPoint least, WorldPoint most) = baked.Geometry.BoxAround(baked.Geometry.Bounds);
            CellRect Under(float x, float y) =>
                baked.Map.WorldToCell(new WorldPoint(Math.Clamp(x, least.X, most.X), Math.Clamp(y, least.Y, most.Y)));
            CellRect bottom = TerrainPatch.Union(Under(low.X, low.Y), Under(high.X, low.Y));
            CellRect top = TerrainPatch.Union(Under(low.X, high.Y), Under(high.X, high.Y));
            Bake(TerrainPatch.Grown(TerrainPatch.Union(bottom, top)));
        }

        /// <summary>Disposes of the map, with all that scripts did to it. The next use or frame bakes a new one.</summary>
        public void Clear()
        {
            simulation?.Dispose();
            (simulation, bakedWith, triedWith, Problem) = (null, null, null, null);
        }

        /// <summary>The cell under a position. It may be off the map.</summary>
        public Cell WorldToCell(Vector3 position) => Ready().CellAt(position);

        /// <summary>The centre of a cell of the map, on the ground.</summary>
        public Vector3 CellToWorld(Cell cell)
        {
            Simulation baked = Ready();
            return baked.Plane.ToWorld(baked.Map.CellToWorld(cell), baked.Level?.GroundOf(cell) ?? Level);
        }

        /// <summary>
        /// Replaces <paramref name="corners"/> with a smooth path's, or with none. They lie on the ground of a 3D level, or
        /// else level with the start. With <paramref name="allowPartial"/>, a goal that is out of reach gives a path to the
        /// nearest cell.
        /// </summary>
        public PathInfo FindPath(
            Vector3 start,
            Vector3 goal,
            List<Vector3> corners,
            float radius = 0,
            int profile = 0,
            bool allowPartial = false)
        {
            // Even a request that throws must not leave the last one's path.
            (corners ?? throw new ArgumentNullException(nameof(corners))).Clear();
            var request = new SmoothRequest { Radius = radius, Profile = profile, AllowPartial = allowPartial };
            return Ready().FindPath(request, start, goal, corners);
        }

        /// <summary>Creates a flow field that leads to a position, on this map and on later ones.</summary>
        public GridField CreateField(Vector3 goal, int profile = 0) =>
            CreateField(map => new FlowField(map, Ready().StandAt(goal, profile), profile));

        /// <summary>Creates a flow field of any kind. The function is called now, and again for each new map.</summary>
        public GridField CreateField(Func<Map, FlowField> make)
        {
            var field = new GridField(this, make ?? throw new ArgumentNullException(nameof(make)));
            field.On(Ready());
            return field;
        }

        /// <summary>Gives agents of this grid one order, all or none. With a formation, they become a squad.</summary>
        public void Order(IReadOnlyList<WayfieldAgent> agents, in AgentOrder order) => Give(agents, new KeptOrder(order));

        /// <summary>Sends agents of this grid to a position, all or none. With a formation, they become a squad.</summary>
        public void GoTo(IReadOnlyList<WayfieldAgent> agents, Vector3 target, SquadFormation formation = default) =>
            Give(agents, new KeptOrder(AgentOrder.GoTo(default, 0, formation), target));

        /// <summary>The grid of a scene's members that name none.</summary>
        internal static WayfieldGrid? For(Scene scene)
        {
            WayfieldGrid? shared = null;
            foreach (WayfieldGrid grid in Running)
            {
                if (grid.gameObject.scene == scene)
                {
                    return grid;
                }
                shared ??= grid.ServesOtherScenes ? grid : null;
            }
            return shared;
        }

        internal WayfieldLink? LinkWith(ulong userId) => links.TryGetValue(userId, out WayfieldLink? link) ? link : null;

        internal void Add(GridMember member)
        {
            if (member is WayfieldAgent agent)
            {
                Agents.Add(agent);
                return;
            }
            fixtures.Add(member);
            newFixtures.Add(member);
            if (member is WayfieldLink link)
            {
                links.Add(link.UserId, link);
            }
            else if (member is WayfieldScenery && Baked is null)
            {
                // The level may have had nothing to bake.
                triedWith = null;
            }
        }

        internal void Remove(GridMember member)
        {
            if (member is WayfieldAgent agent)
            {
                Agents.Remove(agent);
                return;
            }
            fixtures.Remove(member);
            newFixtures.Remove(member);
            if (member is WayfieldLink link)
            {
                links.Remove(link.UserId);
            }
        }

        /// <summary>Bakes if need be, and places obstacles and links that were enabled since the last frame.</summary>
        internal Simulation Ready()
        {
            if (Baked is null)
            {
                Bake();
            }
            Simulation baked = Baked ?? throw new InvalidOperationException("MapCreated disposed of the map.");
            PlaceFixtures(newFixtures, baked);
            return baked;
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ResetStatics() => Running.Clear();

        // The editor calls it when the component is added.
        private void Reset()
        {
            bool HasAny<T>()
                where T : Component =>
                Array.Exists(FindObjectsByType<T>(FindObjectsSortMode.None), found => found.gameObject.scene == gameObject.scene);
            Source = HasAny<Tilemap>() ? GridSource.Tilemaps
                : HasAny<Collider>() ? GridSource.Level3D
                : HasAny<Collider2D>() ? GridSource.Colliders2D
                : GridSource.Tilemaps;
        }

        private void OnEnable()
        {
            // The scene may have changed while it was disabled.
            triedWith = null;
            Running.Add(this);
            GridMember.SettleAll();
        }

        private void OnDisable()
        {
            Running.Remove(this);
            GridMember.SettleAll();
        }

        private void OnDestroy()
        {
            Clear();
            GridMember.Forget(this);
        }

        private void FixedUpdate()
        {
            foreach (WayfieldAgent agent in Agents)
            {
                agent.FixedMove(Time.fixedDeltaTime);
            }
        }

        private void Update()
        {
            SettleMembers();
            BakeIfSettingsChanged();
            if (Baked is not Simulation baked)
            {
                return;
            }

            // Tell the map and the crowd what the game has changed. A chaser needs its quarry placed first.
            PlaceFixtures(fixtures, baked);
            agentsOfFrame.Clear();
            foreach (WayfieldAgent agent in Agents)
            {
                agentsOfFrame.Add(agent);
                agent.TryPlace(baked);
            }
            ForEachAgent(static agent => agent.Steer());

            if (Time.deltaTime > 0 && !baked.IsDisposed)
            {
                baked.Step(Time.deltaTime);
                ForEachAgent(static agent => agent.Move(Time.deltaTime));
                ForEachAgent(static agent => agent.RaiseEvent());
            }
        }

        private void Give(IReadOnlyList<WayfieldAgent> agents, KeptOrder order)
        {
            _ = agents ?? throw new ArgumentNullException(nameof(agents));
            Simulation baked = Ready();
            squad.Clear();
            for (int index = 0; index < agents.Count; index++)
            {
                WayfieldAgent agent = agents[index];
                if (agent == null || agent.Host != this || !agent.Join(baked))
                {
                    throw new ArgumentException($"Agent {index} is not in this grid's crowd.", nameof(agents));
                }
                squad.Add(agent);
            }
            AgentOrder given = order.For(baked, 0);
            baked.Order(squad, given, order.Destination);
            foreach (WayfieldAgent agent in squad)
            {
                agent.NoteOrder(order, baked, given);
            }
        }

        private void ForEachAgent(Action<WayfieldAgent> phase)
        {
            foreach (WayfieldAgent agent in agentsOfFrame)
            {
                if (ReferenceEquals(agent.Host, this))
                {
                    phase(agent);
                }
            }
        }

        private void SettleMembers()
        {
            if (settledWith.ServesOthers != ServesOtherScenes || settledWith.Scene != gameObject.scene)
            {
                settledWith = (ServesOtherScenes, gameObject.scene);
                GridMember.SettleAll();
            }
            GridMember.SettleStrays();
        }

        /// <summary>Tries each change of the settings once. If that fails, the map that there is goes on serving.</summary>
        private void BakeIfSettingsChanged()
        {
            if (simulation is { IsDisposed: true })
            {
                Clear();
            }
            if (triedWith == Fingerprint())
            {
                return;
            }
            triedWith = Fingerprint();
            try
            {
                Bake();
            }
            catch (Exception error)
            {
                Debug.LogException(error, this);
            }
        }

        /// <summary>Part of a map cannot be read with other settings than the rest.</summary>
        private Simulation UpToDate()
        {
            if (bakedWith != Fingerprint())
            {
                Bake();
            }
            return Ready();
        }

        private int Fingerprint()
        {
            int settings = Source == GridSource.Level3D ? Level3D.Fingerprint() : Terrain.Fingerprint();
            int hash = HashCode.Combine((int)Source, (int)plane, (int)Diagonals, settings);
            foreach (GridProfile? profile in Profiles)
            {
                hash = HashCode.Combine(hash, profile?.Fingerprint() ?? 0);
            }
            return hash;
        }

        private GroundPlane ChoosePlane() => plane != PlaneChoice.Automatic ? (GroundPlane)plane
            : Source == GridSource.Level3D ? GroundPlane.XZ
            : Terrain.NaturalPlane(this);

        /// <summary>Bakes into the map that there is if the cells line up with its own, or else into a new one.</summary>
        private Simulation BakeMap()
        {
            GroundPlane axes = ChoosePlane();
            GridGeometry geometry = Terrain.Measure(this, axes);
            Simulation? kept = Baked;
            // Tiles come and go at a map's edge, so it grows for them and does not shrink. A Size is meant exactly.
            if (kept != null && !(kept.Level is null && kept.Plane == axes && kept.Diagonals == Diagonals
                && kept.Geometry.IsAlignedWith(geometry) && (Source == GridSource.Tilemaps || kept.Geometry.Bounds == geometry.Bounds)))
            {
                kept = null;
            }
            geometry = kept?.Geometry.Including(geometry.Bounds) ?? geometry;
            TerrainPatch patch = Terrain.Read(this, axes, geometry, geometry.Bounds);
            Simulation baked = kept ?? new Simulation(geometry, axes, Diagonals);
            try
            {
                baked.Fit(geometry, Profiles);
                baked.Terrain!.Apply(patch, patch.Rect);
            }
            catch (Exception) when (kept is null)
            {
                baked.Dispose();
                throw;
            }
            return baked;
        }

        /// <summary>Bakes what has changed into the level that there is if that has the settings, or else makes a new one.</summary>
        private Simulation BakeLevel()
        {
            if (ChoosePlane() != GroundPlane.XZ)
            {
                throw new InvalidOperationException("A 3D level has y up. Set the grid's Plane to XZ or Automatic.");
            }
            LevelOptions options = Level3D.OptionsAbout(transform.position);
            if (Baked is { Level: BakedLevel level } kept && kept.Diagonals == Diagonals && level.IsMadeWith(options))
            {
                level.Read(null);
                if (level.HoldsGeometry)
                {
                    kept.BakeLevel(Profiles);
                    return kept;
                }
            }
            var made = new Simulation(new BakedLevel(this, options), Diagonals);
            try
            {
                made.Profiles.Apply(Profiles);
            }
            catch (Exception)
            {
                made.Dispose();
                throw;
            }
            return made;
        }

        private void BakeLevelWithin(Simulation baked, WorldBox box)
        {
            baked.Level!.Read(box);
            if (baked.Level.HoldsGeometry)
            {
                baked.BakeLevel();
            }
            else
            {
                Bake();
            }
        }

        /// <summary>Bakes round the scenery that has come, moved or gone. If that needs a new map, the next frame makes it.</summary>
        private void BakeScenery(Simulation baked, BakedLevel level)
        {
            try
            {
                level.ReadStale();
                if (level.HoldsGeometry)
                {
                    baked.BakeLevel();
                }
                else
                {
                    triedWith = null;
                }
            }
            catch (WayfieldException error)
            {
                Problem = error.Message;
                Debug.LogException(error, this);
            }
        }

        private void Adopt(Simulation made)
        {
            if (Baked is { Terrain: BakedTerrain terrain } old && old.Plane == made.Plane && old.Geometry.HasShapeOf(made.Geometry))
            {
                made.Terrain?.Inherit(terrain);
            }
            simulation?.Dispose();
            simulation = made;
            if (made.Terrain is { IsAllWall: true })
            {
                Debug.LogWarning(
                    $"Every cell of {name} is a wall. Give its ground a Terrain above 0, or keep the floor out of its walls.",
                    this);
            }
            PlaceFixtures(fixtures, made);
            foreach (Delegate handler in MapCreated?.GetInvocationList() ?? Array.Empty<Delegate>())
            {
                try
                {
                    if (!made.IsDisposed)
                    {
                        ((Action<Map>)handler)(made.Map);
                    }
                }
                catch (Exception error)
                {
                    Debug.LogException(error, this);
                }
            }
        }

        private void PlaceFixtures(HashSet<GridMember> some, Simulation baked)
        {
            void Place(bool scenery)
            {
                foreach (GridMember fixture in some)
                {
                    if (fixture is WayfieldScenery == scenery)
                    {
                        fixture.TryPlace(baked);
                    }
                }
            }
            // Scenery is first, since a link may end on it.
            Place(scenery: true);
            if (baked.Level is { HasStale: true } level)
            {
                BakeScenery(baked, level);
            }
            Place(scenery: false);
            newFixtures.Clear();
        }
    }
}
