using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.Serialization;
using Wayfield.Unity;
using static Player;

/// <summary>Scenes hold fields by name and enums by number, and a field that they lack keeps its initial value.</summary>
internal static class SavedSceneChecks
{
    private static readonly (Type Type, string Fields)[] Released =
    {
        (typeof(WayfieldGrid), "Source:GridSource Plane:PlaneChoice Diagonals:Diagonals Tilemaps:TilemapSource Colliders:ColliderSource Draw:GridGizmos"),
        (typeof(TilemapSource), "Layers:TilemapTerrain Tiles:TileTerrain Empty:Byte"),
        (typeof(TilemapTerrain), "Tilemap:Tilemap Terrain:Byte"),
        (typeof(TileTerrain), "Tile:TileBase Terrain:Byte"),
        (typeof(ColliderSource), "Size:Vector2Int CellSize:Single Layers:ColliderTerrain Inset:Single Bottom:Single Top:Single"),
        (typeof(ColliderTerrain), "Mask:LayerMask Terrain:Byte"),
        (typeof(GridMember), "grid:WayfieldGrid"),
        (typeof(WayfieldAgent), "Radius:Single MaxSpeed:Single Acceleration:Single Profile:Int32 WaitsAtLinks:Boolean"),
        (typeof(WayfieldObstacle), "Shape:ObstacleShape Centre:Vector3 Size:Vector2 Radius:Single Inflation:Single AddedCost:Single"),
    };

    public static void ReleasedFieldsAndEnumsKeepTheirNamesAndNumbers()
    {
        foreach ((Type type, string fields) in Released)
        {
            IEnumerable<string> present = SavedFields(type).Select(field =>
                $"{NameOf(field)}:{(typeof(IList).IsAssignableFrom(field.FieldType) ? field.FieldType.GenericTypeArguments[0] : field.FieldType).Name}");
            Equal("", string.Join(" ", fields.Split(' ').Except(present)));
        }
        string Numbers<T>() => string.Join(" ", Enum.GetValues(typeof(T)).Cast<T>().Select(value => $"{value}={Convert.ToInt32(value)}"));
        Equal("Tilemaps=0 Colliders2D=1 Colliders3D=2 Level3D=3", Numbers<GridSource>());
        Equal("None=0 Cells=1 Sectors=2 Paths=4 Field=8", Numbers<GridGizmos>());
        Equal("Box=0 Circle=1", Numbers<ObstacleShape>());
    }

    public static void ASavedPlaneIsNotAutomatic()
    {
        FieldInfo saved = SavedFields(typeof(WayfieldGrid)).Single(field => NameOf(field) == "Plane");
        var grid = Add<WayfieldGrid>();
        foreach ((int number, GridSource source, GroundPlane plane) in new[] { (0, GridSource.Colliders3D, GroundPlane.XY), (1, GridSource.Tilemaps, GroundPlane.XZ) })
        {
            grid.Source = source;
            saved.SetValue(grid, Enum.ToObject(saved.FieldType, number));
            Equal(plane, grid.Plane);
        }
    }

    public static void AnAgentWithoutTheNewerFieldsKeepsItsRotationAndLevel()
    {
        Yard();
        Add<Collider>(10, -0.5f, 10).transform.localScale = new Vector3(20, 1, 20);
        var agent = Add<WayfieldAgent>(2, 3, 2);
        agent.gameObject.AddComponent<Rigidbody>().isKinematic = true;
        agent.transform.rotation = Quaternion.Euler(10, 20, 30);
        agent.GoTo(new Vector3(8, 0, 2));
        Run(60);
        Near(new Vector3(8, 3, 2), agent.transform.position);
        Near(new Vector3(10, 20, 30), agent.transform.rotation.degrees, 0);
    }

    private static IEnumerable<FieldInfo> SavedFields(Type type) => type.GetFields(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance)
        .Where(field => (field.IsPublic || field.IsDefined(typeof(SerializeField))) && !field.IsInitOnly && !field.IsNotSerialized);

    private static string NameOf(FieldInfo field) => field.GetCustomAttribute<FormerlySerializedAsAttribute>()?.oldName ?? field.Name;
}
