//! Bodies that a field cannot reach: soft bodies, and rigid bodies that were made on the physics
//! server with no node. Each kind gets one warning.

use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Dimension, ServerMode, report};

/// The ticks between two looks for bodies with no node double, up to this many.
const LONGEST_WAIT: u32 = 4096;
/// A query gives only so many shapes, so each look makes up to this many.
const MOST_QUERIES: usize = 4;

#[derive(Default)]
pub struct UnpulledBodies {
    has_warned_of_soft: bool,
    has_warned_of_server: bool,
    ticks: u32,
}

impl UnpulledBodies {
    pub fn check_node(&mut self, node: &Gd<Node>) {
        // By name, since a trimmed build of Godot may lack the class.
        if !self.has_warned_of_soft && node.is_class("SoftBody3D") {
            self.has_warned_of_soft = true;
            report::warning(
                node.instance_id(),
                "A gravity field neither pulls a soft body nor moves it at a change of frame. Give it \
                 gravity with an Area3D, and keep it on ground that the field's anchor holds still.",
            );
        }
    }

    /// Looks now and then for a rigid body that has no node. The server cannot list its bodies.
    pub fn check_space<D: Dimension>(&mut self, space: Rid, field: InstanceId) {
        self.ticks = self.ticks.wrapping_add(1);
        let is_due = self.ticks.is_power_of_two() || self.ticks.is_multiple_of(LONGEST_WAIT);
        if !is_due || self.has_warned_of_server {
            return;
        }
        let mut known = Array::new();
        for _ in 0..MOST_QUERIES {
            let query = known.duplicate_shallow();
            D::for_each_body_near(space, (DVec3::ZERO, 1e6), &query, |body, object| {
                known.push(body);
                self.has_warned_of_server |=
                    object.is_none() && D::server_mode(body) == ServerMode::Dynamic;
            });
            if known.len() == query.len() {
                break;
            }
        }
        if self.has_warned_of_server {
            report::warning(
                field,
                "This world has a rigid body that was made on the physics server, and the field \
                 neither pulls it nor moves it. Use a RigidBody node, or apply get_gravity_at to it \
                 and follow frame_changed.",
            );
        }
    }
}
