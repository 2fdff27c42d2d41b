//! All that the editor shows of one node, and the forms to draw it with.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::drag::DragHandle;
use crate::engine::Dimension;
use crate::nodes::sketch::Sketch;

const PIECES_OF_A_TURN: f64 = 96.0;

/// What the editor shows of one node, in global coordinates.
#[derive(Clone, Default, PartialEq)]
pub struct Outline {
    pub sketch: Sketch,
    pub handles: Vec<DragHandle>,
    pub figures: Vec<Figure>,
    pub is_selected: bool,
}

/// A row of the table at the top of the inspector.
#[derive(Clone, PartialEq)]
pub struct Figure {
    pub name: &'static str,
    pub value: String,
    pub help: &'static str,
}

impl Outline {
    pub fn figure(&mut self, name: &'static str, value: impl Into<String>, help: &'static str) {
        self.figures.push(Figure { name, value: value.into(), help });
    }

    /// The part of an ellipse between two shares of a turn, which runs from `first` to `second`.
    pub fn arc(
        &mut self,
        centre: DVec3,
        [first, second]: [DVec3; 2],
        turn: Range<f64>,
        color: Color,
    ) {
        let pieces = ((turn.end - turn.start) * PIECES_OF_A_TURN).ceil().max(2.0);
        let point = |step: u32| {
            let share = turn.start + (turn.end - turn.start) * f64::from(step) / pieces;
            centre + first * (TAU * share).cos() + second * (TAU * share).sin()
        };
        self.sketch.stroke((0..=pieces as u32).map(point), color);
    }

    pub fn ring(&mut self, centre: DVec3, axes: [DVec3; 2], color: Color) {
        self.arc(centre, axes, 0.0..1.0, color);
    }

    pub fn dashed_ring(&mut self, centre: DVec3, axes: [DVec3; 2], color: Color) {
        for dash in (0..36).map(f64::from) {
            self.arc(centre, axes, dash / 36.0..(dash + 0.5) / 36.0, color);
        }
    }

    /// A circle in 2D, and three in 3D.
    pub fn ball<D: Dimension>(&mut self, pose: DAffine3, radius: f64, color: Color) {
        let [x, y, z] = [pose.x_axis, pose.y_axis, pose.z_axis].map(|axis| axis * radius);
        for axes in [[x, y], [x, z], [y, z]].into_iter().take(if D::AXES == 2 { 1 } else { 3 }) {
            self.ring(pose.translation, axes, color);
        }
    }

    pub fn cuboid<D: Dimension>(&mut self, pose: DAffine3, half: DVec3, color: Color) {
        let half = if D::AXES == 2 { half.with_z(0.0) } else { half };
        let corner = |(x, y), z| pose.transform_point3(half * DVec3::new(x, y, z));
        let square = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
        self.sketch.stroke(square.map(|it| corner(it, 1.0)), color);
        if D::AXES == 3 {
            self.sketch.stroke(square.map(|it| corner(it, -1.0)), color);
            for &it in &square[1..] {
                self.sketch.stroke([corner(it, 1.0), corner(it, -1.0)], color);
            }
        }
    }

    /// A cylinder along Y. In 2D, its cross-section.
    pub fn column<D: Dimension>(
        &mut self,
        pose: DAffine3,
        radius: f64,
        y: Range<f64>,
        color: Color,
    ) {
        let ends = [y.start, y.end].map(|it| pose.transform_point3(DVec3::Y * it));
        let [x, z] = [pose.x_axis, pose.z_axis].map(|axis| axis * radius);
        for side in [x, -x, z, -z].into_iter().take(2 * (D::AXES - 1)) {
            self.sketch.stroke(ends.map(|end| end + side), color);
        }
        for end in ends {
            match D::AXES {
                2 => self.sketch.stroke([end - x, end + x], color),
                _ => self.ring(end, [x, z], color),
            }
        }
    }

    /// A cross in a ring, which marks a point from every side.
    pub fn mark<D: Dimension>(&mut self, point: DVec3, radius: f64, color: Color) {
        self.ball::<D>(DAffine3::from_translation(point), radius, color);
        for &axis in &DVec3::AXES[..D::AXES] {
            self.sketch.stroke([point - axis * radius, point + axis * radius], color);
        }
    }
}
