//! A drawing that is shown over a node, with no node of its own.

use super::drawing::Drawing;
use crate::by_name::{get, set};
use crate::space::{Spatial, flattened};
use godot::classes::rendering_server::{ArrayType, PrimitiveType, ShadowCastingSetting};
use godot::classes::{ClassDb, RenderingServer};
use godot::obj::{IndexEnum, Singleton};
use godot::prelude::*;
use wayfield::Result;

/// Above all that the game draws.
const Z_INDEX: i32 = 4096;

/// Dropping it takes the drawing away.
#[derive(Default)]
pub struct Overlay {
    drawing: Drawing,
    /// The node that it is over, with that node's transform and visibility.
    place: Option<(InstanceId, Transform3D, bool)>,
    /// A canvas item, or an instance and its mesh.
    resources: Vec<Rid>,
    material: Option<Gd<Resource>>,
}

impl Overlay {
    /// Shows a drawing in a node's local space, or with `None` the last one. Says whether anything has changed.
    pub fn show(&mut self, node: &Spatial, drawing: Option<Drawing>) -> Result<bool> {
        let place = (node.node().instance_id(), node.transform(), get(&node.node(), "is_visible_in_tree")?);
        let drawing = drawing.filter(|drawing| *drawing != self.drawing);
        let is_new = drawing.is_some() || self.place.is_none_or(|(id, ..)| id != place.0);
        if is_new {
            self.free();
            self.drawing = drawing.unwrap_or_else(|| std::mem::take(&mut self.drawing));
            match node {
                Spatial::Flat(node) => self.draw_flat(node.get_canvas_item()),
                Spatial::Solid(_) => self.draw_solid(get(&node.world()?, "get_scenario")?)?,
            }
        }
        let has_changed = self.place.replace(place) != Some(place) || is_new;
        if let (true, &[instance, _]) = (has_changed, &self.resources[..]) {
            RenderingServer::singleton().instance_set_transform(instance, place.1);
            RenderingServer::singleton().instance_set_visible(instance, place.2);
        }
        Ok(has_changed)
    }

    fn draw_flat(&mut self, parent: Rid) {
        let (mut server, Drawing { lines, triangles }) = (RenderingServer::singleton(), &self.drawing);
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, parent);
        server.canvas_item_set_z_as_relative_to_parent(item, false);
        server.canvas_item_set_z_index(item, Z_INDEX);
        let points =
            |corners: &[(Vector3, Color)]| corners.iter().map(|corner| flattened(corner.0)).collect();
        let colors = |corners: &[(Vector3, Color)], step| {
            corners.iter().step_by(step).map(|corner| corner.1).collect()
        };
        if !triangles.is_empty() {
            server.canvas_item_add_triangle_array(
                item,
                &PackedArray::new(),
                &points(triangles),
                &colors(triangles, 1),
            );
        }
        if !lines.is_empty() {
            server.canvas_item_add_multiline(item, &points(lines), &colors(lines, 2));
        }
        self.resources.push(item);
    }

    fn draw_solid(&mut self, scenario: Rid) -> Result<()> {
        let (mut server, Drawing { lines, triangles }) = (RenderingServer::singleton(), &self.drawing);
        let material = self.material.take().map_or_else(material, Ok)?;
        let mesh = server.mesh_create();
        for (primitive, corners) in [(PrimitiveType::TRIANGLES, triangles), (PrimitiveType::LINES, lines)] {
            let (points, colors): (Vec<_>, Vec<_>) = corners.iter().copied().unzip();
            let mut arrays = vec![Variant::nil(); ArrayType::MAX.to_index()];
            arrays[ArrayType::VERTEX.to_index()] = PackedArray::from(points).to_variant();
            arrays[ArrayType::COLOR.to_index()] = PackedArray::from(colors).to_variant();
            if !corners.is_empty() {
                server.mesh_add_surface_from_arrays(mesh, primitive, &VarArray::from(&arrays[..]));
            }
        }
        let instance = server.instance_create2(mesh, scenario);
        server.instance_geometry_set_material_override(instance, material.get_rid());
        server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
        (self.resources, self.material) = (vec![instance, mesh], Some(material));
        Ok(())
    }

    fn free(&mut self) {
        self.resources.drain(..).for_each(|resource| RenderingServer::singleton().free_rid(resource));
    }
}

/// Unlit, see-through, two-sided and in the colours of the corners.
fn material() -> Result<Gd<Resource>> {
    let material: Gd<Resource> = ClassDb::singleton().instantiate("StandardMaterial3D").to();
    set(&material, "set_shading_mode", 0)?;
    set(&material, "set_transparency", 1)?;
    set(&material, "set_cull_mode", 2)?;
    material.clone().set("vertex_color_use_as_albedo", &true.to_variant());
    Ok(material)
}

impl Drop for Overlay {
    fn drop(&mut self) {
        self.free();
    }
}
