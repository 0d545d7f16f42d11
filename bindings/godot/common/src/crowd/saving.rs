//! Saving, loading and copying a crowd.
//!
//! A save is some 64-bit words and then the library's own file. The words are a mark, the next number, the number of field
//! places, an input for each, the number of agents, and for each its number, its field's place and its known map's input.

use super::ScriptCrowd;
use crate::{FieldRequest, FieldSource, SharedField, invalid};
use std::sync::Arc;
use wayfield::{Cell, Crowd, CrowdInputs, FieldOptions, Goal, InfluenceCost, Map, Rect, Result};

const MARK: i64 = i64::from_le_bytes(*b"WFTROOP1");
const NONE: i64 = -1;

/// What a saved crowd refers to. Give their equals, in the same order, to load it.
#[derive(Clone, Default)]
pub struct ScriptCrowdInputs {
    /// The fields that agents follow.
    pub fields: Vec<SharedField>,
    /// The maps that agents know.
    pub maps: Vec<Arc<Map>>,
    /// The influences of their knowledge and their paths.
    pub influences: Vec<InfluenceCost>,
}

impl ScriptCrowdInputs {
    fn for_library(&self) -> CrowdInputs<'_> {
        CrowdInputs { maps: &self.maps, influences: &self.influences }
    }
}

/// The place of an item among the inputs, or `NONE` for no item.
fn place_of<T>(item: Option<&T>, inputs: &[T], is_same: fn(&T, &T) -> bool, what: &str) -> Result<i64> {
    let Some(item) = item else { return Ok(NONE) };
    let place = inputs.iter().position(|input| is_same(input, item)).map(|place| place as i64);
    place.ok_or_else(|| invalid(format!("the crowd uses a {what} that is not among the inputs")))
}

fn item_at<'a, T>(place: i64, inputs: &'a [T], what: &str) -> Result<Option<&'a T>> {
    let lack = || invalid(format!("the crowd uses {what} {place}, but there are {}", inputs.len()));
    let item = || usize::try_from(place).ok().and_then(|place| inputs.get(place)).ok_or_else(lack);
    (place != NONE).then(item).transpose()
}

fn check(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(invalid("the bytes are not those of a saved crowd")) }
}

fn word(bytes: &mut &[u8]) -> Result<i64> {
    let (word, rest) = bytes.split_first_chunk().ok_or_else(|| invalid("the saved crowd is cut short"))?;
    *bytes = rest;
    Ok(i64::from_le_bytes(*word))
}

/// A field that costs next to nothing, for a place that no agent follows.
fn stand_in(map: &Arc<Map>) -> Result<SharedField> {
    let Rect { x, y, .. } = map.bounds();
    let options = FieldOptions { bounds: Some(Rect::new(x, y, 1, 1)), lazy: true, ..FieldOptions::default() };
    FieldRequest { source: FieldSource::Goals(vec![Goal::at(Cell::new(x, y)).into()]), options }.make(map)
}

impl ScriptCrowd {
    /// The whole crowd, with its agents' numbers.
    pub fn save(&self, inputs: &ScriptCrowdInputs) -> Result<Vec<u8>> {
        let mut words = vec![MARK, self.next_id, self.fields.len() as i64];
        for (place, field) in self.fields.iter().enumerate() {
            let followed = self.followed.values().any(|&followed| followed == place).then_some(field);
            words.push(place_of(followed, &inputs.fields, SharedField::eq, "field")?);
        }
        words.push(self.crowd.ids().len() as i64);
        for agent in self.crowd.ids() {
            let known = place_of(self.known.get(agent), &inputs.maps, Arc::ptr_eq, "known map")?;
            words.extend([
                self.numbers[agent],
                self.followed.get(agent).map_or(NONE, |&place| place as i64),
                known,
            ]);
        }
        Ok(words
            .into_iter()
            .flat_map(i64::to_le_bytes)
            .chain(self.crowd.save(inputs.for_library())?)
            .collect())
    }

    /// A crowd that goes on as the saved one did, on an equal map with equal inputs. Agents keep their numbers.
    pub fn load(map: &Arc<Map>, mut bytes: &[u8], inputs: &ScriptCrowdInputs) -> Result<Self> {
        let bytes = &mut bytes;
        check(word(bytes)? == MARK)?;
        let next_id = word(bytes)?;
        let places = (0..word(bytes)?).map(|_| word(bytes)).collect::<Result<Vec<_>>>()?;
        let agents = (0..word(bytes)?)
            .map(|_| Ok([word(bytes)?, word(bytes)?, word(bytes)?]))
            .collect::<Result<Vec<_>>>()?;
        let mut crowd = Self { next_id, ..Self::of(map, Crowd::load(bytes, inputs.for_library())?) };
        check((0..i64::MAX / 2).contains(&next_id) && agents.len() == crowd.crowd.ids().len())?;
        for place in places {
            let field =
                item_at(place, &inputs.fields, "field")?.cloned().map_or_else(|| stand_in(map), Ok)?;
            if crowd.fields.contains(&field) {
                return Err(invalid("one field is given in place of two"));
            }
            crowd.check_field(&[], &field)?;
            crowd.fields.push(field);
        }
        for (&agent, [number, place, known]) in crowd.crowd.ids().iter().zip(agents) {
            check((0..next_id).contains(&number) && crowd.agents.insert(number, agent).is_none())?;
            crowd.numbers.insert(agent, number);
            if let Some(field) = item_at(place, &crowd.fields, "field")? {
                crowd.check_field(&[number], field)?;
                crowd.followed.insert(agent, place as usize);
            }
            crowd.known.extend(item_at(known, &inputs.maps, "map")?.map(|map| (agent, map.clone())));
        }
        Ok(crowd)
    }

    /// Becomes the same as another crowd of this map, with its agents' numbers, for a rollback.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        if !Arc::ptr_eq(&self.map, &other.map) {
            return Err(invalid("the two crowds are on different maps"));
        }
        self.crowd.copy_from(&other.crowd)?;
        self.next_id = other.next_id;
        self.agents.clone_from(&other.agents);
        self.numbers.clone_from(&other.numbers);
        self.fields.clone_from(&other.fields);
        self.followed.clone_from(&other.followed);
        self.known.clone_from(&other.known);
        Ok(())
    }
}
