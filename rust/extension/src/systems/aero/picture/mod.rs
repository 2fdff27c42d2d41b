//! Wings that draw themselves, each by a hidden child.

mod flat;
mod solid;

use cozy_physics_core::aero::{Controls, WingShape};
use glam::DVec2;
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};

use super::WingSettings;
use crate::engine::{Dimension, picture_child};

const CONTROL_COLOR: Color = Color::from_rgb(0.93, 0.42, 0.22);

#[derive(Clone, Copy, PartialEq)]
struct WingStyle {
    shape: WingShape,
    color: Color,
}

impl WingStyle {
    /// Whether a picture of it can be stretched and tinted into one of `other`.
    fn can_show(&self, other: &Self) -> bool {
        let mut shape = other.shape;
        (shape.span, shape.chord) = (self.shape.span, self.shape.chord);
        shape == self.shape
    }
}

struct WingPicture {
    style: WingStyle,
    /// The shape that its node was made for.
    drawn: WingShape,
    controls: Controls,
    node: Option<InstanceId>,
}

/// The picture of each wing that draws itself, by that wing's node.
#[derive(Default)]
pub struct WingPictures {
    pictures: IndexMap<InstanceId, WingPicture>,
    outdated: IndexSet<InstanceId>,
}

/// A wing to draw, or to wipe.
pub struct Redraw {
    wing: InstanceId,
    style: Option<WingStyle>,
}

impl WingPictures {
    pub fn is_empty(&self) -> bool {
        self.pictures.is_empty()
    }

    /// Marks the picture of `wing` as outdated if its style has changed. Returns whether a redraw
    /// has to be asked for.
    pub fn update(&mut self, wing: InstanceId, settings: &WingSettings) -> bool {
        let style = (settings.draw_self && settings.enabled)
            .then_some(WingStyle { shape: settings.shape, color: settings.color });
        let has_changed = match style {
            Some(style) => {
                match self.pictures.get_mut(&wing).filter(|old| old.style.can_show(&style)) {
                    Some(old) => {
                        if std::mem::replace(&mut old.style, style) != style {
                            old.show_style();
                        }
                        false
                    }
                    None => {
                        self.pictures.insert(
                            wing,
                            WingPicture {
                                style,
                                drawn: style.shape,
                                controls: settings.controls,
                                node: None,
                            },
                        );
                        true
                    }
                }
            }
            None => self.pictures.swap_remove(&wing).is_some() || picture_child::of(wing).is_some(),
        };
        self.show_deflections(wing, settings.controls);
        has_changed && self.outdated.insert(wing) && self.outdated.len() == 1
    }

    pub fn forget(&mut self, wing: InstanceId) {
        self.pictures.swap_remove(&wing);
        self.outdated.swap_remove(&wing);
    }

    pub fn show_deflections(&mut self, wing: InstanceId, controls: Controls) {
        if let Some(picture) = self.pictures.get_mut(&wing).filter(|it| it.controls != controls) {
            picture.controls = controls;
            picture.show_controls();
        }
    }

    pub fn next_redraw(&mut self) -> Option<Redraw> {
        let wing = self.outdated.pop()?;
        Some(Redraw {
            wing,
            style: self.pictures.get(&wing).map(|it| WingStyle { shape: it.drawn, ..it.style }),
        })
    }

    /// Takes note of what [`Redraw::draw`] has made.
    pub fn set_drawn(&mut self, (wing, node): (InstanceId, Option<InstanceId>)) {
        if let Some(picture) = self.pictures.get_mut(&wing) {
            picture.node = node;
            picture.show_style();
            picture.show_controls();
        }
    }
}

impl WingPicture {
    fn node(&self) -> Option<Result<Gd<MeshInstance3D>, Gd<Node>>> {
        Some(Gd::<Node>::try_from_instance_id(self.node?).ok()?.try_cast())
    }

    fn show_controls(&self) {
        match self.node() {
            Some(Ok(mesh)) => solid::show_deflections(mesh, self.controls),
            Some(Err(node)) => flat::show_deflections(&node, self.controls),
            None => {}
        }
    }

    fn show_style(&self) {
        match self.node() {
            Some(Ok(mesh)) => solid::show_style(mesh, &self.drawn, &self.style),
            Some(Err(node)) => flat::show_style(node, &self.drawn, &self.style),
            None => {}
        }
    }
}

impl Redraw {
    /// Returns the wing, and its new child.
    pub fn draw<D: Dimension>(self) -> (InstanceId, Option<InstanceId>) {
        picture_child::of(self.wing).into_iter().for_each(Gd::free);
        let (Some(style), Ok(mut wing)) = (self.style, Gd::<Node>::try_from_instance_id(self.wing))
        else {
            return (self.wing, None);
        };
        let child = if D::AXES == 2 {
            flat::draw(&style).upcast()
        } else {
            solid::draw(&style).upcast::<Node>()
        };
        let id = child.instance_id();
        picture_child::add(&mut wing, child);
        (self.wing, Some(id))
    }
}

/// The outline of a section of unit chord between two shares of that chord: back along the top, and
/// forward along the bottom. X runs back from the quarter chord, and Y up.
fn outline(shape: &WingShape, from: f64, to: f64, steps: usize) -> Vec<DVec2> {
    let point = |step: usize, side: f64| {
        // The nose curves the most, and gets the most points.
        let x =
            from + (to - from) * (step as f64 / steps as f64).powi(if from == 0.0 { 2 } else { 1 });
        let thickness = 0.14 * x.sqrt() * (1.0 - x) + 0.003;
        DVec2::new(x - 0.25, 4.0 * shape.camber * x * (1.0 - x) + side * thickness)
    };
    let top = (0..=steps).map(|step| point(step, 1.0));
    top.chain((0..=steps).rev().map(|step| point(step, -1.0))).collect()
}

/// Where the flap's hinge is, as a share of the chord. Both parts keep some width, to be drawn.
fn hinge(shape: &WingShape) -> f64 {
    (1.0 - shape.flap_chord).clamp(0.01, 0.99)
}
