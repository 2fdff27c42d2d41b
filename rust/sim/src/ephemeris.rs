//! Where the celestial bodies are, and the frame in which the engine is shown them.

use std::hash::Hash;
use std::sync::Arc;

use cozy_physics_core::frame::{Frame, FrameAnchor};
use cozy_physics_core::gravity::{Dominance, Snapshot, System};
use cozy_physics_core::orbit::Plane;
use glam::{DMat3, DVec3};
use indexmap::IndexMap;

/// The celestial system at the clock's time. A body's index here is its index in the [`System`].
pub struct Ephemeris<Id> {
    /// Each body's node, with that node's rotation and scale before spin and tilt.
    bodies: IndexMap<Id, DMat3>,
    time: f64,
    now: Arc<Snapshot>,
    /// A step ahead, for colliders. It becomes `now` at the next tick, so nothing is done twice.
    ahead: Arc<Snapshot>,
    anchor: FrameAnchor,
    /// The node of the anchor's body, whose index may change.
    anchor_body: Option<Id>,
    frame: Frame,
    is_framed: bool,
    jumps: u64,
    renumberings: u64,
}

impl<Id: Copy + Eq + Hash> Ephemeris<Id> {
    /// An empty system at time zero, shown in its own frame.
    pub fn new(plane: Plane) -> Self {
        let empty = Arc::new(Snapshot::new(System::empty(plane), 0.0));
        Self {
            bodies: IndexMap::new(),
            time: 0.0,
            now: empty.clone(),
            ahead: empty,
            anchor: FrameAnchor::default(),
            anchor_body: None,
            frame: Frame::IDENTITY,
            is_framed: false,
            jumps: 0,
            renumberings: 0,
        }
    }

    /// Replaces the system. Its `bodies` come in order, each with its [`Self::basis_of`].
    pub fn set_system(&mut self, system: System, bodies: impl IntoIterator<Item = (Id, DMat3)>) {
        let old = std::mem::replace(&mut self.bodies, bodies.into_iter().collect());
        self.renumberings += u64::from(!old.keys().eq(self.bodies.keys().take(old.len())));
        self.now = Arc::new(Snapshot::new(system, self.time));
        self.ahead = Arc::new(Snapshot::clone(&self.now));
        if let Some(body) = self.anchor_body.and_then(|body| self.index_of(body)) {
            self.anchor = self.anchor.renumbered(body);
        }
        self.update_frame();
    }

    /// Moves every body on to `time`.
    pub fn advance(&mut self, time: f64) {
        self.time = time;
        if self.ahead.time() == time {
            std::mem::swap(&mut self.now, &mut self.ahead);
        }
        Arc::make_mut(&mut self.now).seek(time);
        self.update_frame();
    }

    /// Puts every body where it is at `time`, without its travelling there.
    pub fn jump_to(&mut self, time: f64) {
        if time != self.time {
            self.restart_at(time);
            self.advance(time);
        }
    }

    /// As [`Self::jump_to`], for a system that [`Self::set_system`] is about to replace.
    pub fn restart_at(&mut self, time: f64) {
        self.anchor = self.anchor.delayed(time - self.time);
        self.time = time;
        self.note_jump();
    }

    /// Changes the frame that the engine is shown.
    pub fn set_anchor(&mut self, anchor: FrameAnchor) {
        self.anchor_body = anchor.body().map(|body| self.id_of(body));
        (self.anchor, self.is_framed) = (anchor, anchor != FrameAnchor::default());
        self.frame = anchor.frame(&self.now);
        self.note_jump();
    }

    /// Lets the frame go on as it does now, without the body that it is tied to.
    pub fn detach_anchor(&mut self) {
        (self.anchor, self.anchor_body) = (self.anchor.detached(&self.now), None);
    }

    /// Records that a body was put somewhere, and did not travel there.
    pub fn note_jump(&mut self) {
        self.jumps += 1;
    }

    /// How often [`Self::note_jump`] has been called.
    pub fn jumps(&self) -> u64 {
        self.jumps
    }

    /// How often the bodies' indices have changed.
    pub(crate) fn renumberings(&self) -> u64 {
        self.renumberings
    }

    /// The index of a celestial body.
    pub fn index_of(&self, body: Id) -> Option<usize> {
        self.bodies.get_index_of(&body)
    }

    /// The node of the celestial body at this index.
    pub fn id_of(&self, body: usize) -> Id {
        self.bodies.keys()[body]
    }

    /// The node of the celestial body that is dominant at a true `point`.
    pub fn dominant_at(&self, point: DVec3) -> Option<Id> {
        self.now.dominant_at(point).map(|body| self.id_of(body))
    }

    /// The dominance of something whose dominant celestial body was last found to be `body`.
    pub(crate) fn dominance_of(&self, body: Option<Id>) -> Dominance {
        Dominance::of(body.and_then(|it| self.index_of(it)))
    }

    /// The rotation and scale of a body's node in the coordinates of its ground.
    pub fn basis_of(&self, body: usize) -> DMat3 {
        self.bodies[body]
    }

    /// The moment that it shows.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The system at [`Self::time`].
    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.now
    }

    /// The system at every moment.
    pub fn system(&self) -> &Arc<System> {
        self.now.shared_system()
    }

    /// The system `lead` seconds from now.
    pub fn after(&mut self, lead: f64) -> &Snapshot {
        if lead > 0.0 {
            Arc::make_mut(&mut self.ahead).seek(self.time + lead);
            return &self.ahead;
        }
        &self.now
    }

    /// What the shown frame is tied to.
    pub fn anchor(&self) -> FrameAnchor {
        self.anchor
    }

    /// The celestial body of [`Self::anchor`].
    pub fn anchor_body(&self) -> Option<Id> {
        self.anchor_body
    }

    /// Whether the shown frame is any other than the system's own.
    pub fn is_framed(&self) -> bool {
        self.is_framed
    }

    /// The shown frame: its inner coordinates are shown, and its outer ones true.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The shown frame `lead` seconds from now.
    pub fn frame_after(&mut self, lead: f64) -> Frame {
        let (anchor, frame) = (self.anchor, self.frame);
        if self.is_framed && lead > 0.0 { anchor.frame(self.after(lead)) } else { frame }
    }

    /// The frame of a body's ground in true coordinates.
    pub fn true_ground(&self, body: usize) -> Frame {
        Frame::ground(&self.now, body)
    }

    /// The frame of a body's ground in shown coordinates, `lead` seconds from now. With no body, it
    /// is the system's own frame.
    pub fn shown_ground(&mut self, body: Option<usize>, lead: f64) -> Frame {
        let frame = self.frame_after(lead);
        let snapshot = self.after(lead);
        frame.frame_in(&body.map_or(Frame::IDENTITY, |body| Frame::ground(snapshot, body)))
    }

    /// Whether the ground of `body` stands still in the shown frame. With no body, it is the
    /// system's own frame that is asked about.
    pub fn is_still(&self, body: Option<usize>) -> bool {
        body.map_or(!self.is_framed, |body| self.anchor.holds_still(self.system(), body))
    }

    fn update_frame(&mut self) {
        if self.is_framed {
            self.frame = self.anchor.frame(&self.now);
        }
    }
}
