#nullable enable

namespace Wayfield.Unity
{
    /// <summary>Keeps one obstacle on a map. One that has only moved takes the library's quicker call.</summary>
    internal sealed class Blocker
    {
        private Map? map;
        private ObstacleId? id;
        private (ShapeKind, WorldPoint, float, float, float, float, float) form;

        /// <summary>If the shape is refused, it throws, and the obstacle stays as it was.</summary>
        public void Place(Map on, in Shape shape, float addedCost)
        {
            if (on != map)
            {
                Remove();
            }
            var newForm = (shape.Kind, shape.Size, shape.Radius, shape.Inflation, shape.Bottom, shape.Top, addedCost);
            var options = new ObstacleOptions { AddedCost = addedCost };
            if (id is not ObstacleId placed)
            {
                id = on.AddObstacle(shape, options);
            }
            else if (newForm.Equals(form))
            {
                on.MoveObstacle(placed, shape.Pose);
            }
            else
            {
                on.SetObstacle(placed, shape, options);
            }
            (map, form) = (on, newForm);
        }

        public void Remove()
        {
            if (id is ObstacleId placed && map is { IsDisposed: false })
            {
                map.RemoveObstacle(placed);
            }
            (map, id) = (null, null);
        }
    }
}
