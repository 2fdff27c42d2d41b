//! Bodies that are jointed together, taken as one.

mod joints;

use glam::DVec3;
pub use joints::JointGraph;

use crate::{Bodies, Context, Engine, Fixture, Regime, Sample};

/// The centre of mass of several bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CentreOfMass {
    /// Their total mass.
    pub mass: f64,
    /// In the coordinates of their positions.
    pub position: DVec3,
    /// Their momentum over their mass.
    pub velocity: DVec3,
}

impl CentreOfMass {
    /// From each body's mass, and the position and velocity of its own centre of mass. None if they
    /// have no mass, or the result is not finite.
    pub fn of(bodies: impl IntoIterator<Item = (f64, DVec3, DVec3)>) -> Option<Self> {
        let mut bodies = bodies.into_iter();
        // Sums are taken from the first body, so that they keep their digits far from the origin.
        let (mut mass, first, first_velocity) = bodies.next()?;
        let (mut moment, mut momentum) = (DVec3::ZERO, DVec3::ZERO);
        for (own, position, velocity) in bodies {
            mass += own;
            moment += (position - first) * own;
            momentum += (velocity - first_velocity) * own;
        }
        let (position, velocity) = (first + moment / mass, first_velocity + momentum / mass);
        (position + velocity).is_finite().then_some(Self { mass, position, velocity })
    }
}

impl<E: Engine> Bodies<E> {
    /// `id`, and then every body that is jointed to it at this moment, frozen ones too.
    pub fn assembly(&mut self, id: E::Id, engine: &E) -> Vec<E::Id> {
        self.refresh_joints_around(id, engine);
        let is_on_surface = |id| self.regime(id).map(|it| it == Regime::OnSurface);
        self.joint_graph().assembly_of(id, |it| is_on_surface(it) == is_on_surface(id))
    }

    /// As [`Self::sample`], for the centre of mass of the whole assembly that `id` is a part of.
    pub fn sample_assembly(&mut self, id: E::Id, cx: &mut Context<E>) -> Option<Sample<E>> {
        self.refresh_joints_around(id, cx.engine);
        let parts = self.moving_parts(id, cx.engine).into_iter();
        Sample::of_assembly(parts.filter_map(|part| self.sample(part, None, cx)).collect())
    }

    /// `id`, and the parts of its assembly that move with it. A frozen body is the game's to move.
    pub fn moving_parts(&self, id: E::Id, engine: &E) -> Vec<E::Id> {
        let moves = |id| self.handle(id).is_some_and(|it| !engine.is_frozen(it));
        if moves(id) { self.assembly_of(id, moves) } else { vec![id] }
    }

    /// The static or frozen body that one of these `parts` is jointed to. A planet's comes first.
    pub(crate) fn fixture_of(
        &self,
        parts: impl IntoIterator<Item = E::Id>,
        cx: &Context<E>,
    ) -> Option<Fixture<E::Id>> {
        let ends = parts.into_iter().flat_map(|part| self.joint_graph().neighbours_of(part));
        let fixed = ends.filter(|&end| self.handle(end).is_none_or(|it| cx.engine.is_frozen(it)));
        let is_planet = |node| cx.ephemeris.index_of(node).is_some();
        fixed
            .filter_map(|end| cx.engine.fixture(end, is_planet))
            .max_by_key(|fixture| *fixture != Fixture::InSpace)
    }

    /// Whether a joint holds `id`.
    pub fn is_jointed(&self, id: E::Id) -> bool {
        self.joint_graph().joints_of(id).next().is_some()
    }

    /// Rereads every joint, and takes up what has changed.
    pub(crate) fn refresh_joints(&mut self, engine: &E) {
        self.joints().refresh(|joint| engine.joint_ends(joint));
        self.take_up_joint_changes();
    }

    pub(crate) fn refresh_joints_around(&mut self, id: E::Id, engine: &E) {
        if !self.joints().is_empty() && engine.can_see_scene() {
            self.joints().refresh_around(id, |joint| engine.joint_ends(joint));
        }
        self.take_up_joint_changes();
    }

    /// Splits the rails groups whose joints have changed, so that they are formed anew, and marks
    /// the bodies that a joint has let go of as staged.
    pub(crate) fn take_up_joint_changes(&mut self) {
        for [old, new] in self.joints().take_changes() {
            old.into_iter().chain(new).flatten().for_each(|end| self.groups.split(end));
            for end in old.into_iter().flatten() {
                if self.regime(end).is_some() {
                    let parts = self.assembly_of(end, |_| true);
                    self.passengers.note_staged(parts);
                }
            }
        }
    }
}

impl<E: Engine> Sample<E> {
    /// The first of these `parts`, with the centre of mass and the mean forces of them all.
    pub(crate) fn of_assembly(mut parts: Vec<Self>) -> Option<Self> {
        let [first, _, ..] = &parts[..] else { return parts.pop() };
        let motions = parts.iter().map(|it| {
            let (state, late) = (it.state, first.lead - it.lead);
            (it.mass, state.centre() + state.velocity * late, state.velocity + it.gravity * late)
        });
        let Some(centre) = CentreOfMass::of(motions) else { return Some(parts.swap_remove(0)) };
        let shares = || parts.iter().map(|it| (it, it.mass / centre.mass));
        let mean = |of: fn(&Self) -> DVec3| shares().map(|(it, share)| of(it) * share).sum();
        // Equal factors give that factor exactly, which lets a path be a closed ellipse.
        let mean_factor = |of: fn(&Self) -> f64| {
            of(first) + shares().map(|(it, share)| (of(it) - of(first)) * share).sum::<f64>()
        };
        let mut state = first.state;
        state.mass_centre =
            state.pose.matrix3.inverse() * (centre.position - state.pose.translation);
        state.velocity = centre.velocity;
        let whole = Self {
            state,
            mass: centre.mass,
            rounding_offset: mean(|it| it.rounding_offset),
            gravity: mean(|it| it.gravity),
            other_acceleration: mean(|it| it.other_acceleration),
            gravity_scale: mean_factor(|it| it.gravity_scale),
            felt_scale: mean_factor(|it| it.felt_scale),
            handle: first.handle.clone(),
            parts: Vec::new(),
            ..*first
        };
        Some(Self { parts, ..whole })
    }
}
