//! `WayfieldMap`: a map with its own query and cache of fields. docs/godot.md lists the methods.

use crate::value::{Arguments, Class, Method, Value, done};
use wayfield::{
    Cell, Field, FieldCache, FieldKey, Layout, Map, MapDesc, Mode, Path, PathInfo, PathRequest, Point, Pose,
    Query, Rect, Result, Sample, Shape, SmoothRequest, Tiling,
};
use wayfield_godot_common::choices::{self, Choice};
use wayfield_godot_common::{Level, filled, invalid, read_rect};

const FIELD_BUDGET: usize = 64 << 20;

pub struct ScriptMap {
    level: Option<Level>,
    query: Query,
    path: Path,
    fields: FieldCache,
    last: Option<PathInfo>,
    profile: u32,
    mode: Mode,
}

impl Default for ScriptMap {
    fn default() -> Self {
        let (query, path, fields) = (Query::new(), Path::new(), FieldCache::new(FIELD_BUDGET));
        Self { level: None, query, path, fields, last: None, profile: 0, mode: Mode::Fast }
    }
}

fn made(level: &Option<Level>) -> Result<&Level> {
    level.as_ref().ok_or_else(|| invalid("the map is empty; call create() or load_bytes() first"))
}

impl ScriptMap {
    fn map(&self) -> Result<&Map> {
        Ok(made(&self.level)?.map())
    }

    fn replace(&mut self, map: Map) -> Result<Value> {
        *self = Self { level: Some(Level::new(map)?), mode: self.mode, ..Self::default() };
        Ok(Value::OK)
    }

    fn create(&mut self, given: &Arguments) -> Result<Value> {
        let Rect { x, y, width, height } = given.at(0)?;
        let size = given.or(1, Point::default())?;
        let layout = Layout { cell_width: size.x, cell_height: size.y, ..Layout::default() };
        let (origin, tiling) = (Cell::new(x, y), Tiling::numbered(given.or(2, 0)?)?);
        self.replace(Map::with_desc(&MapDesc {
            width,
            height,
            origin,
            tiling,
            layout,
            ..MapDesc::default()
        })?)
    }

    /// Sets the obstacle whose number is the first argument. Its added cost is at `cost_index`.
    fn set_obstacle(&self, given: &Arguments, shape: Shape, cost_index: usize) -> Result<Value> {
        done(made(&self.level)?.set_obstacle(given.at(0)?, shape, given.or(cost_index, 0.0)?))
    }

    fn find_path(&mut self, given: &Arguments) -> Result<Value> {
        let (profile, mode, partial) = (self.profile, self.mode, given.or(2, false)?);
        let request = PathRequest { profile, mode, partial, ..PathRequest::new(given.at(0)?, given.at(1)?) };
        self.last = Some(self.query.find_path(made(&self.level)?.map(), &request)?);
        Ok(Value::cells(self.query.cells()))
    }

    fn find_smooth_path(&mut self, given: &Arguments) -> Result<Value> {
        let (profile, mode, radius, partial) =
            (self.profile, self.mode, given.or(2, 0.0)?, given.or(3, false)?);
        let ends = SmoothRequest::new(given.at::<Point>(0)?, given.at::<Point>(1)?);
        let request = SmoothRequest { profile, mode, radius, partial, ..ends };
        self.last = Some(self.query.find_smooth_path(made(&self.level)?.map(), &request, &mut self.path)?);
        Ok(Value::Points(self.path.points().iter().map(|point| point.position).collect()))
    }

    fn last(&self) -> Result<PathInfo> {
        self.last.ok_or_else(|| invalid("no path has been searched for"))
    }

    /// Reads the field whose goal is the first argument.
    fn field<R>(&mut self, given: &Arguments, read: impl FnOnce(&mut Field) -> Result<R>) -> Result<R> {
        let goal = wayfield::Goal::at(given.at::<Rect>(0)?);
        self.fields.with_field(
            made(&self.level)?.map(),
            &FieldKey { profile: self.profile, ..FieldKey::new(goal) },
            read,
        )
    }
}

impl Class for ScriptMap {
    const NAME: &str = "WayfieldMap";
    const METHODS: &[Method<Self>] = &[
        Method("create", 3, Self::create),
        Method("load_bytes", 1, |this, given| this.replace(Map::load(&given.at::<Vec<u8>>(0)?)?)),
        Method("save_bytes", 0, |this, _| this.map()?.save().map(Value::Bytes)),
        Method("get_region", 0, |this, _| Ok(Value::rect(this.map()?.bounds()))),
        Method("get_content_hash", 0, |this, _| Ok(Value::Int(this.map()?.content_hash()?.cast_signed()))),
        Method("get_cell", 1, |this, given| Ok(Value::Int(this.map()?.cell(given.at(0)?)?.into()))),
        Method("set_cell", 2, |this, given| done(this.map()?.set_cell(given.at(0)?, given.at(1)?))),
        Method("fill_terrain", 2, |this, given| done(this.map()?.fill_terrain(given.at(0)?, given.at(1)?))),
        Method("set_terrain", 2, |this, given| {
            done(this.map()?.set_terrain(given.at(0)?, &given.at::<Vec<u8>>(1)?))
        }),
        Method("get_terrain", 1, |this, given| {
            let (map, rect) = (this.map()?, given.at(0)?);
            read_rect(map.bounds(), rect, |terrain| map.terrain(rect, terrain)).map(Value::Bytes)
        }),
        Method("world_to_cell", 1, |this, given| this.map()?.world_to_cell(0, given.at(0)?).map(Value::cell)),
        Method("cell_to_world", 1, |this, given| this.map()?.cell_to_world(given.at(0)?).map(Value::Vector)),
        Method("set_profile", 4, |this, given| {
            let profile = choices::profile(&given.at::<Vec<f32>>(1)?, given.or(2, 0)?, given.or(3, 1)?)?;
            done(this.map()?.set_profile(given.at(0)?, &profile))
        }),
        Method("use_profile", 1, |this, given| {
            let profile = given.at(0)?;
            this.map()?.profile(profile)?;
            this.profile = profile;
            Ok(Value::OK)
        }),
        Method("use_mode", 1, |this, given| {
            this.mode = Mode::numbered(given.at(0)?)?;
            Ok(Value::OK)
        }),
        Method("prepare", 0, |this, _| done(this.map()?.prepare(this.profile, this.mode))),
        Method("set_rect_obstacle", 3, |this, given| {
            let (corner, size) = given.at(1)?;
            this.set_obstacle(given, Shape::rectangle(corner, size), 2)
        }),
        Method("set_circle_obstacle", 4, |this, given| {
            this.set_obstacle(given, Shape::circle(given.at(1)?, given.at(2)?), 3)
        }),
        Method("set_polygon_obstacle", 3, |this, given| {
            this.set_obstacle(given, Shape::polygon(given.at::<Vec<Point>>(1)?), 2)
        }),
        Method("move_obstacle", 3, |this, given| {
            let pose = Pose { direction: given.or(2, Point::default())?, ..Pose::at(given.at(1)?) };
            done(this.map()?.move_obstacle(made(&this.level)?.obstacle(given.at(0)?)?, pose))
        }),
        Method("remove_obstacle", 1, |this, given| done(made(&this.level)?.remove_obstacle(given.at(0)?))),
        Method("is_reachable", 2, |this, given| {
            this.map()?.is_reachable(this.profile, given.at(0)?, given.at(1)?).map(Value::Bool)
        }),
        Method("find_path", 3, Self::find_path),
        Method("find_smooth_path", 4, Self::find_smooth_path),
        Method("get_outcome", 0, |this, _| Ok(Value::Int(this.last()?.outcome.number()))),
        Method("get_cost", 0, |this, _| Ok(Value::Real(this.last()?.cost))),
        Method("get_field_costs", 2, |this, given| {
            let rect = given.at(1)?;
            let costs = |field: &mut Field| read_rect(field.bounds(), rect, |costs| field.costs(rect, costs));
            this.field(given, costs).map(Value::Reals)
        }),
        Method("get_field_directions", 2, |this, given| {
            let positions: Vec<Point> = given.at(1)?;
            let mut samples = filled(positions.len(), Sample::default())?;
            this.field(given, |field| field.sample_many(0, &positions, &mut samples))?;
            Ok(Value::Points(samples.iter().map(|sample| sample.direction).collect()))
        }),
    ];
}
