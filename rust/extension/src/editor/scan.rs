//! One pass over the edited scene, which finds the outline of each node.

use std::collections::HashMap;
use std::sync::Arc;

use cozy_physics_core::gravity::System;
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::outline::Outline;
use super::outlines::{self, OutlineKind};
use super::preview::{NBodyPreview, PreviewOverride};
use crate::engine::{D2, D3, Dimension, Handle};
use crate::nodes::sketch::quantity;
use crate::world::{Membership, World};

/// What is found in one dimension.
#[derive(Default)]
pub struct ScanResult {
    pub outlines: IndexMap<InstanceId, Outline>,
    /// The longest year in the scene, and that of a selected body or ship. Each is 0 for none.
    pub years: [f64; 2],
}

/// The inputs and the results of one scan.
pub struct SceneScan<'a> {
    pub selection: &'a [InstanceId],
    /// The time on the slider.
    pub time: f64,
    pub n_body: &'a mut NBodyPreview,
    pub overrides: HashMap<InstanceId, PreviewOverride>,
    /// In 2D and in 3D.
    pub results: [ScanResult; 2],
}

/// A node whose outline is being drawn, and what that needs.
pub struct OutlineContext<'a, D: Dimension> {
    pub node: Gd<D::Spatial>,
    pub world: &'a mut World<D>,
    /// The celestial system as the game will move it.
    pub system: Arc<System>,
    pub time: f64,
    /// From where the node is laid out to where it is at `time`.
    pub shift: DAffine3,
    pub selection: &'a [InstanceId],
    pub outline: Outline,
    /// The time of its orbit, if it has one.
    pub year: f64,
}

impl SceneScan<'_> {
    /// Looks at `node` and all under it. Its parent is drawn with this `shift`.
    pub fn visit(&mut self, node: &Gd<Node>, shift: DAffine3) {
        let kind = OutlineKind::of(node);
        let own = kind.and_then(|kind| {
            self.outline::<D2>(node, kind, shift).or_else(|| self.outline::<D3>(node, kind, shift))
        });
        let own = own.unwrap_or(shift);
        if self.time > 0.0 && kind == Some(OutlineKind::Line) {
            // A line is drawn for time zero, so it would mislead.
            let pictures = node.get_children_ex().include_internal(true).done();
            self.overrides.extend(
                pictures.iter_shared().map(|it| (it.instance_id(), PreviewOverride::Hidden)),
            );
            return;
        }
        if (own, shift) != Default::default() {
            self.overrides.insert(node.instance_id(), PreviewOverride::Shifted(own, shift));
        }
        for child in node.get_children_ex().include_internal(self.time > 0.0).done().iter_shared() {
            self.visit(&child, own);
        }
    }

    /// Gives the node's own shift, unless it is of the other dimension.
    fn outline<D: Dimension>(
        &mut self,
        node: &Gd<Node>,
        kind: OutlineKind,
        shift: DAffine3,
    ) -> Option<DAffine3> {
        let (id, spatial) = (node.instance_id(), node.clone().try_cast::<D::Spatial>().ok()?);
        let is_selected = self.selection.contains(&id);
        Membership::<D>::of(Handle::of(&spatial)).with(|world| {
            let (system, time) = self.n_body.system(world, self.time);
            let outline = Outline { is_selected, ..Outline::default() };
            let selection = self.selection;
            let mut context = OutlineContext {
                node: spatial,
                world,
                system,
                time,
                shift,
                selection,
                outline,
                year: 0.0,
            };
            outlines::draw(kind, &mut context);

            let OutlineContext { mut outline, shift, year, .. } = context;
            let years = &mut self.results[D::AXES - 2].years;
            if year.is_finite() {
                *years = [years[0].max(year), years[1].max(year * f64::from(is_selected))];
            }
            outline.handles.retain(|it| is_selected && self.time == 0.0 && it.position.is_finite());
            if !node.clone().call("is_visible_in_tree", &[]).booleanize() {
                (outline.sketch, outline.handles) = Default::default();
            }
            if outline != Outline::default() {
                self.results[D::AXES - 2].outlines.insert(id, outline);
            }
            shift
        })
    }
}

impl<D: Dimension> OutlineContext<'_, D> {
    pub fn id(&self) -> InstanceId {
        self.node.instance_id()
    }

    pub fn is_selected(&self) -> bool {
        self.outline.is_selected
    }

    /// Its global pose at the moment that is shown.
    pub fn pose(&self) -> DAffine3 {
        self.shift * D::global_pose(&self.node)
    }

    pub fn get<T: FromGodot + Default>(&self, property: &str) -> T {
        self.node.upcast_ref::<Object>().get(property).try_to().unwrap_or_default()
    }

    pub fn vector(&self, property: &str) -> DVec3 {
        let value = self.node.upcast_ref::<Object>().get(property);
        value.try_to().map(D3::widen).or_else(|_| value.try_to().map(D2::widen)).unwrap_or_default()
    }

    /// The celestial body above it.
    pub fn host(&self) -> Option<usize> {
        self.world.registry().body_above(self.node.upcast_ref())
    }

    pub fn centre_of(&self, body: usize) -> DVec3 {
        self.system.motion_at(body, self.time).position
    }

    /// `color`, faded unless the node is selected.
    pub fn tint(&self, color: Color) -> Color {
        color.with_alpha(if self.is_selected() { 0.95 } else { 0.45 })
    }

    /// A length in the world's units, or a length over what `per` says.
    pub fn length(&self, value: f64, per: &str) -> String {
        quantity(value, &format!("{}{per}", if D::AXES == 2 { "px" } else { "m" }))
    }
}
