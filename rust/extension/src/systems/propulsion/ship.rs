//! The node of a ship with engines: reading its state, and keeping its mass in step with its fuel.

use cozy_physics_core::aero::{Inertia, RigidBody, Twist};

use cozy_physics_sim::propulsion::Ship;
use cozy_physics_sim::{Bodies, Bounds, Ephemeris, Regime};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::PoweredCraft;
use crate::engine::fast_calls::{BodyReading, FastCalls, Watched};
use crate::engine::{Dimension, GodotEngine, callbacks, overrides, report, scene};
use crate::systems::SurfaceMapping;

/// A ship's shapes are measured anew after this many questions about its size.
const MEASURED_EVERY: u8 = 60;

/// The centre of mass is written once it has moved by this share of its distance from the dry one.
/// Jolt rebuilds the body's shape each time.
const CENTRE_PRECISION: f64 = 2e-3;

/// Where a ship's state comes from, besides its node.
pub struct Sources<'a, D: Dimension> {
    pub calls: FastCalls<D>,
    pub space: Rid,
    pub bodies: &'a Bodies<GodotEngine<D>>,
    pub ephemeris: &'a Ephemeris<InstanceId>,
    /// For a ship on a flat surface.
    pub mapping_of: &'a dyn Fn(InstanceId) -> Option<SurfaceMapping>,
}

/// A ship's mass as we last left it, and the fuel that was a part of that.
#[derive(Clone, Copy)]
struct MassRecord {
    /// As the node has it, in 32 bits.
    mass: f64,
    /// In 64 bits, since a slow burn takes less in a step than the node could tell.
    dry_mass: f64,
    fuel: f64,
}

pub(super) struct ShipNode<D: Dimension> {
    ship: Watched<D::RigidBody>,
    node: Watched<D::Spatial>,
    pub rid: Rid,
    pub mapping: Option<SurfaceMapping>,
    pub is_asleep: bool,
    /// The physics engine's inverse inertia when the inertia was last read.
    engine_inertia: Option<D::Spin>,
    was_stepped: bool,
    /// None until its first step. A change of fuel before that leaves its mass as the game has set it.
    mass_record: Option<MassRecord>,
    /// The centre of mass without fuel and the one that we have given the node, if we have.
    centres: Option<[DVec3; 2]>,
    is_warned_of_mass: bool,
    bounds: (Option<Bounds>, u8),
}

impl<D: Dimension> ShipNode<D> {
    pub fn new(ship: &Gd<D::RigidBody>) -> Self {
        Self {
            ship: Watched::of(ship),
            node: Watched::of(&ship.clone().upcast()),
            rid: D::ship_rid(ship),
            mapping: None,
            is_asleep: false,
            engine_inertia: None,
            was_stepped: false,
            mass_record: None,
            centres: None,
            is_warned_of_mass: false,
            bounds: (None, 0),
        }
    }

    pub fn has_flown(&self) -> bool {
        self.mass_record.is_some()
    }

    pub fn forget_dry_mass(&mut self) {
        self.mass_record = None;
    }

    /// Reads the server, in a physics frame. None for a ship that it will not step, unless that is frozen or far.
    #[inline]
    fn read(&mut self, ship: &mut Ship<InstanceId>, is_far: bool, from: &Sources<D>) -> Option<()> {
        let (mut reading, body) = (BodyReading::default(), &mut ship.body);
        from.calls.read_body(&self.node, self.rid, &mut reading).then_some(())?;
        let is_static = reading.inverse_mass == 0.0;
        (body.mass, self.is_asleep) = (from.calls.mass(&self.ship), reading.is_asleep);
        ship.is_free = !is_static || !from.calls.is_frozen(&self.ship);
        if (is_far || is_static) && ship.is_free && self.read_rails(ship, from).is_some() {
            return Some(());
        }
        let body = &mut ship.body;
        place(body, D::widen_pose(reading.transform))?;
        body.motion = Twist {
            linear: D::widen(reading.linear_velocity),
            angular: D::widen_spin(reading.angular_velocity),
        };
        (body.centre, body.gravity) = (D::widen(reading.centre), D::widen(reading.gravity));
        if !is_static
            && self.engine_inertia.replace(reading.inverse_inertia) != Some(reading.inverse_inertia)
        {
            body.inertia = Inertia::from_inverse(D::inverse_inertia(self.rid));
        }
        if !self.was_stepped {
            // Before its first step, a physics engine may know neither its centre of mass nor its
            // gravity.
            let node = self.ship.handle().get()?;
            (body.centre, body.gravity) =
                (own_centre::<D>(&node), D::default_gravity(from.space) * D::gravity_scale(&node));
            (self.was_stepped, self.engine_inertia, self.is_asleep) = (true, None, false);
        }
        self.map(ship, from)
    }

    /// Reads the node, which unlike the server may be asked at any time.
    fn read_node(&mut self, ship: &mut Ship<InstanceId>, from: &Sources<D>) -> Option<()> {
        let node =
            self.ship.handle().get().filter(|it| it.upcast_ref::<Node>().is_inside_tree())?;
        (ship.body.mass, ship.is_free) =
            (from.calls.mass(&self.ship), !from.calls.is_frozen(&self.ship));
        if self.read_rails(ship, from).is_some() {
            return Some(());
        }
        place(&mut ship.body, from.calls.pose(&self.ship))?;
        ship.body.motion = D::ship_motion(&node);
        if !self.was_stepped {
            ship.body.centre = own_centre::<D>(&node);
        }
        self.map(ship, from)
    }

    /// Reads the ship's state from its rails. None unless it is far, or has just leapt.
    fn read_rails(&mut self, ship: &mut Ship<InstanceId>, from: &Sources<D>) -> Option<()> {
        let (state, body) = (
            from.ephemeris.frame().state_in(&from.bodies.state_on_rails(ship.id)?.0, 0.0),
            &mut ship.body,
        );
        (body.centre, body.gravity, self.mapping) = (state.mass_centre, DVec3::ZERO, None);
        body.motion = Twist { linear: state.velocity, angular: state.spin };
        place(body, state.pose)
    }

    #[inline]
    fn map(&mut self, ship: &mut Ship<InstanceId>, from: &Sources<D>) -> Option<()> {
        self.mapping = (from.mapping_of)(ship.id);
        self.mapping.iter_mut().for_each(|mapping| mapping.move_to_world(&mut ship.body));
        (ship.body.motion.linear + ship.body.motion.angular).is_finite().then_some(())
    }

    fn bounds(&mut self) -> Option<Bounds> {
        self.bounds = match self.bounds {
            (_, 0) => (self.node.handle().get().and_then(|it| D::bounds(&it)), MEASURED_EVERY),
            (known, left) => (known, left - 1),
        };
        self.bounds.0
    }

    /// Gives the node the mass that it has with this `fuel`, and gives that mass.
    fn follow_mass(&mut self, ship: &mut Gd<D::RigidBody>, fuel: f64, is_in_flight: bool) -> f64 {
        let calls = FastCalls::<D>::get();
        let mass = calls.mass(&self.ship);
        let dry_mass = match self.mass_record {
            Some(last) if last.mass == mass => last.dry_mass,
            Some(last) => mass - last.fuel,
            None if is_in_flight => mass - fuel,
            None => return mass,
        };
        if dry_mass <= 0.0 && !std::mem::replace(&mut self.is_warned_of_mass, true) {
            report::warning(ship.instance_id(), too_much_fuel(mass, mass - dry_mass));
        }
        if dry_mass > 0.0 && self.mass_record.is_some_and(|last| last.fuel != fuel) {
            D::set_mass(ship, (dry_mass + fuel).max(1e-6));
        }

        self.mass_record.insert(MassRecord { mass: calls.mass(&self.ship), dry_mass, fuel }).mass
    }

    /// Gives the node the centre of mass that it has with this `fuel`, whose `moment` is its mass
    /// times its position.
    fn follow_centre(&mut self, ship: &Gd<D::RigidBody>, mass: f64, (fuel, moment): (f64, DVec3)) {
        let property = overrides::mass_centre::<D>();
        // The game may have set another centre since, and a copy of a ship comes with ours.
        let known = self.centres.filter(|[_, given]| D::custom_mass_centre(ship) == Some(*given));
        let dry = known.map_or_else(
            || {
                property.restore(ship);
                own_centre::<D>(ship)
            },
            |[dry, _]| dry,
        );
        let shift = if fuel < mass { (moment - dry * fuel) / mass } else { DVec3::ZERO };
        self.centres = match known {
            _ if shift.length() <= 1e-6 * dry.length() => {
                property.restore(ship);
                None
            }
            Some([_, given])
                if given.distance(dry + shift) <= CENTRE_PRECISION * shift.length() =>
            {
                known
            }
            _ => {
                let centre = D::narrow(dry + shift);
                property.set(ship, PackedArray::from([centre]));
                Some([dry, D::widen(centre)])
            }
        };
    }
}

impl<D: Dimension> PoweredCraft<D> {
    /// Reads its ships from the server. Says whether they are to have a step.
    #[inline]
    pub fn read(&mut self, from: &Sources<D>) -> bool {
        let assembly = &mut self.assembly;
        let regime = from.bodies.regime(assembly.lead_ship().id);
        (assembly.is_on_rails, assembly.is_resting) =
            (regime == Some(Regime::OnRails), regime == Some(Regime::Resting));
        let mut ships = self.nodes.iter_mut().zip(&mut assembly.ships);
        ships.all(|(node, ship)| node.read(ship, assembly.is_on_rails, from).is_some())
    }

    /// Reads its ships from their nodes, or from their rails. Says whether it could.
    pub fn read_nodes(&mut self, from: &Sources<D>) -> bool {
        let is_read = self
            .nodes
            .iter_mut()
            .zip(&mut self.assembly.ships)
            .all(|(node, ship)| node.read_node(ship, from).is_some());
        if scene::in_editor() {
            for index in 0..self.nodes.len() {
                let ((fuel, moment), body) =
                    (self.assembly.fuel_in(index), &mut self.assembly.ships[index].body);
                body.centre +=
                    (moment - body.centre * fuel) / body.mass * f64::from(fuel < body.mass);
            }
        }
        is_read
    }

    /// Reads only what a path needs: each ship's mass and pose.
    pub(super) fn read_poses(&mut self) {
        let calls = FastCalls::<D>::get();
        for (node, ship) in self
            .nodes
            .iter()
            .zip(&mut self.assembly.ships)
            .filter(|(_, ship)| callbacks::in_tree(ship.id).is_some())
        {
            (ship.body.mass, ship.is_free) = (calls.mass(&node.ship), !calls.is_frozen(&node.ship));
            // One on a flat surface has other axes there, and stays as its last step found it.
            node.mapping.is_none().then(|| place(&mut ship.body, calls.pose(&node.ship)));
        }
    }

    /// Has each ship's mass and its centre follow its fuel.
    pub fn follow_fuel(&mut self) {
        for ship in 0..self.nodes.len() {
            if self.assembly.tanks.iter().any(|it| it.mount.ship == ship) {
                self.follow_fuel_of(ship, true);
            }
        }
    }

    /// Whether a ship has a tank that no step has weighed yet.
    pub(super) fn has_new_tank(&self) -> bool {
        self.assembly.tanks.iter().any(|it| self.nodes[it.mount.ship].mass_record.is_none())
    }

    pub(super) fn follow_fuel_of(&mut self, index: usize, is_in_flight: bool) {
        let (node, fuel) = (&mut self.nodes[index], self.assembly.fuel_in(index));
        if let Some(mut ship) = node
            .ship
            .handle()
            .get()
            .filter(|it| !scene::in_editor() && it.upcast_ref::<Node>().is_inside_tree())
        {
            let mass = node.follow_mass(&mut ship, fuel.0, is_in_flight);
            node.follow_centre(&ship, mass, fuel);
        }
    }

    /// The distance from its centre of mass that holds all of it, and how far it reaches along the
    /// shown direction `down`. Both are none for a craft with no shapes.
    pub fn extent(&mut self, down: DVec3) -> Option<[f64; 2]> {
        let whole = self.assembly.whole().centre;
        let extents = self.nodes.iter_mut().zip(&self.assembly.ships).filter_map(
            |(node, Ship { body, .. })| {
                let Bounds { centre, half_size, .. } = node.bounds()?;
                let middle = body.to_global(centre) - whole;
                Some([
                    middle.length() + half_size.length(),
                    middle.dot(down) + body.axes.mul_transpose_vec3(down).abs().dot(half_size),
                ])
            },
        );
        extents.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])
    }
}

pub(super) fn too_much_fuel(mass: f64, fuel: f64) -> String {
    format!(
        "The ship's mass of {mass:.3} kg must include its {fuel:.3} kg of fuel, so it cannot fall as that burns. Raise the mass."
    )
}

/// The centre of mass of a ship that the engine has not told us of.
fn own_centre<D: Dimension>(ship: &Gd<D::RigidBody>) -> DVec3 {
    D::custom_mass_centre(ship).unwrap_or_else(|| D::estimate_mass_centre(&ship.clone().upcast()))
}

#[inline]
fn place(body: &mut RigidBody, pose: DAffine3) -> Option<()> {
    let is_rotation = (pose.matrix3.determinant() - 1.0).abs() < 1e-4;
    (body.origin, body.axes) = (
        pose.translation,
        if is_rotation { pose.matrix3 } else { scene::rotation_of(pose.matrix3)? },
    );
    pose.translation.is_finite().then_some(())
}
