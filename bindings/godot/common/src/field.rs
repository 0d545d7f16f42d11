//! A field that scripts and crowds hold together.

use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use wayfield::{Cell, Error, Field, FieldGoal, FieldOptions, Job, Map, Result, Threats};

/// What a field leads to, or away from.
#[derive(Clone)]
pub enum FieldSource {
    /// Whichever goal is cheapest.
    Goals(Vec<FieldGoal>),
    /// As in [`Threats`].
    #[allow(missing_docs)]
    Threats { cells: Vec<Cell>, safe_distance: f64, daring: f64 },
}

/// All that a field is made from, but its map.
#[derive(Clone)]
pub struct FieldRequest {
    /// What it leads to.
    pub source: FieldSource,
    /// Whom it is for and how far it goes.
    pub options: FieldOptions,
}

impl FieldRequest {
    /// Makes the field now.
    pub fn make(self, map: &Arc<Map>) -> Result<SharedField> {
        let field = self.call(&**map, Field::new, Field::fleeing)?;
        Ok(SharedField::new(map, self, field))
    }

    /// Begins the field as a job.
    pub fn begin(&self, map: &Arc<Map>) -> Result<Job> {
        self.call(map, Job::begin_field, Job::begin_fleeing_field)
    }

    fn call<M, T>(
        &self,
        map: M,
        toward: impl FnOnce(M, &[FieldGoal], &FieldOptions) -> T,
        away: impl FnOnce(M, &Threats, &FieldOptions) -> T,
    ) -> T {
        match self.source {
            FieldSource::Goals(ref goals) => toward(map, goals, &self.options),
            FieldSource::Threats { ref cells, safe_distance, daring } => {
                away(map, &Threats { cells, safe_distance, daring }, &self.options)
            }
        }
    }
}

/// A field with its map. Calls on it from several threads take turns.
#[derive(Clone)]
pub struct SharedField(Arc<Shared>);

struct Shared {
    map: Arc<Map>,
    request: FieldRequest,
    /// A crowd takes it out for the length of a step, and holds the lock meanwhile.
    field: Mutex<Option<Field>>,
}

impl SharedField {
    /// Shares a field that `request` gave on `map`.
    pub fn new(map: &Arc<Map>, request: FieldRequest, field: Field) -> Self {
        let field = Mutex::new(Some(field));
        Self(Arc::new(Shared { map: map.clone(), request, field }))
    }

    /// The map that it was made on.
    pub fn map(&self) -> &Arc<Map> {
        &self.0.map
    }

    /// The number of its profile.
    pub fn profile(&self) -> u32 {
        self.0.request.options.profile
    }

    /// Lends the field and its map.
    pub fn with<R>(&self, work: impl FnOnce(&mut Field, &Map) -> Result<R>) -> Result<R> {
        work(self.0.field.lock().as_mut().ok_or(Error::Failed)?, &self.0.map)
    }

    /// Lends some different fields as a slice.
    pub(crate) fn with_all<R>(shared: &[Self], work: impl FnOnce(&mut [Field]) -> Result<R>) -> Result<R> {
        // Every crowd takes the locks in one order, so that two cannot wait for each other.
        let mut order: Vec<_> = shared.iter().enumerate().collect();
        order.sort_by_key(|(_, field)| Arc::as_ptr(&field.0));
        let mut locks: Vec<(_, MutexGuard<_>)> =
            order.into_iter().map(|(place, field)| (place, field.0.field.lock())).collect();
        locks.sort_by_key(|&(place, _)| place);
        let fields = locks.iter_mut().map(|(_, field)| field.take()).collect::<Option<Vec<_>>>();
        let mut fields = fields.ok_or(Error::Failed)?;
        let outcome = work(&mut fields);
        locks.iter_mut().zip(fields).for_each(|((_, lock), field)| **lock = Some(field));
        outcome
    }
}

impl PartialEq for SharedField {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
